package web_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/web"
	"eventbook/web/webtest"
)

const tollsByRegion = `-- tolls.yaml --
asyncapi: 3.0.0
info: {title: Tolls, version: 1.0.0, x-contract: {delivery: at-least-once, compatibility: full}}
channels:
  north:
    address: tolls.north
    x-contract: {delivery: exactly-once, retention: 7 days, ordering: boat, eventTime: sentAt}
    messages: {m: {$ref: '#/components/messages/Paid'}}
  south: {address: tolls.south, x-contract: {retention: forever}, messages: {m: {$ref: '#/components/messages/Paid'}}}
  west: {address: tolls.west, x-contract: {retention: forever}, messages: {m: {$ref: '#/components/messages/Paid'}}}
operations:
  north: {action: send, channel: {$ref: '#/channels/north'}}
  south: {action: send, channel: {$ref: '#/channels/south'}}
  west: {action: send, channel: {$ref: '#/channels/west'}}
components:
  messages:
    Paid: {x-contract: {eventTime: paidAt}, payload: {properties: {boat: {}, paidAt: {}}}}
`

func TestPromisesAreShownByChannelWhereTheyDiffer(t *testing.T) {
	portal := webtest.Serve(t, tollsByRegion, web.Options{})
	want := []string{
		"Delivery on tolls.north Exactly once on tolls.south, tolls.west At least once",
		"Event time paidAt",
		"Ordering on tolls.north In order for each boat on tolls.south, tolls.west not stated",
		"Retention on tolls.north 7 days on tolls.south, tolls.west Forever",
	}
	if diff := cmp.Diff(want, portal.Page("/events/tolls/paid").Texts(".promises > div")[:4]); diff != "" {
		t.Errorf("the page (-want +got):\n%s", diff)
	}
	rendered(t, portal, "/events/tolls/paid.md").Has("body", "On tolls.north: exactly-once", "On tolls.south, tolls.west: Forever", "Compatibility: full")

	type promises struct {
		Delivery, Compatibility string
		Retention               struct{ Period string }
	}
	answer := decoded[struct {
		Promises promises
		Channels []struct{ Promises promises }
	}](t, portal.Page("/api/v1/events/tolls/paid"))
	if answer.Promises != (promises{Compatibility: "full"}) {
		t.Errorf("the JSON promises %+v for all channels", answer.Promises)
	}
	for i, want := range [][2]string{{"exactly-once", "7 days"}, {"at-least-once", "forever"}} {
		if got := answer.Channels[i].Promises; [2]string{got.Delivery, got.Retention.Period} != want {
			t.Errorf("channel %d promises %+v, want %q", i, got, want)
		}
	}
}

func TestAnExampleIsNotCheckedAgainstASchemaWithAHole(t *testing.T) {
	const payload = "payload: {required: [boat], properties: {boat: {type: string}, fee: {$ref: 'https://example.com/money.json'}}}"
	portal := webtest.Serve(t, `-- tolls.yaml --
asyncapi: 3.0.0
info: {title: Tolls, version: 1.0.0}
channels:
  tolls:
    address: tolls
    messages:
      Stated: {`+payload+`, examples: [{payload: {boat: Ada, fee: 3}}]}
      Generated: {`+payload+`}
      Wrong: {`+payload+`, examples: [{payload: {boat: 7}}]}
operations: {o: {action: send, channel: {$ref: '#/channels/tolls'}}}
`, web.Options{})
	for _, path := range []string{"/events/tolls/stated", "/events/tolls/generated"} {
		portal.Page(path).Has("#examples", "Not checked", "https://example.com/money.json")
		if text := portal.Page(path + ".md").Body; !strings.Contains(text, "Not checked") || strings.Contains(text, "Matches") {
			t.Errorf("%s.md reads:\n%s", path, text)
		}
		portal.Page("/api/v1"+path).Has("body", `"valid": null`, `"notChecked"`)
	}
	portal.Page("/events/tolls/wrong").Has("#examples", "Fails the schema")
}

