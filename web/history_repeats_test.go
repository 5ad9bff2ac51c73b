package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/webtest"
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

func TestAPinOutlivesWhatAnEventCatalogPageGains(t *testing.T) {
	page := func(folder, body string) string {
		return "-- " + folder + "/index.mdx --\n---\nid: ShipDocked\nversion: 1.0.0\n---\n" + body + "\n"
	}
	const service = `-- services/Port/index.mdx --
---
id: Port
version: 1.0.0
owners: [quay]
sends: [{id: ShipDocked}]
specifications: {asyncapiPath: asyncapi.yaml}
---
-- services/Port/asyncapi.yaml --
asyncapi: 2.6.0
info: {title: Port, version: 1.0.0}
channels: {ships: {subscribe: {message: {name: ShipDockedEvent, payload: {properties: {berth: {}}}}}}}
`
	first, second := page("services/Port/events/Docked", "She is in."), page("services/Port/events/DockedAgain", "She is fast.")
	portal := serveRead(t, gittest.New(t, service+first+second).Dir)
	// The document's message was an event of its own, with its service's owner.
	pin := loadtest.Snapshot(t, service).Events[0].Pin()
	portal.Page("/events/port/ship-docked@+"+pin).Has("h1", "ShipDockedEvent")

	first, second = page("events/Docked", "She is in."), page("events/DockedAgain", "She is fast.")
	both := webtest.Serve(t, first+second, web.Options{})
	for archive, manual := range map[string]string{first: "She is in.", second: "She is fast."} {
		both.Page("/api/v1"+loadtest.Snapshot(t, archive).Events[0].PinnedPath()).Has("body", manual)
	}

	// The released version gave this pin, since it took no payload from a page's text.
	displayed := page("events/Docked", `<SchemaViewer file="body.json" />`) + "-- events/Docked/body.json --\n" + `{"properties": {"berth": {}}}`
	answer := webtest.Serve(t, displayed, web.Options{}).Page("/api/v1/events/events/ship-docked@1.0.0+441b539bc5cb").Body
	if strings.Contains(answer, "berth") {
		t.Errorf("the pinned contract had no fields, but is now %s", answer)
	}
}
