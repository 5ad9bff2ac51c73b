package join_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

func findingsUnder(snapshot *catalog.Snapshot, rule catalog.Rule) catalog.Findings {
	return slices.DeleteFunc(slices.Clone(snapshot.Findings), func(f catalog.Finding) bool { return f.Rule != rule })
}

func TestSendersWithDifferentDefinitionsKeepTheirOwnEvents(t *testing.T) {
	port := document("port.yaml", "Port", "", "send ships "+message("Docked", "berth"))
	crew := document("crew.yaml", "Crew", "", "receive ships {$ref: 'port.yaml#/channels/c0/messages/m'}")
	snapshot := loadtest.Snapshot(t, port+crew+document("annex.yaml", "Annex", "", "send ships "+message("Docked", "quay")))
	wantOutline(t, snapshot, "annex/docked@1.0.0 annex>crew", "port/docked@1.0.0 port>crew")
	for id, other := range map[string]string{"annex/docked": "by Port, with another payload at port.yaml:", "port/docked": "by Annex, with another payload at annex.yaml:"} {
		found := snapshot.Event(id).Findings
		if len(found) != 1 || found[0].Rule != catalog.RuleConflict || !strings.Contains(found[0].Message, other) {
			t.Errorf("%s has the findings %v, want one that says %q", id, found, other)
		}
	}
}

func TestWhatMakesTwoSendersAgree(t *testing.T) {
	const meant = "x-contract: {meaning: It is moored.}"
	one, two := []string{"annex/docked@1.0.0 annex,port>"}, []string{"annex/docked@1.0.0 annex>", "port/docked@1.0.0 port>"}
	portsOwn := []string{"port/docked@1.0.0 annex,port>"}
	for name, c := range map[string]struct {
		annex     string
		want      []string
		conflicts int
	}{
		"an equal copy":       {message("Docked", "a", meant), one, 0},
		"another meaning":     {message("Docked", "a", "x-contract: {meaning: It is near.}"), two, 2},
		"other headers":       {message("Docked", "a", "headers: {type: object}"), two, 2},
		"only the name":       {"{name: Docked}", portsOwn, 0},
		"the other's payload": {"{name: Docked, payload: {$ref: '../port/a.yaml#/channels/c0/messages/m/payload'}}", portsOwn, 0},
	} {
		t.Run(name, func(t *testing.T) {
			snapshot := loadtest.Snapshot(t, document("annex/a.yaml", "Annex", "", "send ships "+c.annex)+
				document("port/a.yaml", "Port", "", "send ships "+message("Docked", "a", meant)))
			wantOutline(t, snapshot, c.want...)
			if found := findingsUnder(snapshot, catalog.RuleConflict); len(found) != c.conflicts {
				t.Errorf("conflicts: %v, want %d", found, c.conflicts)
			}
		})
	}
}

func TestANewcomerWithAnEqualCopyDoesNotBecomeTheHome(t *testing.T) {
	plain := message("Docked", "a")
	for name, c := range map[string]struct{ address, message, files string }{
		"the address names the service": {"port.ships", plain, ""},
		"a manual":                      {"ships", plain, "-- port/Docked.md --\nThe lines are fast.\n"},
		"an example":                    {"ships", plain, "-- port/examples/Docked/usual.json --\n{}\n"},
		"a meaning":                     {"ships", message("Docked", "a", "x-contract: {meaning: It is moored.}"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			port := document("port/a.yaml", "Port", "", "send "+c.address+" "+c.message) + c.files
			snapshot := loadtest.Snapshot(t, port+document("annex/a.yaml", "Annex", "", "send "+c.address+" "+plain))
			wantOutline(t, snapshot, "port/docked@1.0.0 annex,port>")
			if snapshot.Events[0].Pin() != loadtest.Snapshot(t, port).Events[0].Pin() {
				t.Error("the newcomer has changed the pin")
			}
		})
	}
}

func TestPublisherChoosesTheHomeOfASharedDefinition(t *testing.T) {
	const shared = "send ships {$ref: '../shared.yaml#/Docked'}"
	snapshot := loadtest.Snapshot(t, document("annex/a.yaml", "Annex", "  x-contract: {delivery: at-most-once}\n", shared)+
		document("port/a.yaml", "Port", "", shared)+"-- shared.yaml --\nDocked: "+message("Docked", "a", "x-contract: {publisher: port}"))
	wantOutline(t, snapshot, "port/docked@1.0.0 annex,port>")
	others := snapshot.Event("port/docked").OtherSenders
	if len(others) != 1 || others[0].Service.ID != "annex" || others[0].Contract.Delivery.Get() != "at-most-once" {
		t.Errorf("the other sender's own promises are lost: %+v", others)
	}
}

const kiln = `-- schemas/KilnFired.avsc --
{"type": "record", "name": "KilnFired", "namespace": "pottery", "fields": [{"name": "kilnId", "type": "string"}]}
-- schemas/KilnFired.md --
---
owner: {name: Kilns}
meaning: The kiln has reached its heat.
---
A firing takes nine hours.
`

func avroMessage(name, file string) string {
	return fmt.Sprintf("{name: %s, payload: {schemaFormat: 'application/vnd.apache.avro;version=1.9.0', schema: {$ref: '%s'}}}", name, file)
}

