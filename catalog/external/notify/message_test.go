package notify_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
	"eventbook/catalog/external/notify"
	"eventbook/catalog/load/loadtest"
)

func TestEachTeamGetsOneMessageWithWhatHitsIt(t *testing.T) {
	messages := messagesAbout(t, pottery,
		"cone: {type: integer}", "cone: {type: integer, x-contract: {deprecation: {sunset: 2030-07-15, replacedBy: celsius, note: Cones vary.}}}",
		"kilnId: {type: string}", "kilnId: {type: integer}",
		"#contract", "waive: [{rule: breaking-change, reason: Agreed on Monday.}]",
		"#fields", "shelf: {type: string}")
	if teams := teamsOf(messages); teams != "finishing store-room" {
		t.Fatalf("got messages for %q", teams)
	}
	const want = `Event contracts have changed for Finishing
1 breaking change and 1 deprecation, from commit 1111111 to 2222222.

KilnFired 1.0.0, from Firing
• Breaking: The field kilnId changes from string to integer. Concerns polish (uses this field).
To do now: Update your service to the new contract. Note: It is waived: Agreed on Monday.
https://events.example.com/portal/events/kilns/kiln-fired#field-kilnId

KilnFired 1.0.0, from Firing
• The field cone is deprecated. Its last day is 15 July 2030. It is replaced by celsius. Concerns glaze (uses this field), polish (uses this field).
To do by 15 July 2030, in 30 days: Move to celsius. Note: Cones vary.
https://events.example.com/portal/events/kilns/kiln-fired#field-cone

See all in Eventbook: https://events.example.com/portal/changes?team=finishing
`
	if diff := cmp.Diff(want, messages[0].Text()); diff != "" {
		t.Error(diff)
	}
	if text := messages[1].Text(); strings.Contains(text, "cone") || strings.Contains(text, "polish") {
		t.Errorf("the other team is told of what does not concern it:\n%s", text)
	}
}

func TestSafeChangesTellNobody(t *testing.T) {
	if messages := messagesAbout(t, pottery, "#fields", "shelf: {type: string}", "celsius: {type: integer}", "celsius: {type: string}"); len(messages) > 0 {
		t.Errorf("got %s", messages[0].Text())
	}
}

func TestAdviceFitsTheChange(t *testing.T) {
	const secondVersion = `fired2:
        name: KilnFired
        x-contract: {version: 2.0.0, meaning: The kiln has reached its heat.}
        payload: {type: object, properties: {kilnId: {type: string}}}`
	byName := "{name: KilnFired}"
	unreferenced := strings.Replace(subscriber("glaze", "Finishing", ""), "{$ref: '../kilns/asyncapi.yaml#/channels/fired/messages/fired'}", byName, 1)
	draft := edited(t, kilns, "#contract", "status: draft")
	for name, c := range map[string]struct {
		before string
		edits  []string
		impact notify.Impact
		action string
		by     catalog.Date
	}{
		"a declared meaning":   {pottery, []string{"reached its heat", "cooled down"}, notify.Meaning, "Check that your service is still right", today},
		"a new default":        {edited(t, pottery, "cone: {type: integer", "cone: {default: 4, type: integer"), []string{"default: 4", "default: 6"}, notify.Meaning, "Read the change", ""},
		"no sunset":            {pottery, []string{"#contract", "status: deprecated"}, notify.Deprecation, "Stop using it.", ""},
		"an event's sunset":    {pottery, []string{"#contract", "deprecation: {sunset: 2031-01-01, replacedBy: KilnHot}"}, notify.Deprecation, "Move to KilnHot.", "2031-01-01"},
		"an earlier sunset":    {edited(t, pottery, "#contract", "deprecation: {sunset: 2031-01-01}"), []string{"2031-01-01", "2030-09-01"}, notify.Breaking, "Stop using it.", "2030-09-01"},
		"a sunset in the past": {pottery, []string{"#contract", "deprecation: {sunset: 2030-01-01}"}, notify.Breaking, "Stop using it.", today},
		"a retired event":      {pottery, []string{"#contract", "status: retired"}, notify.Breaking, "Stop using it.", today},
		"a removed event":      {kilns + unreferenced, []string{kilns, ""}, notify.Breaking, "Stop using it.", today},
		"a draft":              {draft + unreferenced, []string{"cone: {type: integer}", ""}, notify.Breaking, "Update what you have built on this draft.", ""},
		"a version beside": {
			edited(t, kilns, "#contract", "version: 1.0.0\n          deprecation: {sunset: 2031-01-01}") + unreferenced,
			[]string{"#messages", secondVersion}, notify.Breaking, "Your subscription also accepts this version.", "2031-01-01",
		},
	} {
		t.Run(name, func(t *testing.T) {
			messages := messagesAbout(t, c.before, c.edits...)
			if len(messages) == 0 {
				t.Fatal("nobody is told")
			}
			if item := messages[0].Items[0]; item.Impact != c.impact || !strings.HasPrefix(item.Action, c.action) || item.By != c.by {
				t.Errorf("got %s, %q, by %q:\n%s", item.Impact, item.Action, item.By, messages[0].Text())
			}
		})
	}
}

