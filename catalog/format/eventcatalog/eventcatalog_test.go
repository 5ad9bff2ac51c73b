package eventcatalog_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/eventcatalog"
	"eventbook/catalog/load/loadtest"
)

func freight(t *testing.T) *catalog.Snapshot {
	t.Helper()
	archive, err := os.ReadFile("testdata/freight.txtar")
	if err != nil {
		t.Fatal(err)
	}
	snapshot := loadtest.Snapshot(t, string(archive))
	if len(snapshot.Findings) > 0 {
		t.Errorf("%#v", snapshot.Findings)
	}
	return snapshot
}

func expect(t *testing.T, got []string, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func each[T any](items []T, describe func(T) string) (lines []string) {
	for _, item := range items {
		lines = append(lines, describe(item))
	}
	return lines
}

func versions(s *catalog.Snapshot) (lines []string) {
	party := func(p catalog.Party) string { return p.Service.ID }
	for _, event := range s.Events {
		for _, e := range event.Versions {
			lines = append(lines, fmt.Sprintf("%s@%s %s %s %s%v %v>%v %v", e.ID, e.Version(), e.Message.Kind, e.Status("2027-01-01"), e.Format(),
				each(e.Fields().Rows, func(r catalog.Row) string { return r.Path }), each(e.Publishers, party), each(e.Subscribers, party),
				each(e.Channels, func(c catalog.EventChannel) string { return c.Route.Address })))
		}
	}
	return lines
}

func TestEvents(t *testing.T) {
	s := freight(t)
	expect(t, versions(s),
		"gate/gate-jammed@2.0.0 event active jsonschema[] [gate]>[] [gate.faults]",
		"gate/gate-opened@1.10.0 event active protobuf[gate] [gate gate]>[toll] [yard.{site}.gates audit]",
		"gate/gate-opened@1.9.0 event deprecated jsonschema[barrier] []>[billing toll] []",
		"gate/open-gate@1.0.0 command active jsonschema[lane] []>[gate] [gate.orders]",
		"road-transport/road-closed@1.0.0 event draft avro[road] []>[] []")
	e := s.Event("gate/gate-opened")
	old := e.Versions[1]
	expect(t, []string{
		e.Title(), e.Message.Tags[0], e.Owner.Name, e.Contract.Meaning.Get(), e.Contract.Delivery.Get(), e.Examples[0].Name,
		old.Contract.Deprecation.Note.Get(), old.Subscribers[0].Use.Consumer.Uses[0].Value,
		s.Event("gate/open-gate").Subscribers[0].Use.Description, e.Manual.Body,
	}, "Gate opened", "Kafka", "Yard Team", "The barrier is up.", "at-least-once", "At the north gate", "Take 1.10.", "barrier",
		"Triggers GateOpened (If the badge is valid).", "## Details\n\n| Detail | Value |\n| --- | --- |\n| Cost centre | 12 |\n")
}

func TestGroups(t *testing.T) {
	s := freight(t)
	expect(t, each(s.Domains, func(d *catalog.Domain) string {
		return fmt.Sprint(d.ID, each(d.Services, func(s *catalog.Service) string { return s.ID }), len(d.Events))
	}), "transport[billing toll] 1", "yard-domain[gate] 3")
	expect(t, each(s.Teams, func(team *catalog.Team) string { return fmt.Sprint(team.ID, team.Members, team.Chat) }),
		"auditor[]", "yard[Yard on-call visitor]https://chat.example.com/yard")
	expect(t, each(s.Guides, func(g *catalog.Guide) string { return g.ID + " " + g.Title }),
		"domains/transport/language Road Transport: ubiquitous language", "entities/truck Truck",
		"events/gate-opened/changelog Gate opened: changelog", "systems/tolls tolls")
	expect(t, each(s.Flow("arrival").Steps, func(step catalog.Step) string { return fmt.Sprint(step.Title, step.Service, step.Event, step.Next) }),
		"Driver[{1 }]", "Checkgate-service[{2 valid} {0 }]", "OpenGateOpened[]")
	if body := s.Guide("entities/truck").Manual.Body; !strings.HasPrefix(body, "A vehicle.") || !strings.Contains(body, `| plate | string | yes | A\|B |`) {
		t.Errorf("got %s", body)
	}
}

func TestLinksLeadToPages(t *testing.T) {
	s := freight(t)
	text := s.Service("gate").Manual
	expect(t, each(text.Links, func(link catalog.ManualLink) string { return fmt.Sprint(link.At.Line, " ", s.Pages[link.File]) }),
		"14 /events/gate/gate-opened@1.9.0", "14 /channels/yard-site-gates", "14 /teams/yard", "14 /domains/transport",
		"15 /services/gate", "15 /flows/arrival", "15 /docs/entities/truck", "15 /services/gate", "17 ")
	if !s.Files.Used("site/public/img/gate.png") || len(text.Headings) != 1 || !strings.Contains(text.Body, "| Owners | on-call, yard |") {
		t.Errorf("got %s", text.Body)
	}
}

func TestEventCatalogVersion1(t *testing.T) {
	expect(t, versions(loadtest.Snapshot(t, `
-- events/Docked/index.md --
---
name: Docked
version: 0.0.1
producers: [Dock Service]
consumers: [Planning]
---
-- events/Docked/schema.json --
{"properties": {"bay": {}}}
-- services/Dock Service/index.md --
---
name: Dock Service
summary: Runs the bays.
---`)), "dock-service/docked@0.0.1 event active jsonschema[bay] [dock-service]>[planning] []")
}

func TestOneCauseIsOneFinding(t *testing.T) {
	for _, test := range []struct{ event, service, says string }{
		{"summary: a: b", "", "not valid YAML"},
		{"schemaPath: none.json", "", "does not exist"},
		{"schemaPath: ../../../out.json", "", "leads out"},
		{"schemaPath: a.xsd", "", "not JSON Schema, Avro or Protobuf"},
		{"schemas: [{ref: 'git://contracts/a.json'}]", "", "never fetches"},
		{"deprecated: {date: 03/04/2027}", "", "ambiguous"},
		{"channels: [{id: none}]", "", "no channel"},
		{"", "receives: [{id: None}]", "no message"},
		{"", "receives: [{version: 1}]", "has no id"},
		{"", "receives: [{id: A, version: 2.x}]", "no version that matches"},
	} {
		s := loadtest.Snapshot(t, "-- events/A/index.md --\n---\nid: A\nversion: 1.0.0\n"+test.event+"\n---\n"+
			"-- services/S/index.md --\n---\nid: S\nversion: 1.0.0\n"+test.service+"\nsends: [A]\n---\n")
		if s.Event("s/a") == nil || len(s.Findings) != 1 || s.Findings[0].Line != 4 || !strings.Contains(s.Findings[0].Message, test.says) {
			t.Errorf("%s%s: got %v and %#v", test.event, test.service, versions(s), s.Findings)
		}
	}
}

func TestRecognisesResourceFiles(t *testing.T) {
	for _, test := range []struct {
		path, matter string
		want         bool
	}{
		{"Events/A/Index.MD", "id: a\nversion: 1", true},
		{"events/A/versioned/1/index.mdx", "id: a\nname: A", true},
		{"docs/services/billing/index.md", "id: billing\ntitle: Billing", false},
		{"content/events/fair/index.md", "title: Trade fair\nname: Fair", false},
		{"events/A/docs/index.md", "id: a\nversion: 1", false},
		{"events/A/notes.md", "id: a\nversion: 1", false},
		{"teams/README.md", "title: Teams", false},
		{"index.md", "id: a\nversion: 1", false},
	} {
		if got := eventcatalog.Is(document.Parse(test.path, []byte("---\n"+test.matter+"\n---\n"))); got != test.want {
			t.Errorf("%s: got %t", test.path, got)
		}
	}
}

func TestAResourceWithoutAFolderIsReported(t *testing.T) {
	const matter = " --\n---\nid: Paid\nname: Paid\nversion: 1.0.0\n---\n"
	s := loadtest.Snapshot(t, "-- events/Paid.mdx"+matter+"-- docs/events/Paid.md"+matter+"-- events/Paid/notes.md"+matter+"-- notes/Paid.md"+matter)
	expect(t, each(s.Findings, func(f catalog.Finding) string { return f.File + ": " + f.Fix }), "events/Paid.mdx: Move it to Paid/index.mdx.")
}

// FuzzRead gives one text to a resource of every kind, so that they refer to one another.
func FuzzRead(f *testing.F) {
	f.Add(`version: 1
owners: [a, b]
members: [a]
sends: [{id: a, to: [a], version: 1.x}]
systems: [a]
steps: [{id: 1, message: a, next_step: 1}]
schemaPath: s.json#/b
properties: [{name: c, items: {properties: [{name: d}]}}]
specifications: [{path: s.json}]
deprecated: {date: 2027-01-01}
---
<Tile title="a" href="/docs/events/a"/> [[team|a]] ![](/a)`)
	f.Fuzz(func(t *testing.T, text string) {
		files := fstest.MapFS{"events/a/s.json": {Data: []byte(`{"b": {"type": "object"}}`)}}
		for _, name := range []string{
			"events/a/index", "events/a/versioned/0/index", "events/a/changelog", "domains/a/index", "domains/a/services/a/index",
			"systems/a/index", "channels/a/index", "flows/a/index", "teams/a", "users/a",
		} {
			files[name+".mdx"] = &fstest.MapFile{Data: []byte("---\nid: a\n" + text)}
		}
		for _, finding := range loadtest.FS(t, files).Findings {
			if finding.File == "" || finding.Line < 1 || strings.Contains(finding.Message, "a fault in Eventbook") {
				t.Errorf("%#v", finding)
			}
		}
	})
}

func TestAnEventLivesWithItsLatestPublisher(t *testing.T) {
	s := loadtest.Snapshot(t, "-- events/Paid/index.md --\n---\nname: Paid\nversion: 2.0.0\nproducers: [Toll]\n---\n"+
		"-- events/Paid/versioned/1.0.0/index.md --\n---\nname: Paid\nversion: 1.0.0\nproducers: [Booth]\n---\n")
	expect(t, []string{s.Events[0].ID}, "toll/paid")
}

func TestADomainLinksToWhatItSends(t *testing.T) {
	s := loadtest.Snapshot(t, "-- events/toll/Paid/index.mdx --\n---\nid: Paid\nname: Toll paid\nversion: 1.0.0\n---\n"+
		"-- domains/Road/index.mdx --\n---\nid: Road\nversion: 1.0.0\nsends: [{id: Paid}]\n---\n")
	address := s.Domains[0].Manual.Links[0].File
	expect(t, []string{s.Pages[address], s.Titles[address]}, "/events/events/paid", "Toll paid")
}

func TestTheSchemaOfAContainerIsNoEvent(t *testing.T) {
	s := loadtest.Snapshot(t, `-- containers/Trucks/index.mdx --
---
{id: Trucks, version: 1.0.0, schemaPath: schema.json}
---
-- containers/Trucks/schema.json --
{"type": "object", "properties": {"plate": {"type": "string"}}}
`)
	if len(s.Events) != 0 || len(s.Types) != 1 {
		t.Errorf("got %d events and %d shared types, want only a type", len(s.Events), len(s.Types))
	}
}

func TestAVersionedCopyOfTheCurrentVersionIsReportedAndLeftOut(t *testing.T) {
	version := func(folder, number, summary string) string {
		return fmt.Sprintf("-- events/Paid/%sindex.md --\n---\nid: Paid\nversion: %s\nsummary: %s\n---\n", folder, number, summary)
	}
	snapshot := loadtest.Snapshot(t, version("", "2.0.0", "Now")+version("versioned/2.0.0/", "2.0.0", "Stale")+version("versioned/1.0.0/", "1.0.0", "Old"))
	if len(snapshot.Events) != 1 {
		t.Fatalf("got %d events, want one", len(snapshot.Events))
	}
	expect(t, each(snapshot.Events[0].Versions, func(e *catalog.Event) string { return e.Message.Summary }), "Now", "Old")
	expect(t, each(snapshot.Findings, func(f catalog.Finding) string { return f.File }), "events/Paid/versioned/2.0.0/index.md")
}

func TestAVersionInTheFolderOfAnotherIsLeftOut(t *testing.T) {
	const folder = "-- events/Paid/versioned/"
	s := loadtest.Snapshot(t, "-- events/Paid/index.md --\n---\nname: Paid\nversion: 2.0.0\n---\n"+
		folder+"1.0.0/index.md --\n---\nname: Paid\nversion: 1.0.0\n---\n"+folder+"1.1.0/index.md --\n---\nname: Paid\nversion: 1.0.0\nsummary: Other.\n---\n")
	if len(s.Events) != 1 || len(s.Events[0].Versions) != 2 {
		t.Errorf("got %v, want one event with two versions", versions(s))
	}
	expect(t, each(s.Findings, func(f catalog.Finding) string { return f.File }), "events/Paid/versioned/1.1.0/index.md")
}
