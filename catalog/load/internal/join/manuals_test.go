package join_test

import (
	"testing"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

func TestContractInheritance(t *testing.T) {
	snapshot := loadtest.Snapshot(t, document("port.yaml", "Port",
		"  x-contract: {delivery: at-least-once, meaning: far, retention: {period: 1h, kind: audit}}\n",
		"send ships "+message("Docked", "a", "x-contract: {meaning: near, retention: {period: 2h}}"))+
		"-- Docked.md --\n---\neventTime: a\nfields:\n  a: {personalData: true}\n---\nText.\n")
	event := snapshot.Event("port/docked")
	c := event.Contract
	if c.Delivery.Get() != "at-least-once" || c.Meaning.Get() != "near" || c.EventTime.Get() != "a" ||
		c.Retention.Period.Get() != 2*time.Hour || c.Retention.Kind.Get() != "audit" || !event.Fields().Find("a").Personal() {
		t.Errorf("contract: %+v", c)
	}
}

func TestManualsAndExamplesGoToTheNearestEvent(t *testing.T) {
	snapshot := loadtest.Snapshot(t, document("asyncapi.yaml", "Port", "", "send ships "+message("Changed", "a"))+
		document("crew/asyncapi.yaml", "Crew", "", "send crew "+message("Changed", "b"), "send crew "+message("Hired", "c"))+`
-- README.md --
About the port.
-- crew/README.md --
Not this one.
-- crew/manual.md --
About the crew.
-- crew/docs/changed.md --
The crew changed.
-- notes/anything.md --
---
event: crew/hired
---
Someone was hired.
-- docs/Getting Started.md --
# First steps
-- examples/Changed/usual.json --
{"a": "x"}
-- crew/examples/Changed/broken.json --
{"b":
`)
	file := func(manual *catalog.Manual) string {
		if manual == nil {
			return ""
		}
		return manual.At.File
	}
	for got, want := range map[*catalog.Manual]string{
		snapshot.Service("port").Manual: "README.md", snapshot.Service("crew").Manual: "crew/manual.md",
		snapshot.Event("port/changed").Manual: "", snapshot.Event("crew/changed").Manual: "crew/docs/changed.md",
		snapshot.Event("crew/hired").Manual: "notes/anything.md",
	} {
		if file(got) != want {
			t.Errorf("manual %q, want %q", file(got), want)
		}
	}
	if len(snapshot.Guides) != 1 || snapshot.Guide("getting-started").Title != "First steps" {
		t.Errorf("guides: %+v", snapshot.Guides)
	}
	if examples := snapshot.Event("port/changed").Examples; len(examples) != 1 || examples[0].Payload != `{"a":"x"}` {
		t.Errorf("examples: %+v", examples)
	}
	if findings := snapshot.Event("crew/changed").Findings; len(findings) != 1 || findings[0].File != "crew/examples/Changed/broken.json" {
		t.Errorf("findings: %+v", findings)
	}
	if page := snapshot.Pages["crew/docs/changed.md"]; page != "/events/crew/changed" {
		t.Errorf("the manual is on %q", page)
	}
}

func TestTheOwnerFallsBackToContactAndCodeowners(t *testing.T) {
	send := func(name string) string { return "send " + name + " " + message(name, "a") }
	snapshot := loadtest.Snapshot(t,
		document("a.yaml", "A", "  contact: {name: Ignored}\n  x-contract: {owner: quay}\n", send("One"))+
			document("b.yaml", "B", "  contact: {name: Support, email: b@example.com}\n", send("Two"))+
			document("c.yaml", "C", "  contact: {name: Support, email: c@example.com}\n", send("Three"))+
			document("d.yaml", "D", "", send("Four"))+
			"-- .github/CODEOWNERS --\n*.yaml @acme/quay\n-- eventbook.yaml --\nteams:\n  quay: {name: Quay team, email: quay@example.com}\n")
	for id, want := range map[string]string{"a/one": "quay@example.com", "b/two": "b@example.com", "c/three": "c@example.com", "d/four": "quay@example.com"} {
		if got := snapshot.Event(id).Owner.Email; got != want {
			t.Errorf("%s is owned by %s, want %s", id, got, want)
		}
	}
	if from := snapshot.Event("d/four").Contract.Owner.From; from != "CODEOWNERS" || len(snapshot.Team("quay").Events) != 2 {
		t.Errorf("the owner comes from %q", from)
	}
}

func TestServiceManualFrontMatterIsInherited(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `
-- port/docked.avsc --
{"type": "record", "name": "Docked", "namespace": "port", "fields": []}
-- port/manual.md --
---
owner: quay
delivery: at-least-once
retension: 1h
---
About the port.
`)
	event := snapshot.Event("port/docked")
	if event.Owner.ID != "quay" || event.Service.Owner != event.Owner || event.Contract.Delivery.Get() != "at-least-once" {
		t.Errorf("owner %+v, contract %+v", event.Owner, event.Contract)
	}
	if findings := event.Service.Findings; len(findings) != 1 || findings[0].Line != 4 {
		t.Errorf("findings: %+v", findings)
	}
}

func TestAManualElsewhereDoesNotDisplaceTheOwners(t *testing.T) {
	snapshot := loadtest.Snapshot(t, document("port/asyncapi.yaml", "Port", "", "send ships "+message("Docked", "a"))+
		"-- crew/notes.md --\n---\nevent: Docked\nid: ours\n---\nTheirs.\n-- port/Docked.md --\nThe port's own.\n")
	if event := snapshot.Event("port/docked"); event == nil || event.Manual.At.File != "port/Docked.md" {
		t.Errorf("got %+v, want port/docked with the port's manual", event)
	}
}

func TestAFrontPageIsNoManualOfEveryPageWithItsName(t *testing.T) {
	page := func(folder, id string) string {
		return "-- " + folder + "/" + id + "/index.md --\n---\nid: " + id + "\nversion: 1.0.0\n---\nOwn words.\n"
	}
	s := loadtest.Snapshot(t, page("events", "docked")+page("commands", "tow")+"-- pages/index.md --\n---\nid: index\n---\nWelcome.\n")
	wantOutline(t, s, "events/docked@1.0.0 >", "events/tow@1.0.0 >")
	if manual := s.Events[0].Manual; manual == nil || manual.At.File != "events/docked/index.md" {
		t.Errorf("the manual is %+v, want the event's own page", manual)
	}
	if former := "events/index-" + catalog.IDSuffix("docked\n"); len(s.Aliases[former]) != 1 {
		t.Errorf("%s is not among %v", former, s.Aliases)
	}
}
