package glossary_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog/check/glossary"
	"eventbook/catalog/load/loadtest"
)

func TestARepeatedTypeIsListedAtEveryPath(t *testing.T) {
	const uses = 300
	var people strings.Builder
	for i := range uses {
		fmt.Fprintf(&people, "          person%d: {type: array, items: {$ref: '#/components/schemas/Person'}}\n", i)
	}
	snapshot := loadtest.Snapshot(t, `-- api.yaml --
asyncapi: 2.6.0
info: {title: Crew, version: '1'}
channels: {signed: {subscribe: {message: {$ref: '#/components/messages/Signed'}}}}
components:
  schemas:
    Person: {properties: {rank: {type: string}, email: {type: string, x-contract: {personalData: true}}}}
  messages:
    Signed:
      payload:
        properties:
`+people.String())
	g := glossary.Of(snapshot)
	if len(g.Personal) != uses {
		t.Fatalf("%d fields hold personal data, want %d", len(g.Personal), uses)
	}
	if last := g.Personal[uses-1].Field.Row.Path; last != "person299[].email" {
		t.Errorf("the last one is %s", last)
	}
	if found := g.Term("rank").In(snapshot.Events[0].WholeFieldIndex()); len(found) != uses {
		t.Errorf("rank is at %d paths, want %d", len(found), uses)
	}
}

func TestAMarkWithinAnAvroTypeIsListed(t *testing.T) {
	const marked = `{"type": "string", "x-contract": {"personalData": true}}`
	for _, fieldType := range []string{
		marked, `["null", ` + marked + `]`, `["int", ` + marked + `]`,
		`{"type": "array", "items": ` + marked + `}`, `["null", {"type": "map", "values": ["null", ` + marked + `]}]`,
	} {
		snapshot := loadtest.Snapshot(t, "-- CrewSigned.avsc --\n"+
			`{"type": "record", "name": "CrewSigned", "fields": [{"name": "rank", "type": "string"}, {"name": "email", "type": `+fieldType+`}]}`)
		if personal := glossary.Of(snapshot).Personal; len(personal) != 1 || personal[0].Field.Row.Path != "email" {
			t.Errorf("%s gives %d personal fields, want email", fieldType, len(personal))
		}
	}
}
