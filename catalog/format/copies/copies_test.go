package copies_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

func file(name, content string) string { return "-- " + name + " --\n" + content + "\n" }

func object(fields ...string) string {
	return `{"type": "object", "properties": {"` + strings.Join(fields, `": {"type": "string"}, "`) + `": {"type": "string"}}}`
}

// document returns an AsyncAPI document, as JSON and so as YAML too, that sends one message.
func document(message string) string {
	return `{"asyncapi": "2.6.0", "info": {"title": "Yard", "version": "1.0.0"}, "channels": {"gates": {"subscribe": {"message": ` + message + `}}}}`
}

func message(fields ...string) string {
	return `{"name": "GateOpened", "payload": ` + object(fields...) + `}`
}

func webhooks(fields ...string) string {
	return `{"openapi": "3.1.0", "info": {"title": "Yard", "version": "1.0.0"}, "webhooks": {"GateOpened": {"post":
		{"requestBody": {"content": {"application/json": {"schema": ` + object(fields...) + `}}}}}}}`
}

const avro = `{"type": "record", "name": "yard.GateOpened", "fields": [{"name": "gate_id", "type": "string"}]}`

func TestTheSameContractTwiceCountsOnce(t *testing.T) {
	for name, c := range map[string]struct {
		archive, shown string
		warned         bool
	}{
		"YAML and JSON": {file("asyncapi.json", document(message("a"))) + file("asyncapi.yaml", document(message("a"))), "asyncapi.yaml", false},
		"JSON that is out of date": {
			file("json/yard.json", document(message("a"))) + file("yaml/yard.yaml", document(message("a", "b"))), "yaml/yard.yaml", true},
		"a bundle that is out of date": {
			file("a/all.yaml", document(message("a"))) + file("b/yard.yaml", document(`{"$ref": "gate.yaml"}`)) + file("b/gate.yaml", message("a", "b")),
			"b/gate.yaml", true},
		"webhooks in two folders": {file("api/yard.yaml", webhooks("a", "b")) + file("site/yard.json", webhooks("a")), "api/yard.yaml", true},
		"webhooks under another title": {
			file("yard-fr.yaml", strings.Replace(webhooks("a"), "Yard", "Cour", 1)) + file("yard.yaml", webhooks("a")), "yard.yaml", false},
		"a webhook that an earlier document calls otherwise": {
			file("a/api.yaml", webhooks("a")) +
				file("b/api.yaml", strings.NewReplacer("GateOpened", "gate.opened.event", "1.0.0", "1.4.0").Replace(webhooks("a"))), "b/api.yaml", false},
		"a copy for a test": {
			file("client/test/GateOpened.json", object("a")) + file("yard/GateOpened.json", object("a")), "yard/GateOpened.json", false},
		"bundled and split": {
			file("a/all.yaml", document(message("a"))) + file("b/yard.yaml", document(`{"$ref": "gate.yaml"}`)) + file("b/gate.yaml", message("a")),
			"b/gate.yaml", false},
		"a bundle that has lost a name": {
			file("a/all.yaml", document(`{"payload": `+object("a")+`}`)) + file("b/yard.yaml", document(`{"$ref": "gate.yaml"}`)) + file("b/gate.yaml", message("a")),
			"b/gate.yaml", false},
		"an old build": {file("dist/a.yaml", document(message("a"))) + file("src/yard.yaml", document(message("b"))), "src/yard.yaml", true},
		"a schema and its dereferenced form": {
			file("schemas/GateOpened.yaml", `{"properties": {"a": {"$ref": "#/$defs/a"}}, "type": "object", "$defs": {"a": {"type": "string"}}}`) +
				file("specs/GateOpened.json", object("a")), "schemas/GateOpened.yaml", false},
		"a payload and the envelope that is generated around it": {
			file("generated/yard/tick.json", `{"type": "object", "properties": {"at": {"type": "string"}, "payload": `+object("a")+`}}`) +
				file("sources/yard/tick.json", object("a")), "sources/yard/tick.json", false},
		"a version and current": {
			file("yard/tick/v1.json", object("a")) + file("yard/tick/current.yaml", `{"$id": "/yard/tick/v1", "properties": {"a": {"type": "string"}}}`),
			"yard/tick/v1.json", false},
		"a version and the file that is edited": {
			file("yard/tick/tick.json", object("a")) + file("yard/tick/v2/tick.json", object("a")), "yard/tick/v2/tick.json", false},
		"a subscriber's page in an EventCatalog": {
			file("services/Crew/index.md", "---\n{id: Crew, version: 1.0.0, receives: [{id: Paid}]}\n---") +
				file("services/Yard/index.md", "---\n{id: Yard, version: 1.0.0, sends: [{id: Paid}]}\n---") +
				file("services/Crew/events/Paid/index.md", "---\n{id: Paid, version: 1.0.0, summary: Heard.}\n---") +
				file("services/Yard/events/Paid/index.md", "---\n{id: Paid, version: 1.0.0, summary: Told.}\n---"),
			"services/Yard/events/Paid/index.md", false},
		"IDL and what is made from it": {
			file("a/gate.avsc", avro) + file("b/gate.avdl", `@namespace("yard") protocol P { record GateOpened { string gate_id; } }`), "b/gate.avdl", false},
		"Avro and JSON Schema":       {file("gate.avsc", avro) + file("a/GateOpened.json", object("gateId")), "gate.avsc", false},
		"a document and its payload": {file("asyncapi.yaml", document(message("a"))) + file("a/GateOpened.json", object("a")), "asyncapi.yaml", false},
		"a message file that is left over": {
			file("asyncapi.yaml", document(message("a"))) + file("messages/gate.yaml", message("b")), "asyncapi.yaml", true},
		"a discovered message": {
			file("auto/yard/a.yaml", message("a")) + file("written/yard/a.yaml", message("a", "b")), "written/yard/a.yaml", true},
	} {
		t.Run(name, func(t *testing.T) {
			s := loadtest.Snapshot(t, c.archive)
			if len(s.Events) != 1 || len(s.Events[0].Versions) != 1 || len(s.Events[0].Publishers) > 1 {
				t.Fatalf("want one event that is sent at most once, got %d events", len(s.Events))
			}
			if got := s.Events[0].Message.At.File; got != c.shown {
				t.Errorf("the event is shown from %s, want %s", got, c.shown)
			}
			warned := slices.ContainsFunc(s.Findings, func(f catalog.Finding) bool { return f.Rule == catalog.RuleCollision })
			if warned != c.warned {
				t.Errorf("a difference is reported: %t, want %t; the findings are %v", warned, c.warned, s.Findings)
			}
		})
	}
}

