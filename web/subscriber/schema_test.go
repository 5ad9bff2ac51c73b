package subscriber_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/payload/fixture"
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

func TestAJavaHandlerCanReachATypeWithoutAPackage(t *testing.T) {
	for archive, want := range map[string]string{
		"-- a.avsc --\n" + `{"type": "record", "name": "Filled", "fields": [{"name": "a", "type": "int"}]}`:      "cat > src/main/java/FilledHandler.java <<'JAVA'\nimport",
		"-- a.proto --\n" + `syntax = "proto3"; message Filled { int32 a = 1; }`:                                 "cat > src/main/java/AFilledHandler.java <<'JAVA'\nimport",
		"-- a.avsc --\n" + `{"type": "record", "name": "mill.Filled", "fields": [{"name": "a", "type": "int"}]}`: "cat > src/main/java/filled_event/Handler.java <<'JAVA'\npackage filled_event;\n\nimport",
	} {
		event := loadtest.Snapshot(t, archive).Events[0]
		pack, err := fixture.Build(event, nil, nil)
		if test := subscriber.StepsFor(event, pack, err, subscriber.LanguageByID("java"), subscriber.Portal{}).Test; !strings.Contains(test, want) {
			t.Errorf("the test lacks %q:\n%s", want, test)
		}
	}
}

func TestGeneratorsAreNotGivenWhatTheyMisread(t *testing.T) {
	for field, want := range map[string]string{
		`{"description": "Any."}`:                                                              `{"description":"Any.","tsType":"unknown"}`,
		`{"type": "string", "format": "ipv4"}`:                                                 `{"type":"string"}`,
		`{"type": "array", "minItems": 3, "items": {"type": "array"}}`:                         `{"type":"array","items":{"type":"array"}}`,
		`{"additionalProperties": {"type": ["string", "null"]}}`:                               `{"additionalProperties":{"type":["string","null"]}}`,
		`{"additionalProperties": {"type": ["string", "array"], "items": {"type": "string"}}}`: `{"additionalProperties":{"oneOf":[{"type":"string"},{"items":{"type":"string"},"type":"array"}]}}`,
	} {
		event := loadtest.Snapshot(t, "-- SackFilled.json --\n"+`{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object", "properties": {"a": `+field+`}}`).Events[0]
		download, err := subscriber.GeneratorSchema(event.Message.Payload)
		if got := strings.Join(strings.Fields(string(download.Content)), ""); err != nil || !strings.Contains(got, `"a":`+want) {
			t.Errorf("got %s and %v, want %s", got, err, want)
		}
	}
}
