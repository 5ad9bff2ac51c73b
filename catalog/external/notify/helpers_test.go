package notify_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/external/notify"
	"eventbook/catalog/load/loadtest"
)

const today catalog.Date = "2030-06-15"

// kilns is a publisher. Its comments mark places for edits.
const kilns = `-- kilns/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Kilns, version: 1.0.0, contact: {name: Firing}}
channels:
  fired:
    address: kiln.fired
    messages:
      fired:
        name: KilnFired
        x-contract:
          meaning: The kiln has reached its heat.
          #contract
        payload:
          type: object
          properties:
            kilnId: {type: string}
            cone: {type: integer}
            celsius: {type: integer}
            #fields
      #messages
operations:
  send: {action: send, channel: {$ref: '#/channels/fired'}}
`

// subscriber returns a service that receives the kilns' event. The team may be "".
func subscriber(service, team, contract string) string {
	return fmt.Sprintf(`-- %s/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: %[1]s, version: 1.0.0, contact: {name: '%[2]s'}}
channels:
  fired: {address: kiln.fired, messages: {fired: {$ref: '../kilns/asyncapi.yaml#/channels/fired/messages/fired'}}}
operations:
  take: {action: receive, channel: {$ref: '#/channels/fired'}, x-contract: {%[3]s}}
`, service, team, contract)
}

// pottery has two teams that subscribe, one of them with two services.
var pottery = kilns + subscriber("glaze", "Finishing", "uses: [cone]") + subscriber("polish", "Finishing", "uses: [cone, kilnId]") +
	subscriber("stock", "Store Room", "uses: [kilnId]")

// edited applies pairs of old and new text, each of which must occur.
func edited(t testing.TB, text string, edits ...string) string {
	t.Helper()
	for edit := range slices.Chunk(edits, 2) {
		if !strings.Contains(text, edit[0]) {
			t.Fatalf("the fixture lacks %q", edit[0])
		}
		text = strings.Replace(text, edit[0], edit[1], 1)
	}
	return text
}

// messagesAbout returns the messages about some edits to a catalog.
func messagesAbout(t testing.TB, before string, edits ...string) []*notify.Message {
	t.Helper()
	after := loadtest.Snapshot(t, edited(t, before, edits...))
	return notify.News{
		Snapshot: after, Today: today, Changes: change.Compare(loadtest.Snapshot(t, before), after, today),
		Since: "1111111aaaa", Commit: "2222222bbbb", PortalURL: "https://events.example.com/portal",
	}.Messages()
}

func teamsOf(messages []*notify.Message) string {
	var teams []string
	for _, m := range messages {
		teams = append(teams, m.Team)
	}
	return strings.Join(teams, " ")
}