func TestContractsThatDifferBothCount(t *testing.T) {
	for name, archive := range map[string]string{
		"other fields in another folder":   file("a/yard.yaml", document(message("a"))) + file("b/yard.yaml", document(message("b"))),
		"webhooks of two APIs":             file("api-dock.yaml", strings.Replace(webhooks("b"), "Yard", "Dock", 1)) + file("api.yaml", webhooks("a")),
		"webhooks that only share a shape": file("a/api.yaml", webhooks("a")) + file("b/api.yaml", strings.Replace(webhooks("a"), "Opened", "Shut", 1)),
		"namesakes of two services":        file("a/GateOpened.json", object("a")) + file("b/GateOpened.json", object("a")),
		"a JSON Schema with other fields":  file("gate.avsc", avro) + file("a/GateOpened.json", object("lane")),
		"one shape on two topics": file("wind-value.avsc", avro) +
			file("rain-value.avsc", strings.Replace(avro, `"fields"`, `"doc": "Rain.", "fields"`, 1)),
	} {
		if s := loadtest.Snapshot(t, archive); len(s.Events) != 2 {
			t.Errorf("%s: got %d events, want 2", name, len(s.Events))
		}
	}
}

func TestLinksToCopiesLeadToTheOriginal(t *testing.T) {
	described := func(text string) string {
		return fmt.Sprintf(`{"description": %q, "type": "object", "properties": {"a": {"type": "string"}}}`, text)
	}
	s := loadtest.Snapshot(t, file("schemas/GateOpened.json", described("One."))+file("specs/GateOpened.json", described("Two.")))
	// These are the ids that the first release gave the two files.
	for _, slug := range []string{"gate-opened-244ad1", "gate-opened-eb583f"} {
		if found := s.ResolveInService("events", slug); len(found) != 1 || found[0].ID != "events/gate-opened" {
			t.Errorf("%s leads to %v", slug, found)
		}
	}
}

