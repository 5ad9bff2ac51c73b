package glossary_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog"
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

func TestAMarkOnAWholeTypeIsListed(t *testing.T) {
	const person = "{$ref: '#/components/schemas/Person'}"
	api := func(message string) string {
		return `-- api.yaml --
asyncapi: 2.6.0
info: {title: Crew, version: '1'}
channels: {signed: {subscribe: {message: {name: Signed, ` + message + `}}}}
components: {schemas: {Person: {x-contract: {personalData: true}, properties: {name: {}}}}}
`
	}
	const record = `{"type": "record", "name": "Person", "x-contract": {"personalData": true}, "fields": [{"name": "name", "type": "string"}]}`
	for archive, want := range map[string]string{
		api("payload: " + person): "name",
		api("payload: {allOf: [" + person + ", {properties: {ship: {x-contract: {personalData: false}}}}]}"): "name",
		api("payload: {properties: {mate: {allOf: [" + person + ", {properties: {rank: {}}}]}}}"):            "mate",
		api("payload: {properties: {mates: {items: {allOf: [" + person + ", {properties: {rank: {}}}]}}}}"):  "mates",
		api("bindings: {kafka: {key: " + person + "}}"):                                                      "name",
		"-- Person.avsc --\n" + record: "name",
		"-- Signed.avsc --\n" + `{"type": "record", "name": "Signed", "fields": [{"name": "mate", "type": ["null", ` + record + `]}]}`: "mate",
	} {
		snapshot := loadtest.Snapshot(t, archive)
		if personal := glossary.Of(snapshot).Personal; len(personal) != 1 || personal[0].Field.Row.Path != want || len(snapshot.Findings) > 0 {
			t.Errorf("want %s alone, got %d fields and %v for\n%s", want, len(personal), snapshot.Findings, archive)
		}
	}
}

const crew = `-- crew/asyncapi.yaml --
asyncapi: 2.6.0
info: {title: Crew, version: '1', x-contract: {retention: 7 days}}
channels: {signed: {subscribe: {message: {$ref: '#/components/messages/Signed'}}}}
components:
  messages:
    Signed:
      payload: {$ref: '#/components/schemas/Person'}
  schemas:
    Person: {properties: {name: {x-contract: {personalData: true}}, chief: {$ref: '#/components/schemas/Person'}}}
-- other/asyncapi.yaml --
asyncapi: 2.6.0
info: {title: Other, version: '1'}
channels:
`

const signed = "message: {$ref: '../crew/asyncapi.yaml#/components/messages/Signed'}"

func TestTheChannelOfASecondSenderMayKeepDataLongest(t *testing.T) {
	for channel, want := range map[string]string{
		"": "7 days",
		"  archive: {x-contract: {retention: forever}, subscribe: {" + signed + "}}\n": "forever",
	} {
		personal := glossary.Of(loadtest.Snapshot(t, crew+"  signed: {subscribe: {"+signed+"}}\n"+channel)).Personal
		if got := catalog.PeriodText(personal[0].Retention().Period.Get()); len(personal) != 1 || got != want {
			t.Errorf("%d fields, the first kept for %s, want %s", len(personal), got, want)
		}
	}
}

func TestAUseThroughATypeThatHoldsItselfCounts(t *testing.T) {
	snapshot := loadtest.Snapshot(t, crew+"  signed: {publish: {x-contract: {uses: [chief.name]}, "+signed+"}}\n")
	event := snapshot.Event("crew/signed")
	layout := event.WholeFieldIndex()
	if users := glossary.Users(event, layout, glossary.Of(snapshot).Term("name").In(layout)...); len(users) != 1 {
		t.Errorf("got %v", users)
	}
}
