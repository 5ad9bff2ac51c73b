package web_test

import (
	"slices"
	"strings"
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

func TestAnEventPageSaysEachThingOnce(t *testing.T) {
	t.Parallel()
	const subscriber = `
asyncapi: 3.0.0
info: {title: Tolls, version: 1.0.0}
channels:
  lifts: {address: lifts, messages: {BoatLifted: {payload: {type: object}}}}
operations:
  charge: {action: receive, channel: {$ref: '#/channels/lifts'}, bindings: {kafka: {groupId: {const: tolls}}}}
  count: {action: receive, channel: {$ref: '#/channels/lifts'}}
`
	portal := webtest.Serve(t, `-- locks/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Locks, version: 1.0.0}
channels:
  lifts:
    address: lifts
    bindings: {kafka: {topicConfiguration: {cleanup.policy: [delete, compact], retention.ms: 86400000}}}
    messages:
      BoatLifted:
        payload: {type: object, description: A boat has been lifted.}
        bindings: {kafka: {schemaIdLocation: header, key: {type: object, description: The hull number., properties: {hull: {type: string}}}}}
operations:
  lifts_send_announce: {action: send, title: lifts_send, channel: {$ref: '#/channels/lifts'}}
-- tolls/a.yaml --`+subscriber+"-- tolls/b.yaml --"+strings.Replace(subscriber, "type: object", "type: object, required: [tons]", 1), web.Options{})

	page := portal.Page("/events/locks/boat-lifted")
	page.Has("main", "24 hours, compacted to the latest for each key, then deleted", "A boat has been lifted. (from the schema)")
	if got := page.Texts(".parties .name"); !slices.Equal(got, []string{"Locks", "Tolls"}) {
		t.Errorf("the rows are %q", got)
	}
	if got := page.Texts(".parties .operation"); len(got) != 3 {
		t.Errorf("the operations are %q", got)
	}
	for _, text := range []string{page.Text("main"), portal.Page("/events/locks/boat-lifted.md").Body} {
		if strings.Count(text, "The hull number") != 1 || !strings.Contains(text, "schemaIdLocation") {
			t.Errorf("want the key once, and the rest of its binding, in %s", text)
		}
	}
}
