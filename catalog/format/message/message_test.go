package message_test

import (
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/message"
	"eventbook/catalog/load/loadtest"
)

const payload = "payload: {type: object, properties: {lane: {type: integer}}}\n"

var archives = map[string]struct {
	archive string
	want    []string
}{
	"a dotted name gives the service": {"-- spec/a.yaml --\nname: yard.gate.opened\n" + payload, []string{"yard/yard-gate-opened@"}},
	"a plain name leaves it to the folder": {
		"-- yard/messages/a.json --\n" + `{"name": "GateOpened", "payload": {"$ref": "gate.json"}}` + "\n-- yard/messages/gate.json --\n" +
			`{"type": "object", "properties": {"lane": {"type": "integer"}}}`,
		[]string{"yard/gate-opened@"}},
	"without a name the file gives one": {"-- yard/GateOpened.yaml --\nsummary: It opened.\n" + payload, []string{"yard/gate-opened@"}},
	"versions": {
		"-- a.yaml --\nname: yard.gate.opened.v1\n" + payload + "-- b.yaml --\nname: yard.gate.opened\nx-contract: {version: 2.0.0}\n" + payload,
		[]string{"yard/yard-gate-opened@2.0.0", "yard/yard-gate-opened@1"}},
	"a library": {
		"-- yard/all.yaml --\ncomponents:\n  messages:\n    GateOpened:\n      " + payload + "    GateShut:\n      " + payload,
		[]string{"yard/gate-opened@", "yard/gate-shut@"}},
	"Avro, as AsyncAPI 2 has it": {
		"-- yard/a.yaml --\nname: Tick\nschemaFormat: application/vnd.apache.avro;version=1.9.0\n" +
			"payload: {type: record, name: Tick, fields: [{name: lane, type: int}]}\n",
		[]string{"yard/tick@"}},
	"one that a document sends is the document's": {
		"-- a.yaml --\nname: GateOpened\n" + payload +
			"-- asyncapi.yaml --\n{asyncapi: 2.6.0, info: {title: Gates, version: 1.0.0}, channels: {a: {subscribe: {message: {$ref: a.yaml}}}}}",
		[]string{"gates/gate-opened@1.0.0"}},
	"a document leaves the rest of a library alone": {
		"-- yard/all.yaml --\nGateOpened:\n  " + payload + "GateShut:\n  " + payload + "GateStuck:\n  " + payload +
			"-- asyncapi.yaml --\n{asyncapi: 2.6.0, info: {title: Gates, version: 1.0.0}, channels: {" +
			"a: {subscribe: {message: {$ref: 'yard/all.yaml#/GateOpened'}}}, " +
			"b: {subscribe: {message: {name: Jam, payload: {$ref: 'yard/all.yaml#/GateStuck/payload'}}}}}}",
		[]string{"gates/gate-opened@1.0.0", "gates/jam@1.0.0", "yard/gate-shut@"}},
	"an example is no message":       {"-- a.yaml --\nname: Plain\npayload: {type: gate.opened, lane: 3}\n", nil},
	"a request's fixture is none":    {"-- a.yaml --\nmethod: POST\nurl: /gates\n" + payload, nil},
	"a payload alone among messages": {"-- yard/messages/GateOpened.yaml --\n" + payload, []string{"yard/gate-opened@"}},
	"a payload alone may be a patch": {"-- a.yaml --\n" + payload, nil},
}

