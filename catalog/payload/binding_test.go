package payload_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/payload"
	"eventbook/catalog/payload/example"
	"eventbook/catalog/payload/fixture"
)

func binaryEventOn(t *testing.T, protocol string) *catalog.Event {
	return loadtest.Snapshot(t, fmt.Sprintf(`-- asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Ferries, version: 1.0.0}
servers: {main: {host: ferries.example, protocol: %s}}
channels:
  trips:
    address: trips
    messages:
      TripLeft:
        x-contract: {envelope: {format: cloudevents, mode: binary, type: trip.left, source: /north%%20quay}}
        payload: {type: object}
operations:
  send: {action: send, channel: {$ref: '#/channels/trips'}}
`, protocol)).Events[0]
}

func TestAttributeHeadersFollowTheProtocol(t *testing.T) {
	const plain, encoded = "/north%20quay", "%2Fnorth%2520quay"
	for _, test := range []struct{ protocol, prefix, source, want string }{
		{"kafka-secure", "ce_", plain, ""},
		{"kafka", "ce_", encoded, "headers.ce_source"},
		{"https", "ce-", encoded, ""},
		{"https", "Ce-", `\"` + encoded + `\"`, ""},
		{"https", "ce-", "%ff", "headers.ce-source"},
		{"https", "ce_", plain, "headers.ce_specversion headers.ce_id headers.ce_type headers.ce_source"},
		{"amqp1", "cloudEvents:", plain, ""},
		{"mqtt", "", plain, ""},
		{"ws", "ce-", plain, ""},
	} {
		checker, err := payload.New(binaryEventOn(t, test.protocol))
		if err != nil {
			t.Fatal(err)
		}
		message := fmt.Sprintf(`{"headers":{"%[1]sspecversion":"1.0","%[1]sid":"1","%[1]stype":"trip.left","%[1]ssource":"%[2]s"},"payload":{}}`, test.prefix, test.source)
		var paths []string
		for _, violation := range checker.Check(catalog.JSON(message)).Violations {
			paths = append(paths, violation.Path)
		}
		if got := strings.Join(paths, " "); got != test.want {
			t.Errorf("%s on %s: got %q, want %q", message, test.protocol, got, test.want)
		}
	}
}

func TestFixturesNameAndEncodeHeadersAsTheProtocolDoes(t *testing.T) {
	for protocol, want := range map[string]string{
		"kafka": `"ce_source":"/north%20quay"`, "https": `"ce-source":"/north%2520quay"`,
		"amqp": `"cloudEvents_source":"/north%20quay"`, "mqtt": `"source":"/north%20quay"`,
	} {
		event := binaryEventOn(t, protocol)
		pack, err := fixture.Build(event, example.Of(event), nil)
		if err != nil {
			t.Fatal(err)
		}
		message := pack.Fixtures[0].Messages[0]
		if !strings.Contains(strings.Join(strings.Fields(string(message.Content)), ""), want) {
			t.Errorf("on %s the message is %s, want it to hold %s", protocol, message.Content, want)
		}
		if !message.Valid {
			t.Errorf("on %s the message is not valid: %s", protocol, message.Content)
		}
	}
}