func TestPromisesHoldOnlySentencesThatPromise(t *testing.T) {
	const title = "Receive the protocol that the car has selected."
	portal := webtest.Serve(t, `-- charger.yaml --
asyncapi: 3.0.0
info: {title: Charger, version: 1.0.0, description: Takes an order in order to charge a car.}
servers: {default: {host: 'localhost:1883', protocol: mqtt, description: default local MQTT}}
channels:
  protocol:
    address: protocol
    description: The charger's own topic. Messages may arrive more than once. Ask the depot for access.
    messages: {m: {name: selected_protocol, title: `+title+`, summary: receive the protocol that the car has selected}}
operations: {o: {action: send, channel: {$ref: '#/channels/protocol'}}}
`, web.Options{})
	page := portal.Page("/events/charger/selected-protocol")
	if got := page.Texts("#promises dd"); !slices.Equal(got, []string{"Messages may arrive more than once. Read on"}) {
		t.Errorf("the promises are %q", got)
	}
	page.Has("#connection", "default local MQTT", "Ask the depot for access.")

	page.Has("h1", title)
	page.Lacks(".page-head .lead")
	page.Has(".side [aria-current=page]", "selected_protocol")
	portal.Page("/events").Lacks("p.summary")
	if drawn := portal.Page("/services/charger/map.svg").Text("text"); !strings.Contains(drawn, "selected_") || strings.Contains(drawn, "Receive") {
		t.Errorf("the map reads %q", drawn)
	}
}

func TestAServiceThatOnlyListensOnTheChannelIsNamed(t *testing.T) {
	document := func(title, operation string) string {
		return "-- " + title + ".yaml --\nasyncapi: 2.6.0\ninfo: {title: " + title + ", version: 1.0.0}\nchannels: {tides: {" + operation + "}}\n"
	}
	portal := webtest.Serve(t, document("Gauge", "subscribe: {message: {name: TideTurned}}")+
		document("Pilot", "publish: {message: {name: TideDto}}")+document("Tug", "publish: {summary: Reads it all}"), web.Options{})
	const turned = "/events/gauge/tide-turned"
	portal.Page(turned).Has("#parties .listeners", "Pilot and Tug may receive it too")
	rendered(t, portal, turned+".md").Has("body", "no known subscriber · 2 listeners", "Pilot and Tug may receive it too")
	portal.Page("/api/v1"+turned).Has("body", `"listeners"`, `"pilot"`, `"tug"`)
	portal.Page("/channels/tides").Has("main", "Tug")
	portal.Page("/events/pilot/tide-dto").Lacks("#parties .listeners")
}

func TestEachVersionHasItsOwnSubscribers(t *testing.T) {
	portal := webtest.Sample(t)
	const booked = "/events/booking/shipment-booked"
	portal.Page(booked).Has("#parties .other-version", "Billing reads version 1.3.0 (deprecated), and not this one.")
	rendered(t, portal, booked+".md").Has("body", "Billing reads version 1.3.0")
	portal.Page("/services/booking/map.svg").Has(`a[href$="`+booked+`@1.3.0"]`, "1.3.0")

	const query = "/events?subscribing-team=finance&status=deprecated"
	portal.Page(query).Has(`tbody a[href="` + booked + `@1.3.0"]`)
	portal.Page("/api/v1"+query).Has("body", `"version": "1.3.0"`)
	portal.Page("/events?subscriber=billing&status=active").Lacks(`tbody a[href^="` + booked + `"]`)
	if rows := portal.Page("/events?service=booking").Find(`tbody a[href^="` + booked + `"]`).Length(); rows != 1 {
		t.Errorf("the event is listed %d times", rows)
	}

	portal.Page(booked+"@1.3.0").Has("#manual .remark", "as it reads today", "version 1.3.0")
	rendered(t, portal, booked+"@1.3.0.md").Has("body", "as it reads today")
	portal.Page(booked).Lacks("#manual .remark")
}
