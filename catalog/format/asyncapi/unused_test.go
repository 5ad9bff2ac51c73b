package asyncapi_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/format/asyncapi"
)

func TestAMessageThatNoChannelListsIsNamed(t *testing.T) {
	files := documenttest.Parse("-- a.yaml --\n" + head2 + `
channels: {a: {subscribe: {message: {$ref: '#/components/messages/Either'}}}}
components:
  messages:
    Either: {oneOf: [{$ref: '#/components/messages/Opened'}]}
    Opened: {}
    Spare: {}`)
	part := asyncapi.Read(files, files.Open("a.yaml"), asyncapi.Options{})
	equal(t, "uses", uses(part), []string{"send Opened a"})
	if f := part.Findings; len(f) != 1 || f[0].Severity != catalog.Info || !strings.Contains(f[0].Message, `lists the message "Spare"`) {
		t.Errorf("the findings are %v", f)
	}
}
