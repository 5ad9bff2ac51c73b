package asyncapi_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

// fastStream returns a document with one channel, as FastStream writes it for RabbitMQ.
func fastStream(title, channel, operation string) string {
	return fmt.Sprintf(`-- %[1]s.yaml --
asyncapi: 2.6.0
info: {title: %[1]s, version: 1.0.0}
channels:
  '%[2]s':
    bindings: {amqp: {is: routingKey}}
    %[3]s: {message: {$ref: '#/components/messages/%[2]s:Message'}}
components:
  messages:
    '%[2]s:Message': {title: '%[2]s:Message', payload: {$ref: '#/components/schemas/Tide'}}
  schemas:
    Tide: {title: Tide, type: object, properties: {height: {type: number}}}
`, title, channel, operation)
}

func TestFastStreamOfAnyRelease(t *testing.T) {
	for _, keys := range [][2]string{{"publish", "subscribe"}, {"subscribe", "publish"}} {
		s := loadtest.Snapshot(t, fastStream("Gauge", "tides:_:Publisher", keys[0])+fastStream("Pilot", "tides:_:OnTide", keys[1]))
		if len(s.Events) != 1 {
			t.Fatalf("with %v, got %d events", keys, len(s.Events))
		}
		if e := s.Events[0]; e.Title() != "Tide" || e.Service.ID != "gauge" || len(e.Publishers) != 1 || len(e.Subscribers) != 1 {
			t.Errorf("with %v, got %s of %s, sent by %v to %v", keys, e.Title(), e.Service.ID, e.Publishers, e.Subscribers)
		}
	}
}

func TestAColonAloneIsNotFastStream(t *testing.T) {
	part := readClean(t, head2+"channels: {'tides:Publisher': {publish: {message: {name: Tide}}}}")
	if diff := cmp.Diff([]string{"receive Tide tides:Publisher"}, uses(part)); diff != "" {
		t.Error(diff)
	}
}

func TestNamelessAlternativesAreToldApart(t *testing.T) {
	part := readClean(t, head2+`channels:
  /:
    subscribe:
      message:
        oneOf:
          - payload: {title: Pulse, type: object}
          - payload: {type: object, properties: {kind: {const: berth}}}
          - payload: {type: string}`)
	var captions []string
	for _, use := range part.Uses {
		captions = append(captions, use.Message.Name+" "+use.Message.Caption)
	}
	if diff := cmp.Diff([]string{"/ Pulse", "/ berth", "/ "}, captions); diff != "" {
		t.Error(diff)
	}
}

func TestASchemaInPlaceOfItsMessage(t *testing.T) {
	part := read(head2 + `channels: {tides: {subscribe: {message: {$ref: '#/components/schemas/Tide'}}}}
components: {schemas: {Tide: {type: object, required: [height], properties: {height: {type: number}}}}}`)
	if found := findings(part); len(found) != 1 || found[0].Line != 4 || fields(part.Uses[0].Message.Payload) != "height!" {
		t.Errorf("got %v", found)
	}
}

func TestADeprecatedPayloadDeprecatesItsMessage(t *testing.T) {
	part := readClean(t, head3+`channels:
  tides:
    messages:
      Old: {payload: {$ref: '#/components/schemas/Old'}}
      Kept: {payload: {$ref: '#/components/schemas/Old'}, x-contract: {status: active}}
components: {schemas: {Old: {type: object, deprecated: true}}}`)
	if old, kept := part.Uses[0].Message.Contract.Status.Get(), part.Uses[1].Message.Contract.Status.Get(); old != catalog.Deprecated || kept != catalog.Active {
		t.Errorf("got %s and %s", old, kept)
	}
}

func TestASummaryThatContradictsTheDirection(t *testing.T) {
	found := findings(read(head2 + `channels:
  a: {subscribe: {summary: Publishes tides, message: {name: A}}}
  b: {publish: {summary: Publishes winds, message: {name: B}}}
  c: {subscribe: {summary: Consumes swells, message: {name: C}}}`))
	if len(found) != 1 || found[0].Line != 5 || found[0].Severity != catalog.Info || !strings.Contains(found[0].Fix, "publishMeansSend") {
		t.Errorf("got %v", found)
	}
}
