package join_test

import (
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

const fired = `-- schemas/KilnFired.avsc --
{"type": "record", "name": "KilnFired", "namespace": "pottery", "fields": [{"name": "kilnId", "type": "string"}]}
`

func TestABareSchemaGetsAChannelAndParties(t *testing.T) {
	const keys = `{"channel": "kiln.fired", "publisher": "Kiln control", "subscribers": ["glazing", "Packing"]}`
	for place, archive := range map[string]string{
		"x-contract":       strings.Replace(fired, `"fields"`, `"x-contract": `+keys+`, "fields"`, 1),
		"front matter":     fired + "-- schemas/KilnFired.md --\n---\nchannel: kiln.fired\npublisher: Kiln control\nsubscribers: glazing, Packing\n---\n",
		"folder's manual":  fired + "-- schemas/manual.md --\n---\nx-contract: " + keys + "\n---\n",
		"events by file":   fired + "-- eventbook.yaml --\nevents: {./schemas/KilnFired.avsc: " + keys + "}",
		"events by folder": fired + "-- eventbook.yaml --\nevents: {schemas/: " + keys + "}",
		"events by glob":   fired + "-- eventbook.yaml --\nevents: {'*.avsc': " + keys + "}",
		"events by id":     fired + "-- eventbook.yaml --\nevents: {pottery/kiln-fired: " + keys + "}",
		"events by name":   fired + "-- eventbook.yaml --\nevents: {pottery.KilnFired: " + keys + "}",
	} {
		t.Run(place, func(t *testing.T) {
			snapshot := loadtest.Snapshot(t, archive)
			wantOutline(t, snapshot, "pottery/kiln-fired@ kiln-control>glazing,packing")
			if channel := snapshot.Channel("kiln-fired"); channel == nil || len(channel.Events) != 1 || snapshot.Events[0].Addresses() != "kiln.fired" {
				t.Errorf("the event is not on its channel: %+v", channel)
			}
			if glazing := snapshot.Service("glazing"); glazing == nil || len(glazing.Receives) != 1 {
				t.Errorf("the subscriber has no page with the event: %+v", glazing)
			}
			if len(snapshot.Findings) > 0 {
				t.Errorf("findings: %v", snapshot.Findings)
			}
		})
	}
}

func TestADocumentSubscribesOnAStatedChannel(t *testing.T) {
	manual := "-- schemas/KilnFired.md --\n---\nchannel: kiln.fired\nsubscribers: [Glazing]\n---\n"
	for _, address := range []string{"kiln.fired", "kiln.*"} {
		snapshot := loadtest.Snapshot(t, fired+manual+document("glazing/a.yaml", "Glazing", "", "receive "+address+" "+message("KilnFired", "kilnId")))
		wantOutline(t, snapshot, "pottery/kiln-fired@ >glazing")
		if parties := snapshot.Events[0].Subscribers; len(parties) != 1 || parties[0].Use.Message == nil {
			t.Errorf("on %s, the document's own operation is not the one subscription: %+v", address, parties)
		}
	}
}

func TestAStatedChannelNamesOneThatHasNoAddress(t *testing.T) {
	snapshot := loadtest.Snapshot(t, document("port/a.yaml", "Port", "", "send - "+message("Docked", "a", "x-contract: {channel: ships}"))+
		document("crew/a.yaml", "Crew", "", "receive ships "+message("Docked", "b")))
	wantOutline(t, snapshot, "port/docked@1.0.0 port>crew")
	if channels := snapshot.Events[0].Channels; len(channels) != 1 || channels[0].Route.Address != "ships" {
		t.Errorf("channels: %+v", channels)
	}
}

func TestServicesSubscribeInTheConfiguration(t *testing.T) {
	snapshot := loadtest.Snapshot(t, fired+document("port.yaml", "Port", "",
		"send v1 "+message("Docked", "a", "x-contract: {version: 1.0.0}"), "send v2 "+message("Docked", "b", "x-contract: {version: 2.0.0}"))+`-- eventbook.yaml --
events:
  KilnFired: {publisher: kilns}
services:
  kilns: {owner: {name: Firers}}
  glazing:
    title: Glazing line
    owner: {name: Glazers}
    receives:
      - KilnFired
      - {event: port/docked, versions: ^1, uses: [a], purpose: Orders clay.}
  packing: {receives: port/docked, sends: KilnFired}
`)
	wantOutline(t, snapshot, "port/docked@2.0.0 port>packing", "port/docked@1.0.0 port>glazing", "pottery/kiln-fired@ kilns,packing>glazing")
	party := snapshot.Event("port/docked").AtVersion("1.0.0").Subscribers[0]
	if party.Service.Title != "Glazing line" || party.Service.Owner.Name != "Glazers" || party.Use.Consumer.Purpose.Get() != "Orders clay." {
		t.Errorf("the subscription is %+v of %+v", party.Use.Consumer, party.Service.Application)
	}
	if event := snapshot.Event("pottery/kiln-fired"); event.Owner == nil || event.Owner.Name != "Firers" || len(event.Contract.Statements()) > 0 {
		t.Errorf("the event does not take its publisher's owner, or pins it: %+v", event.Contract.Owner)
	}
}

func TestPrecedenceOfTheConfiguration(t *testing.T) {
	snapshot := loadtest.Snapshot(t, document("port/a.yaml", "Port", "  x-contract: {eventTime: service}\n",
		"send ships "+message("Docked", "a", "x-contract: {meaning: message, publishedWhen: message, systemOfRecord: message}"))+`-- port/Docked.md --
---
meaning: manual
fields: {a: {personalData: true}}
---
-- CODEOWNERS --
/port/ @harbour
-- eventbook.yaml --
events:
  port/**: {meaning: first, publishedWhen: first, fields: {a: {personalData: false, values: {x: y}}}}
  Docked: {publishedWhen: last}
defaults:
  port/**: {unknownVersions: pattern}
  owner: {name: Everybody}
  systemOfRecord: default
  eventTime: default
  unknownVersions: default
  retention: 7 days
`+fired)
	event := snapshot.Event("port/docked")
	var got []string
	for _, s := range event.Contract.Statements() {
		got = append(got, strings.TrimSpace(s.Key+"="+s.Text+" "+s.From))
	}
	want := []string{
		"version=1.0.0 info.version", "meaning=manual", "publishedWhen=last", "systemOfRecord=message", "eventTime=service",
		"retention.period=7 days " + catalog.FromDefaults, "unknownVersions=pattern " + catalog.FromDefaults,
	}
	if !slices.Equal(got, want) {
		t.Errorf("statements:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if keys := event.FieldKeys["a"]; !keys.PersonalData.Get() || len(keys.Values) != 1 {
		t.Errorf("the field's keys are %+v", keys)
	}
	if got := event.Owner.Name + " " + snapshot.Event("pottery/kiln-fired").Owner.Name; got != "@harbour Everybody" {
		t.Errorf("the owners are %s, want CODEOWNERS ahead of the default", got)
	}
}

func TestEntriesThatSelectNothingAreReported(t *testing.T) {
	both := document("port.yaml", "Port", "", "send ships "+message("Docked", "a")) + document("yard.yaml", "Yard", "", "send boats "+message("Docked", "a"))
	for settings, want := range map[string]string{
		"events: {port/dokced: {channel: a}}":       "Did you mean port/docked?",
		"events: {Docked: {channel: a}}":            "Several services have an event named",
		"events: {Port/Docked: {chanel: a}}":        "Did you mean channel?",
		"events: {'[a': {channel: a}}":              "is not closed",
		"events: [Docked]":                          "events must be a mapping",
		"defaults: {air/**: {retention: 1d}}":       "this entry has no effect",
		"defaults: {retension: 1d}":                 "Did you mean retention?",
		"services: {crew: {receives: [Left]}}":      "this entry has no effect",
		"services: {crew: {receives: {uses: [a]}}}": "names no event",
	} {
		found := loadtest.Snapshot(t, both+"-- eventbook.yaml --\n"+settings).Findings
		if len(found) != 1 || !strings.Contains(found[0].Message, want) || found[0].File != catalog.ConfigFile || found[0].Line != 1 {
			t.Errorf("%s gives %v, want one finding with %q", settings, found, want)
		}
	}
}

func TestANamedSubscriberDoesNotTakeThePublishersCodeowner(t *testing.T) {
	snapshot := loadtest.Snapshot(t, fired+"-- CODEOWNERS --\n* @kilns\n-- schemas/KilnFired.md --\n---\nsubscribers: [glazing]\n---\n")
	if owner := snapshot.Service("glazing").Owner; owner != nil {
		t.Errorf("the subscriber belongs to %s", owner.Name)
	}
}
