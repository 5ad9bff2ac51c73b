package web_test

import (
	"net/http"
	"strings"
	"testing"

	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/webtest"
)

const bareYard = `
-- yard/tick.v2.json --
{"type": "object", "properties": {"at": {"$ref": "site.json"}}}
-- yard/tick.v2.yaml --
{"type": "object", "properties": {"at": {"$ref": "site.json"}}}
-- yard/site.json --
{"type": "object", "properties": {"name": {"type": "string"}}}
-- yard/cut.json --
{"type": "object", "properties": {
-- private/cut.avsc --
{
-- eventbook.yaml --
exclude: [private]
`

func TestPagesExplainTheGuess(t *testing.T) {
	portal := webtest.Serve(t, bareYard, web.Options{})
	portal.Page("/events/yard/tick").Has("#source", "no other schema or contract uses it", "schemas: {types: [yard/tick.v2.json, yard/tick.v2.yaml]}")
	portal.Page("/schemas/yard/site").Has(".overview", "the schema tick uses it", "schemas: {events: [yard/site.json]}")
}

func TestLinksFollowASchemaToItsOtherKind(t *testing.T) {
	portal := webtest.Serve(t, bareYard, web.Options{})
	for from, to := range map[string]string{
		"/schemas/yard/tick-2":          "/events/yard/tick",
		"/schemas/yard/tick-2?download": "/events/yard/tick/schema?download",
		"/events/yard/site":             "/schemas/yard/site",
		"/events/yard/site/schema":      "/schemas/yard/site?download",
	} {
		portal.Get(from).RedirectsTo(to)
	}
	for _, path := range []string{"/events/yard/site@+0123456789ab/schema", "/events/yard/site/embed", "/api/v1/events/yard/site"} {
		if answer := portal.Get(path); answer.Status != http.StatusNotFound || !strings.Contains(answer.Body, "shared type, at /schemas/yard/site") {
			t.Errorf("%s answers %d, and does not say where the schema is: %s", path, answer.Status, answer.Body)
		}
	}
}

func TestALinkToAServiceWithOnlySharedTypes(t *testing.T) {
	portal := webtest.Serve(t, "-- yard/berth.json --\n"+`{"$schema": "http://json-schema.org/draft-07/schema#", "type": "string"}`, web.Options{})
	portal.Get("/services/yard").RedirectsTo("/schemas/yard/berth")
}

func TestLinksFromBeforeAFolderCountedAsAVersion(t *testing.T) {
	const tick = `{"$id": "https://example.com/tick", "properties": {"a": {"type": "string"}}}`
	pin := loadtest.Snapshot(t, "-- any/tick.json --\n"+tick).Event("example-com/tick").Pin()
	portal := webtest.Serve(t, "-- v1_FINAL/tick.json --\n"+tick, web.Options{})
	portal.Page("/events/example-com/tick@+"+pin).Has("main", "1-FINAL")
	portal.Get("/events/example-com/tick-0a1b2c").RedirectsTo("/events/example-com/tick")
}

func TestAPinOfACopyShowsThatCopy(t *testing.T) {
	schema := func(file, description string) string {
		return "-- yard/tick/" + file + " --\n" + `{"$id": "/yard/tick/1.0.0", "description": "` + description + `", "properties": {"a": {"type": "string"}}}` + "\n"
	}
	current := schema("current.yaml", "Every second.")
	pin := loadtest.Snapshot(t, current).Event("yard/tick").Pin()
	portal := webtest.Serve(t, current+schema("1.0.0.json", "Each second."), web.Options{})
	portal.Page("/events/yard/tick").Has("main", "Each second.")
	portal.Page("/events/yard/tick@1.0.0+"+pin).Has("main", "Every second.")
}

func TestStatusAccountsForEveryFile(t *testing.T) {
	page := webtest.Serve(t, bareYard, web.Options{}).Page("/status")
	page.Has("#files", "Schema files", "Left out")
	page.Has("#unread", "yard/cut.json", "cannot be parsed")
	page.Has("#duplicates", "yard/tick.v2.yaml")
	if strings.Contains(page.Text("main"), "private") {
		t.Error("the page names an excluded file")
	}
}

func TestAPinOfAContractWithABrokenReference(t *testing.T) {
	const tick = "-- yard/tick.json --\n" + `{"properties": {"a": {"type": "string"}}}` + "\n"
	broken := strings.Replace(tick, `"type": "string"`, `"$ref": "built.json", "description": "From the build."`, 1)
	repo := gittest.New(t, tick)
	repo.Write(broken)
	repo.Commit("Take the type from the build")
	portal := serveRepository(t, repo.Dir)
	portal.Page("/events/yard/tick").Has("main", "last good contract")
	portal.Page("/events/yard/tick@+"+loadtest.Snapshot(t, broken).Event("yard/tick").Pin()).Has("main", "From the build.")
}

func TestLinkToASchemaLeadsToTheWebhookThatSendsIt(t *testing.T) {
	portal := webtest.Serve(t, `-- openapi.yaml --
openapi: 3.1.0
info: {title: Gates, version: '1'}
webhooks:
  opened: {post: {requestBody: {content: {application/json: {schema: {$ref: yard/gate-opened.yaml}}}}}}
-- yard/gate-opened.yaml --
{type: object, properties: {gate: {type: string}}}
`, web.Options{})
	portal.Get("/events/yard/gate-opened").RedirectsTo("/events/gates/opened")
}

func TestLinksOfTheFirstReleaseFindTheirVersions(t *testing.T) {
	record := func(file, name, field string) string {
		return "-- " + file + " --\n" + `{"type": "record", "name": "` + name + `", "fields": [{"name": "f", "type": "` + field + `"}]}` + "\n"
	}
	portal := webtest.Serve(t, record("a.avsc", "yard.GateOpened", "int")+record("b.avsc", "yard.GateOpenedV2", "string")+
		record("tick_v4.avsc", "yard.v2.Tick", "int"), web.Options{})
	for former, now := range map[string]string{
		"gate-opened-3857fc":                "gate-opened",
		"gate-opened-3857fc@+c3dacc1ee6f6":  "gate-opened@+c3dacc1ee6f6",
		"gate-opened-f59ccd@2+5e9939419164": "gate-opened@2+5e9939419164",
	} {
		portal.Get("/events/yard/" + former).RedirectsTo("/events/yard/" + now)
	}
	// A schema is refused for a pin that does not match.
	for _, reference := range []string{"gate-opened@", "gate-opened@+c3dacc1ee6f6", "gate-opened@2+5e9939419164", "tick@2", "tick@2+b197ba0e23e3"} {
		portal.Page("/events/yard/" + reference + "/schema")
	}
}

func TestLinksToNumberedCopiesAndToPayloadsByURLStillAnswer(t *testing.T) {
	const tick = `{"type": "record", "name": "yard.Tick", "fields": [{"name": "f", "type": "int"}]}`
	portal := webtest.Serve(t, "-- a/tick.avsc --\n"+tick+"\n-- b/tick.avsc --\n"+tick+"\n-- tide.avsc --\n"+strings.Replace(tick, "Tick", "Tide", 1)+`
-- asyncapi.yaml --
asyncapi: 2.6.0
info: {title: Dock, version: '1'}
channels:
  tides: {subscribe: {message: {name: TideTurned, payload: {$ref: 'https://raw.githubusercontent.com/port/dock/main/tide.avsc'}}}}
`, web.Options{})
	portal.Get("/events/yard/tick-2").RedirectsTo("/events/yard/tick")
	portal.Get("/events/yard/tide").RedirectsTo("/events/dock/tide-turned")
}