func TestADeprecationKeepsItsDateAndItsWayOutWhereverItStands(t *testing.T) {
	const (
		deprecation = "deprecation: {sunset: 2031-01-01, replacedBy: next, note: Ask us.}"
		ovens       = `-- ovens/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Ovens, version: 1.0.0, x-contract: {domain: Baking}}
channels:
  fired: {address: kiln.fired, messages: {fired: {$ref: '../kilns/asyncapi.yaml#/channels/fired/messages/fired'}}}
operations:
  send: {action: send, channel: {$ref: '#/channels/fired'}}
`
		alternatives = "fuel: {oneOf: [{required: [gas], properties: {gas: {}, amount: {type: string}}}, {required: [wood], properties: {wood: {}, amount: {type: number}}}]}"
	)
	var large strings.Builder
	for i := range 500 {
		fmt.Fprintf(&large, "probe%d: {type: string}\n            ", i)
	}
	large.WriteString("top: {$ref: '#/components/schemas/Zone'}\n            bottom: {$ref: '#/components/schemas/Zone'}")
	repeating := edited(t, kilns, "#fields", large.String()) + "components: {schemas: {Zone: {properties: {heat: {type: number}}}}}\n"
	onField := []string{"{type: number", "{type: number, x-contract: {" + deprecation + "}"}
	for name, c := range map[string]struct {
		before string
		edits  []string
	}{
		"with a second sender":          {pottery + ovens, []string{"domain: Baking", "domain: Baking, " + deprecation}},
		"in a second alternative":       {edited(t, kilns, "#fields", alternatives) + subscriber("glaze", "Finishing", ""), onField},
		"in the second use of one type": {repeating + subscriber("glaze", "Finishing", "uses: [bottom.heat]"), onField},
	} {
		want := notify.Advice{Action: "Move to next.", By: "2031-01-01", Note: "Ask us."}
		if got := messagesAbout(t, c.before, c.edits...)[0].Items[0].Advice; got != want {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestARemovedEventIsDescribedAsItsPublisherLeftIt(t *testing.T) {
	const secondVersion = "fired2: {name: KilnFired, x-contract: {version: 2.0.0}, payload: {type: object}}"
	withCopy := strings.Replace(subscriber("glaze", "Finishing", "versions: ^1"), "{$ref: '../kilns/asyncapi.yaml#/channels/fired/messages/fired'}", "{name: KilnFired}", 1)
	both := edited(t, kilns, "#messages", secondVersion)
	for name, c := range map[string]struct{ before, after, action string }{
		"with a replacement":         {edited(t, kilns, "#contract", "deprecation: {replacedBy: KilnHot}"), "", "Move to KilnHot."},
		"as a draft":                 {edited(t, kilns, "#contract", "status: draft"), "", "Stop using it."},
		"together with a newer one":  {both, "", "Stop using it."},
		"as the newer one is raised": {both, edited(t, kilns, "#contract", "version: 2.1.0"), "Move to version 2.1.0."},
	} {
		item := messagesAbout(t, c.before+withCopy, c.before, c.after)[0].Items[0]
		if item.Owner != "Firing" || item.Action != c.action || item.By != today {
			t.Errorf("%s: got %+v", name, item)
		}
	}
}

func TestARewordingShowsBothSides(t *testing.T) {
	text := messagesAbout(t, pottery, "reached its heat", "cooled down")[0].Text()
	if !strings.Contains(text, "  Was: The kiln has reached its heat.\n  Now: The kiln has cooled down.\n") {
		t.Errorf("got %s", text)
	}
}

func TestServicesWithoutAnOwnerAreNotForgotten(t *testing.T) {
	messages := messagesAbout(t, kilns+subscriber("stray", "", ""), "cone: {type: integer}", "")
	if len(messages) != 1 || messages[0].Team != "" || messages[0].ServiceNames() != "stray" {
		t.Errorf("got %+v", messages)
	}
}

func TestRemindersComeOnFourDays(t *testing.T) {
	const sunset catalog.Date = "2030-12-31"
	snapshot := loadtest.Snapshot(t, edited(t, pottery, "#contract", "deprecation: {sunset: "+string(sunset)+"}"))
	var days []int
	for ahead := 120; ahead > -10; ahead-- {
		day := catalog.DateOf(sunset.Time().AddDate(0, 0, -ahead))
		if messages := (notify.News{Snapshot: snapshot, Today: day, Sunsets: true}).Messages(); len(messages) > 0 {
			days = append(days, ahead)
			if want := fmt.Sprintf("To do by 31 December 2030, in %s:", catalog.Count(ahead, "day")); !strings.Contains(messages[0].Text(), want) {
				t.Errorf("%q is not in:\n%s", want, messages[0].Text())
			}
		}
	}
	if diff := cmp.Diff([]int{90, 30, 7, 1}, days); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyThoseWhoHaveYetToMoveAreReminded(t *testing.T) {
	files := edited(t, kilns, "cone: {type: integer}", "cone: {type: integer, x-contract: {deprecation: {sunset: 2030-06-22, replacedBy: celsius}}}") +
		subscriber("staying", "A", "uses: [cone]") + subscriber("moving", "B", "uses: [cone, celsius]") +
		subscriber("moved", "C", "uses: [celsius]") + subscriber("silent", "D", "")
	var got []notify.Service
	for _, m := range (notify.News{Snapshot: loadtest.Snapshot(t, files), Today: today, Sunsets: true}).Messages() {
		got = append(got, m.Items[0].Services...)
	}
	want := []notify.Service{{ID: "staying", Why: "has yet to move"}, {ID: "moving", Why: "has begun to move"}, {ID: "silent", Why: "may use it"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTheSendersOfACommandAreRemindedAndNotItsReceiver(t *testing.T) {
	receiver := edited(t, kilns, "#contract", "deprecation: {sunset: 2030-06-22}", "action: send,", "action: receive, reply: {},")
	sender := edited(t, subscriber("glaze", "Finishing", ""), "action: receive", "action: send")
	messages := notify.News{Snapshot: loadtest.Snapshot(t, receiver+sender), Today: today, Sunsets: true}.Messages()
	if teams := teamsOf(messages); teams != "finishing" {
		t.Errorf("got reminders for %q", teams)
	}
}