func TestAManualIsFoundBetweenASchemaAndItsCopy(t *testing.T) {
	const schema = `{"type": "object", "properties": {"a": {"type": "string"}}}`
	s := loadtest.Snapshot(t, file("schemas/GateOpened.json", schema)+file("specs/GateOpened.json", schema)+file("words/GateOpened.md", "Mind the gap."))
	if len(s.Events) != 1 || s.Events[0].Manual == nil {
		t.Errorf("want one event with a manual, got %d events and %d guides", len(s.Events), len(s.Guides))
	}
}

func TestASchemaThatADocumentSpellsOutAgainIsASharedType(t *testing.T) {
	proto := file("proto/yard.proto", `syntax = "proto3"; package yard; message GateOpened { string gate_id = 1; string lane = 2; string truck = 3; }`)
	s := loadtest.Snapshot(t, proto+file("docs/asyncapi.yaml", document(message("gateId", "lane"))))
	if len(s.Events) != 1 || len(s.Types) != 1 || s.Types[0].Guess.Reason != catalog.RepeatsMessage {
		t.Errorf("got %d events and the types %v", len(s.Events), s.Types)
	}
	asClass := strings.Replace(message("gateId", "lane"), "GateOpened", "api.GateOpenedEvent", 1)
	if s = loadtest.Snapshot(t, proto+file("docs/asyncapi.yaml", document(asClass))); len(s.Events) != 1 {
		t.Errorf("a message that is called after its class leaves %d events, want 1", len(s.Events))
	}
	if s = loadtest.Snapshot(t, proto+file("docs/asyncapi.yaml", document(message("lane", "river")))); len(s.Events) != 2 {
		t.Errorf("a namesake with other fields leaves %d events, want 2", len(s.Events))
	}
}

func TestTheMessagesOfAnArchivedServiceAreVersionsOrCopies(t *testing.T) {
	archived := func(folder, version, summary string) string {
		return file("services/Yard/"+folder+"events/Paid/index.md", fmt.Sprintf("---\n{id: Paid, version: %s, summary: %s}\n---", version, summary))
	}
	s := loadtest.Snapshot(t, archived("", "2.0.0", "Now")+archived("versioned/3.0.0/", "2.0.0", "Stale")+
		archived("versioned/1.0.0/", "1.0.0", "Old")+archived("versioned/2.0.0/", "1.0.0", "Again"))
	if len(s.Events) != 1 || len(s.Events[0].Versions) != 2 || s.Events[0].Message.Summary != "Now" {
		t.Errorf("got %d events, want one with two versions, of which the current is the latest", len(s.Events))
	}
}

func TestASubscriberThatSpellsOutASchemaReceivesIt(t *testing.T) {
	proto := file("proto/dock.proto", `syntax = "proto3"; package dock; message GateOpened { string gate_id = 1; string lane = 2; }`)
	receiver := func(fields ...string) string {
		return file("asyncapi.yaml", strings.Replace(document(message(fields...)), "subscribe", "publish", 1))
	}
	s := loadtest.Snapshot(t, proto+receiver("gateId", "lane"))
	if len(s.Events) != 1 || s.Events[0].ID != "dock/gate-opened" || len(s.Events[0].Subscribers) != 1 {
		t.Fatalf("got %v, want the schema's event with one subscriber", s.Events)
	}
	if found := s.ResolveInService("yard", "gate-opened"); len(found) != 1 {
		t.Errorf("the link to the subscriber's copy leads to %v", found)
	}
	for name, archive := range map[string]string{
		"other fields":  proto + receiver("river", "lane"),
		"two namesakes": proto + strings.ReplaceAll(proto, "dock", "quay") + receiver("gateId", "lane"),
	} {
		if s := loadtest.Snapshot(t, archive); len(s.Event("dock/gate-opened").Subscribers) > 0 {
			t.Errorf("with %s, the subscriber is joined all the same", name)
		}
	}
}

