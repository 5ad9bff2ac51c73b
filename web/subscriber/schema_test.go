package subscriber_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog/load/loadtest"
	"eventbook/web/subscriber"
)

func TestASchemaOfManyDefinitionsIsGivenToGenerators(t *testing.T) {
	var properties, definitions []string
	for i := range 100 {
		properties = append(properties, fmt.Sprintf(`"p%d": {"$ref": "#/$defs/D%[1]d"}`, i))
		definitions = append(definitions, fmt.Sprintf(`"D%d": {"type": "string", "format": "date-time"}`, i))
	}
	event := loadtest.Snapshot(t, fmt.Sprintf(`-- SackFilled.json --
{"type": "object", "properties": {%s}, "$defs": {%s}}`, strings.Join(properties, ","), strings.Join(definitions, ","))).Events[0]
	download, err := subscriber.GeneratorSchema(event.Message.Payload)
	if err != nil || !strings.Contains(string(download.Content), `"p99"`) {
		t.Errorf("got %s and %v", download.Content, err)
	}
}
