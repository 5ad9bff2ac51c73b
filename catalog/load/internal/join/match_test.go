package join_test

import (
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

func TestSubscribersAreJoinedToPublishers(t *testing.T) {
	const shared = "{$ref: 'shared.yaml#/Docked'}"
	const typed = "x-contract: {envelope: {type: ship.docked}}"
	joined := []string{"port/docked@1.0.0 port>crew"}
	apart := []string{"crew/docked@1.0.0 >crew", "port/docked@1.0.0 port>"}
	for name, c := range map[string]struct {
		send, receive string
		want          []string
	}{
		"address and name":          {"ships " + message("Docked", "a"), "ships " + message("docked", "b"), joined},
		"address and definition":    {"ships " + shared, "ships " + shared, joined},
		"address and type":          {"ships " + message("Docked", "a", typed), "ships " + message("Arrival", "b", typed), joined},
		"address and payload":       {"ships " + message("Docked", "a"), "ships " + message("Arrival", "a"), joined},
		"parameters named apart":    {"ships/{id} " + message("Docked", "a"), "ships/{shipId} " + message("Docked", "b"), joined},
		"one value of a parameter":  {"ships.{port}.in " + message("Docked", "a"), "ships.rtm.in " + message("Docked", "b"), joined},
		"a wildcard":                {"ships/rtm/in " + message("Docked", "a"), "ships/+/in " + message("Docked", "b"), joined},
		"a wildcard for the rest":   {"ships.rtm.in " + message("Docked", "a"), "ships.> " + message("Docked", "b"), joined},
		"a wildcard elsewhere":      {"ships.rtm.in " + message("Docked", "a"), "ships.*.out " + message("Docked", "a"), apart},
		"nothing but a parameter":   {"ships " + message("Docked", "a"), "{topic} " + message("Docked", "a"), apart},
		"no address but definition": {"ships " + shared, "- " + shared, joined},
		"a name alone":              {"ships " + message("Docked", "a"), "- " + message("Docked", "a"), apart},
		"different addresses":       {"ships " + shared, "boats " + shared, apart},
		"an address alone":          {"ships " + message("Docked", "a"), "ships " + message("Left", "b"), []string{"crew/left@1.0.0 >crew", apart[1]}},
	} {
		t.Run(name, func(t *testing.T) {
			archive := document("port.yaml", "Port", "", "send "+c.send) + document("crew.yaml", "Crew", "", "receive "+c.receive)
			if strings.Contains(archive, shared) {
				archive += "-- shared.yaml --\nDocked: " + message("Docked", "a")
			}
			wantOutline(t, loadtest.Snapshot(t, archive), c.want...)
		})
	}
}

func TestThePublishersDefinitionWinsAndTheCopyIsKept(t *testing.T) {
	snapshot := loadtest.Snapshot(t, document("a.yaml", "Crew", "", "receive ships "+message("Docked", "old"))+
		document("z.yaml", "Port", "", "send ships "+message("Docked", "new")))
	event := snapshot.Event("port/docked")
	if event.Fields().Find("new") == nil || catalog.Rows(event.Subscribers[0].Use.Message.Payload, nil).Find("old") == nil {
		t.Error("the definitions are mixed up")
	}
	if !slices.Equal(snapshot.Aliases["crew/docked"], []*catalog.Event{event}) {
		t.Error("the name under the subscriber does not lead to the event")
	}
}

func TestAnEventWithSeveralPublishersLivesWhereItIsDefined(t *testing.T) {
	wantOutline(t, loadtest.Snapshot(t, document("annex.yaml", "Annex", "", "send ships {$ref: 'port.yaml#/channels/c0/messages/m'}")+
		document("port.yaml", "Port", "", "send ships "+message("Docked", "a"))), "port/docked@1.0.0 annex,port>")
}

func TestVersionsSideBySideAreOneEvent(t *testing.T) {
	wantOutline(t, loadtest.Snapshot(t,
		document("port.yaml", "Port", "", "send ships.v1 "+message("Docked", "a", "x-contract: {version: 1.9.0}"),
			"send ships.v2 "+message("Docked", "b", "x-contract: {version: 1.10.0}"))+
			document("crew.yaml", "Crew", "", "receive ships.v1 "+message("Docked", "a"))),
		"port/docked@1.10.0 port>", "port/docked@1.9.0 port>crew")
}

func TestCollidingEventsKeepTheirIDsWhereverTheirFilesLie(t *testing.T) {
	ids := func(first, second string) []string {
		snapshot := loadtest.Snapshot(t, document(first, "Port", "", "send ships "+message("Docked", "a"))+
			document(second, "Port", "", "send boats "+message("Docked", "b")))
		if snapshot.Event("port/docked") != nil || len(snapshot.Aliases["port/docked"]) != 2 {
			t.Fatalf("the bare id offers no choice: %q", outline(snapshot))
		}
		var found []string
		for _, event := range snapshot.Events {
			found = append(found, event.ID+" "+event.Fields().Rows[0].Name)
		}
		return found
	}
	if before, after := ids("a.yaml", "b.yaml"), ids("z/z.yaml", "b.yaml"); !slices.Equal(before, after) || !strings.HasPrefix(before[0], "port/docked-") {
		t.Errorf("ids %q became %q", before, after)
	}
}

func TestFormerIDsLeadToTheEvent(t *testing.T) {
	snapshot := loadtest.Snapshot(t, document("port.yaml", "Port", "  x-contract: {id: harbour, formerly: [quay]}\n",
		"send ships "+message("Docked", "a", "x-contract: {id: ship-docked, formerly: [ship-seen]}"), "send ships "+message("Left", "b")))
	wantOutline(t, snapshot, "harbour/left@1.0.0 harbour>", "harbour/ship-docked@1.0.0 harbour>")
	for _, reference := range []string{"harbour/ship-seen", "quay/ship-docked", "Port/Docked", "ShipDocked"} {
		if found := snapshot.Resolve(reference, nil); len(found) != 1 || found[0].ID != "harbour/ship-docked" {
			t.Errorf("%s leads to %d events", reference, len(found))
		}
	}
}

func TestGeneratedDocumentsAreJoined(t *testing.T) {
	publisher := document("port.yaml", "Port", "", "send ships "+message("com.port.Docked", "a", "title: Docked"))
	wantOutline(t, loadtest.Snapshot(t, publisher+document("crew.yaml", "Crew", "", "receive ships "+message("org.crew.Docked", "b", "title: Docked"))),
		"port/com-port-docked@1.0.0 port>crew")
	byHandler := strings.Replace(document("crew.yaml", "Crew", "", "receive ships:Handle "+message("Docked", "b")),
		"    messages:", "    bindings: {kafka: {topic: ships}}\n    messages:", 1)
	wantOutline(t, loadtest.Snapshot(t, publisher+byHandler), "port/com-port-docked@1.0.0 port>crew")
}

func TestAClientLeavesTheDefinitionToTheProvider(t *testing.T) {
	const client, provider = "x-eventcatalog-role: client", "x-eventcatalog-role: provider"
	port := document("port.yaml", "Port", "", "receive ships "+message("Dock", "a", provider))
	wantOutline(t, loadtest.Snapshot(t, port+document("crew.yaml", "Crew", "", "send ships "+message("Dock", "b", client))), "port/dock@1.0.0 crew>port")
	wantOutline(t, loadtest.Snapshot(t, port+document("crew.yaml", "Crew", "", "send ships "+message("Dock", "b"))), "crew/dock@1.0.0 crew>port")
}

func TestAMessageIsReadByTheVersionOfItsOwnDocument(t *testing.T) {
	snapshot := loadtest.Snapshot(t, document("port.yaml", "Port", "",
		"send ships {name: Docked, payload: {schemaFormat: 'application/schema+json', schema: {type: object}}}")+`-- crew.yaml --
asyncapi: 2.6.0
info: {title: Crew, version: 1.0.0}
channels:
  ships: {publish: {message: {$ref: 'port.yaml#/channels/c0/messages/m'}}}
`)
	if wantOutline(t, snapshot, "port/docked@1.0.0 port>crew"); len(snapshot.Findings) > 0 {
		t.Error(snapshot.Findings)
	}
}

func TestAChannelWithNoMessageIsKept(t *testing.T) {
	snapshot := loadtest.Snapshot(t, "-- a.yaml --\nasyncapi: 2.6.0\ninfo: {title: A, version: 1.0.0}\nchannels: {audit: {publish: {}}, spare: {}}\n")
	if len(snapshot.Channels) != 2 || len(snapshot.Findings) != 1 || snapshot.Findings[0].Rule != catalog.RuleNoMessage {
		t.Error(snapshot.Channels, snapshot.Findings)
	}
}

func TestConvertedMessagesAreToldApartByTheirChannels(t *testing.T) {
	const same = "{payload: {type: string}}"
	archive := strings.ReplaceAll(document("port.yaml", "Port", "", "send in "+same, "send out "+same), "      m:", "      subscribe.message:")
	if snapshot := loadtest.Snapshot(t, archive); len(snapshot.Events) != 2 || len(snapshot.Findings) > 0 {
		t.Error(outline(snapshot), snapshot.Findings)
	}
}

func TestEachVersionOfAServiceKeepsWhatOnlyItDescribes(t *testing.T) {
	crew := document("v1.yaml", "Crew", "", "receive ships "+message("Docked", "a")) +
		strings.Replace(document("v2.yaml", "Crew", "", "receive ships "+message("Docked", "b")), "1.0.0", "2.0.0", 1)
	wantOutline(t, loadtest.Snapshot(t, crew), "crew/docked@2.0.0 >crew", "crew/docked@1.0.0 >crew")
	wantOutline(t, loadtest.Snapshot(t, crew+document("port.yaml", "Port", "", "send ships "+message("Docked", "a"))), "port/docked@1.0.0 port>crew")
}

func TestLoneMessagesThatShareAPayloadAreToldApartByName(t *testing.T) {
	const payload = "payload: {$ref: '../port/ship.json'}"
	files := "-- port/ship.json --\n" + `{"type": "object", "properties": {"a": {"type": "string"}}}` +
		"\n-- port/docked.yaml --\nname: Docked\n" + payload + "\n-- port/left.yaml --\nname: Left\n" + payload + "\n" +
		document("crew/api.yaml", "Crew", "", "receive ships {name: Docked, "+payload+"}")
	wantOutline(t, loadtest.Snapshot(t, files), "port/docked@ >crew", "port/left@ >")
	wantOutline(t, loadtest.Snapshot(t, files+document("quay/api.yaml", "Quay", "", "send ships "+message("Docked", "a"))),
		"port/left@ >", "quay/docked@1.0.0 quay>crew")
}

func TestAlternativesThatShareAPayloadAreNamedByTheirTypes(t *testing.T) {
	const document = `-- yard.yaml --
asyncapi: 2.6.0
info: {title: Yard, version: 1.0.0}
channels:
  gates:
    subscribe:
      message:
        oneOf:
          - {x-tool-event-type: gate.opened, payload: {$ref: '#/components/schemas/Gate'}}
          - {x-tool-event-type: gate.shut, summary: Shut., payload: {$ref: '#/components/schemas/Gate'}}
components: {schemas: {Gate: {type: object}}}
`
	s := loadtest.Snapshot(t, document)
	if len(s.Events) != 2 || s.Event("yard/gate-opened") == nil || s.Event("yard/gate-shut") == nil {
		t.Fatalf("got %v", s.Events)
	}
	for i, nameless := range loadtest.Snapshot(t, strings.ReplaceAll(document, "-event-type", "")).Events {
		led := s.Aliases[nameless.ID]
		if len(led) != 1 || led[0].OtherDefinitions()[0].Pin() != nameless.Pin() {
			t.Errorf("the link and the pin of event %d, %s, lead to %v", i, nameless.ID, led)
		}
	}
}