func TestACopyKeepsThePinThatItHadWithoutSubscribers(t *testing.T) {
	const receives = `"channels": {"all": {"publish": {"message": {"$ref": "#/channels/gates/subscribe/message"}}}, `
	reworded := document(strings.Replace(message("a"), "{", `{"summary": "A gate.", `, 1))
	pin := loadtest.Snapshot(t, file("b.yaml", reworded)).Events[0].Pin()
	both := file("a.yaml", document(message("a"))) + file("b.yaml", reworded)
	event := loadtest.Snapshot(t, strings.ReplaceAll(both, `"channels": {`, receives)).Events[0]
	if !slices.ContainsFunc(event.OtherDefinitions(), func(other *catalog.Event) bool { return other.Pin() == pin }) {
		t.Errorf("no definition has the pin %s", pin)
	}
}

func TestAMessageThatOnlyNamesAnEnvelopeIsNoEvent(t *testing.T) {
	s := loadtest.Snapshot(t, file("asyncapi.yaml", `{"asyncapi": "2.6.0", "info": {"title": "Yard", "version": "1"}, "channels": {},
		"components": {"messages": {"Event": {"payload": {"$ref": "all.json"}}}}}`)+
		file("all.json", `{"oneOf": [{"$ref": "tick.json"}, {"$ref": "tide.json"}]}`)+file("tick.json", object("a"))+file("tide.json", object("b")))
	if len(s.Events) != 2 || s.TypeForEventID("yard/event") == nil {
		t.Errorf("got %v, want the two alternatives, and the message's link to lead to the envelope", s.Events)
	}
}

func TestAServicesDocumentMayEndANameOtherwise(t *testing.T) {
	page := file("services/Yard/index.md", "---\n{id: Yard, version: 1.0.0, sends: [{id: GateOpenedEvent}]}\n---") +
		file("services/Yard/events/GateOpenedEvent/index.md", "---\n{id: GateOpenedEvent, version: 1.0.0}\n---")
	named := func(name string) string { return strings.Replace(message("a"), "GateOpened", name, 1) }
	s := loadtest.Snapshot(t, page+file("services/Yard/asyncapi.yaml", document(named("GateOpenedIntegrationEvent"))))
	if len(s.Events) != 1 || len(s.ResolveInService("yard", "gate-opened-integration-event")) != 1 {
		t.Errorf("got %v, want one event that is found under both names", s.Events)
	}
	// The generator leaves its input where it is.
	api := strings.Replace(document(named("GateOpenedIntegrationEvent")), "Yard", "Yard API", 1)
	naming := strings.Replace(page, "sends:", "specifications: {asyncapiPath: asyncapi.yaml}, sends:", 1)
	s = loadtest.Snapshot(t, naming+file("inputs/yard.yaml", api)+file("services/Yard/asyncapi.yaml", api))
	if len(s.Events) != 1 || s.Events[0].Message.Payload == nil || len(s.ResolveInService("yard-api", "gate-opened-integration-event")) != 1 {
		t.Errorf("with the generator's input beside it, got %v, want one event with the document's payload and its old link", s.Events)
	}
	both := `{"oneOf": [` + named("GateOpenedEvent") + `, ` + named("GateOpenedIntegrationEvent") + `]}`
	if s = loadtest.Snapshot(t, page+file("services/Yard/asyncapi.yaml", document(both))); len(s.Events) != 2 {
		t.Errorf("a document that has both names leaves %d events, want 2", len(s.Events))
	}
}

func TestAnAPIKeepsItsVersionsWhenItsTitleChanges(t *testing.T) {
	api := func(name, title, version string) string {
		return file(name, strings.NewReplacer("Yard", title, "1.0.0", version).Replace(webhooks("a")))
	}
	snapshot := loadtest.Snapshot(t, api("old/api.yaml", "Yard", "0.9.0")+api("1.0.0/api.yaml", "Yard", "1.0.0")+api("v2.0.0/api.yaml", "Yard API", "2.0.0")+
		api("0/1.0.0.yaml", "Yard", "1.0.0")+api("dock1/api.yaml", "North", "1")+api("dock2/api.yaml", "South", "2"))
	if event := snapshot.Event("yard-api/gate-opened"); len(snapshot.Events) != 3 || event == nil || len(event.Versions) != 3 {
		t.Errorf("%d events, and the yard's is %v", len(snapshot.Events), event)
	}
	if found := snapshot.ResolveInService("yard", "gate-opened"); len(found) != 1 {
		t.Errorf("a link with the former title leads to %d events", len(found))
	}
}
