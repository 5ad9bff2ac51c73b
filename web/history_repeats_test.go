package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/source/git/gittest"
)

func TestAPinOutlivesTheMergingOfItsEventWithAnother(t *testing.T) {
	const (
		first = `-- ShipDocked.json --
{"title": "ShipDocked", "properties": {"ship": {"type": "string"}}}
`
		unrelated = `-- ShipLeft.json --
{"title": "ShipLeft", "properties": {"tide": {"type": "string"}}}
`
		document = `-- port.yaml --
asyncapi: 2.6.0
info: {title: Port, version: 1.0.0}
channels: {ships: {subscribe: {message: {name: Docked, payload: {$ref: ShipDocked.json}}}}}
`
	)
	second := strings.Replace(first, `"ship"`, `"vessel"`, 1)
	repo := gittest.New(t, first+unrelated+document)
	repo.Write(second)
	repo.Commit("Say vessel")
	portal := serveRead(t, repo.Dir)
	pinnedAlone := func(file string) string { return "/events/port/docked@+" + loadtest.Snapshot(t, file).Events[0].Pin() }

	for file, field := range map[string]string{first: "ship", second: "vessel"} {
		if schema := portal.Page(pinnedAlone(file) + "/schema").Body; !strings.Contains(schema, `"`+field+`"`) {
			t.Errorf("the schema lacks the field %s: %s", field, schema)
		}
		portal.Page(pinnedAlone(file)).Has("h1", "ShipDocked")
		if answer := portal.Page("/api/v1" + pinnedAlone(file)).Body; strings.Contains(answer, `"retired"`) {
			t.Errorf("the event is still sent, but its pin gives %s", answer)
		}
	}
	if status := portal.Get(pinnedAlone(unrelated) + "/schema").Status; status != http.StatusNotFound {
		t.Errorf("the pin of another event answers %d", status)
	}
}

func TestAPinFindsItsStateUnderTheIDOfANamesakeOrOfARemovedEvent(t *testing.T) {
	schema := func(file, name, field string) string {
		return fmt.Sprintf("-- %s --\n"+`{"title": %q, "properties": {%q: {"type": "string"}}}`+"\n", file, name, field)
	}
	namesake, removed := schema("ferry/ShipDocked.json", "ShipDocked", "ferry"), schema("port/ShipMoored.json", "ShipMoored", "rope")
	repo := gittest.New(t, schema("port/ShipDocked.json", "ShipDocked", "ship")+namesake+removed)
	repo.Git("rm", "-q", "port/ShipMoored.json")
	repo.Commit("Remove ShipMoored")
	portal := serveRead(t, repo.Dir)

	for file, id := range map[string]string{namesake: "ferry/ship-docked", removed: "port/ship-moored"} {
		pin := loadtest.Snapshot(t, file).Events[0].Pin()
		portal.Get("/events/port/ship-docked@+" + pin).RedirectsTo("/events/" + id + "@+" + pin)
	}
}