func TestMessagesThatStandAlone(t *testing.T) {
	for name, c := range archives {
		s := loadtest.Snapshot(t, c.archive)
		var got []string
		for _, event := range s.Events {
			for _, version := range event.Versions {
				got = append(got, version.ID+"@"+version.Version())
				if version.Fields().Find("lane") == nil {
					t.Errorf("%s: %s has lost its field", name, version.ID)
				}
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
		if len(s.Findings)+len(s.Types) > 0 {
			t.Errorf("%s: got the findings %v and the types %v", name, s.Findings, s.Types)
		}
	}
}

func TestAMessageIsReadAsPeopleSaveIt(t *testing.T) {
	const clean = "name: yard.gate.opened\ncontentType: application/json\n" + payload
	want := loadtest.Snapshot(t, "-- a.yaml --\n"+clean).Events[0].Pin()
	s := loadtest.Snapshot(t, "-- A.YML --\n\ufeff"+strings.ReplaceAll(clean, "\n", "\r\n"))
	if len(s.Events) != 1 || s.Events[0].Pin() != want {
		t.Errorf("with a byte order mark and CRLF, the events are %v", s.Events)
	}
}

func TestKeysOfAHouseFormatDoNotHideAMessage(t *testing.T) {
	s := loadtest.Snapshot(t, "-- a.yaml --\nname: GateOpened\nteam: yard\ntopic: gates\nsince: 2020\n"+payload)
	if len(s.Events) != 1 || len(s.Findings) != 3 {
		t.Errorf("got the events %v and the findings %v, want one event and a finding for each unknown key", s.Events, s.Findings)
	}
}

func TestFaultsAreReportedAtTheirLines(t *testing.T) {
	s := loadtest.Snapshot(t, "-- a.yaml --\nname: A\nsummry: A slip.\n"+payload+
		"-- b.yaml --\nname: B\ncontentType: application/json\npayload:\n  type: object\n   properties: {}\n"+
		"-- c.yaml --\nname: C\n"+strings.Replace(payload, "object", "Object", 1))
	var got []string
	for _, finding := range s.Findings {
		got = append(got, finding.File+" "+string(finding.Rule))
		if finding.Line < 2 {
			t.Errorf("%q is reported at line %d", finding.Message, finding.Line)
		}
	}
	if want := []string{"a.yaml structure", "b.yaml syntax", "c.yaml invalid-schema"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range archives {
		f.Add(c.archive)
	}
	f.Fuzz(func(t *testing.T, archive string) {
		files := documenttest.Parse(archive)
		file := files.Open("a.yaml")
		if file == nil || file.Root == nil || !message.Format.Is(file) {
			return
		}
		for _, m := range message.Format.Read(files, file, driver.Settings{})[0].Messages {
			if m.Name == "" || m.Key == "" {
				t.Errorf("incomplete message: %+v", m)
			}
		}
	})
}

func TestMessagesMayStandInAList(t *testing.T) {
	const list = "- {name: GateOpened, payload: {type: object}}\n- {name: GateClosed, payload: {type: object}}\n"
	for _, head := range []string{"", "oneOf:\n", "messages:\n"} {
		if events := loadtest.Snapshot(t, "-- a.yaml --\n"+head+list).Events; len(events) != 2 {
			t.Errorf("below %q, the list gives %d events, want two", head, len(events))
		}
	}
}

func TestAMessageNeedsNoPayload(t *testing.T) {
	const signal = "name: GateOpened\nsummary: It opened.\n"
	for archive, want := range map[string]int{
		"-- a.yaml --\n" + signal + "contentType: text/plain":                     1,
		"-- a.yaml --\n" + signal + "headers: {type: object}":                     1,
		"-- messages/a.yaml --\n" + signal:                                        1,
		"-- a.yaml --\nmessages:\n  Ping: {title: Ping}\n  Tick:\n    " + payload: 2,
		"-- a.yaml --\n" + signal:                                                 0,
		"-- a.yaml --\nname: logo\ncontentType: image/png":                        0,
		"-- messages/en.yaml --\n" + signal + "greeting: Hello":                   0,
		"-- messageTraits/a.yaml --\n" + signal + "contentType: text/plain":       0,
		"-- a.yaml --\nmessages: {Welcome: {summary: Hello}}":                     0,
	} {
		if got := len(loadtest.Snapshot(t, archive).Events); got != want {
			t.Errorf("%s\ngives %d events, want %d", archive, got, want)
		}
	}
}

func TestTheMessagesOfAChannelFileAreOnItsAddress(t *testing.T) {
	events := loadtest.Snapshot(t, "-- a.yaml --\naddress: gates\nmessages:\n  GateOpened:\n    "+payload).Events
	if len(events) != 1 || events[0].Addresses() != "gates" {
		t.Errorf("got %v, want one event on gates", events)
	}
}

func TestAPayloadMayBeNull(t *testing.T) {
	s := loadtest.Snapshot(t, "-- yard/a.yaml --\nname: Wiped\npayload: {type: 'null'}\n")
	if s.Event("yard/wiped") == nil {
		t.Errorf("the message is not among %v", s.Events)
	}
}