func TestASubscriberLeavesABareEventWhereItIs(t *testing.T) {
	alone := loadtest.Snapshot(t, kiln).Event("pottery/kiln-fired")
	for _, name := range []string{"KilnFired", "Fired"} {
		snapshot := loadtest.Snapshot(t, kiln+document("glazing/a.yaml", "Glazing", "", "receive kilns "+avroMessage(name, "../schemas/KilnFired.avsc")))
		wantOutline(t, snapshot, "pottery/kiln-fired@ >glazing")
		if event := snapshot.Event(alone.ID); event == nil || event.Pin() != alone.Pin() || event.Owner.Name != "Kilns" || event.Manual == nil {
			t.Errorf("a subscriber that calls it %s has changed the event: %+v", name, event)
		}
		if found := snapshot.Resolve("glazing/"+name, nil); len(found) != 1 || found[0].ID != alone.ID {
			t.Errorf("glazing/%s leads to %d events", name, len(found))
		}
	}
}

func TestASubscriberAtTheRootLeavesASchemaThatHasItsOwnContract(t *testing.T) {
	schema, _, _ := strings.Cut(kiln, "-- schemas/KilnFired.md")
	subscriber := document("a.yaml", "Glazing", "", "receive kilns "+avroMessage("KilnFired", "schemas/KilnFired.avsc"))
	for name, files := range map[string]string{
		"a manual":          kiln,
		"a folder's manual": schema + "-- schemas/manual.md --\nAll about kilns.\n",
		"an x-contract":     strings.Replace(schema, `"fields"`, `"x-contract": {"meaning": "It is hot."}, "fields"`, 1),
		"another owner":     schema + "-- CODEOWNERS --\n* @glazers\n/schemas/ @kilns\n",
	} {
		t.Run(name, func(t *testing.T) {
			wantOutline(t, loadtest.Snapshot(t, files+subscriber), "pottery/kiln-fired@ >glazing")
		})
	}
	wantOutline(t, loadtest.Snapshot(t, schema+subscriber), "glazing/kiln-fired@1.0.0 >glazing")
	// A text that the document itself includes is not the schema's manual.
	including := document("a.yaml", "Glazing", "  description: {$ref: schemas/KilnFired.md}\n", "receive kilns "+avroMessage("KilnFired", "schemas/KilnFired.avsc"))
	wantOutline(t, loadtest.Snapshot(t, schema+"-- schemas/KilnFired.md --\nIt is hot.\n"+including), "glazing/kiln-fired@1.0.0 >glazing")
}

func TestASubscribersOwnSchemaFileIsNoEvent(t *testing.T) {
	const schema = `{"type": "record", "name": "KilnFired", "namespace": "glaze", "fields": [{"name": "kilnId", "type": "string"}]}` + "\n"
	subscriber := document("glazing/docs/a.yaml", "Glazing", "", "receive kilns "+avroMessage("KilnFired", "../avro/KilnFired.avsc")) +
		"-- glazing/avro/KilnFired.avsc --\n" + schema
	wantOutline(t, loadtest.Snapshot(t, subscriber+document("kilns/a.yaml", "Kilns", "", "send kilns "+message("KilnFired", "kilnId"))),
		"kilns/kiln-fired@1.0.0 kilns>glazing")
}

func TestAPayloadThatIsReceivedUnderSeveralNamesIsNoEvent(t *testing.T) {
	const file = "../schemas/KilnFired.avsc"
	wantOutline(t, loadtest.Snapshot(t, kiln+document("glazing/a.yaml", "Glazing", "", "receive lit "+avroMessage("Lit", file), "receive hot "+avroMessage("Hot", file))),
		"glazing/hot@1.0.0 >glazing", "glazing/lit@1.0.0 >glazing")
}

// TestOtherTeamsChangeNeitherIDNorPin adds random senders and subscribers of two
// events' names, with definitions of their own or references to the real ones.
func TestOtherTeamsChangeNeitherIDNorPin(t *testing.T) {
	base := kiln + document("port/a.yaml", "Port", "  contact: {name: Harbour}\n", "send ships "+message("Docked", "berth"))
	alone := loadtest.Snapshot(t, base)
	const docked = "{$ref: '../port/a.yaml#/channels/c0/messages/m'}"
	uses := []string{
		"send ships " + message("Docked", "quay"), "send ships {name: Docked}", "send ships " + docked, "send boats " + docked,
		"receive ships " + message("Docked", "quay"), "receive ships " + docked, "receive - " + docked,
		"send kilns " + message("KilnFired", "heat"), "receive ovens " + message("KilnFired", "heat"),
		"receive firings " + avroMessage("KilnFired", "../schemas/KilnFired.avsc"),
	}
	rapid.Check(t, func(rt *rapid.T) {
		archive := base
		for _, team := range rapid.SliceOfNDistinct(rapid.SampledFrom([]string{"Annex", "Crew", "Yard"}), 1, 3, rapid.ID).Draw(rt, "teams") {
			archive += document(team+"/a.yaml", team, "  contact: {name: Others}\n", rapid.SliceOfN(rapid.SampledFrom(uses), 1, 3).Draw(rt, "uses")...)
		}
		snapshot := loadtest.Snapshot(t, archive)
		for _, want := range alone.Events {
			if got := snapshot.Event(want.ID); got == nil || got.Pin() != want.Pin() {
				rt.Fatalf("%s is gone or has another pin among %q", want.ID, outline(snapshot))
			}
		}
	})
}
