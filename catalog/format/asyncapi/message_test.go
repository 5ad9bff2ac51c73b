package asyncapi_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"eventbook/catalog"
)

func traitsDocument(version string) string {
	return "asyncapi: " + version + `
info: {title: Yard, version: 1.0.0}
channels: {}
components:
  schemas:
    Own: {type: object, required: [gate], properties: {gate: {type: string}}}
  messageTraits:
    first:
      summary: first
      description: first
      headers: {required: [trace], properties: {trace: {type: string}}}
      x-contract: {owner: first, ordering: {key: gate}}
  messages:
    Opened:
      summary: own
      headers: {$ref: '#/components/schemas/Own'}
      x-contract: {owner: own, ordering: {note: per gate}}
      traits: [{$ref: '#/components/messageTraits/first'}, {description: second}]
`
}

func TestTraits(t *testing.T) {
	for version, want := range map[string][]string{
		"2.6.0": {"first", "second", "gate trace!", "first", "gate", "per gate"},
		"3.0.0": {"own", "second", "trace gate!", "own", "gate", "per gate"},
	} {
		m := readClean(t, traitsDocument(version)).Uses[0].Message
		c := m.Contract
		equal(t, version, []string{m.Summary, m.Description, fields(m.Headers), c.Owner.Get().Team, c.Ordering.Key.Get(), c.Ordering.Note.Get()}, want)
	}
}

func TestTraitPrecedence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		states := rapid.SliceOfN(rapid.Bool(), 1, 5).Draw(t, "which layers state a summary")
		head := rapid.SampledFrom([]string{head2, head3}).Draw(t, "version")
		layers, stated := make([]string, len(states)), []string{}
		for i, has := range states {
			if layers[i] = "title: t"; has {
				layers[i], stated = fmt.Sprint("summary: s", i), append(stated, fmt.Sprint("s", i))
			}
		}
		want := append([]string{""}, stated...)[len(stated)]
		if head == head3 && states[0] {
			want = "s0"
		}
		text := fmt.Sprintf("%scomponents: {messages: {M: {%s, traits: [{%s}]}}}", head, layers[0], strings.Join(layers[1:], "}, {"))
		if got := read(text).Uses[0].Message.Summary; got != want {
			t.Fatalf("summary %q, want %q, in %s", got, want, text)
		}
	})
}

func TestMergingRecursiveHeadersEnds(t *testing.T) {
	m := readClean(t, head3+`components:
  schemas:
    A: {properties: {a: {type: string}, next: {$ref: '#/components/schemas/A'}}}
    B: {properties: {b: {type: string}, next: {$ref: '#/components/schemas/B'}}}
  messages:
    M: {headers: {$ref: '#/components/schemas/A'}, traits: [{headers: {$ref: '#/components/schemas/B'}}]}`).Uses[0].Message
	equal(t, "headers", fields(m.Headers), "b next a")
}

func TestPayloadFormats(t *testing.T) {
	const files = `
-- gate.avsc --
{"type": "record", "name": "Gate", "fields": [{"name": "id", "type": "string"}]}
-- gate.proto --
syntax = "proto3";
message Gate { string id = 1; }`
	for _, test := range []struct {
		head, message string
		want          catalog.Format
	}{
		{head3, "payload: {properties: {id: {type: string}}}", catalog.JSONSchema},
		{head3, "payload: {schema: {properties: {id: {type: string}}}}", catalog.JSONSchema},
		{head3, "payload: {schemaFormat: 'application/vnd.apache.avro;version=1.9.0', schema: {$ref: 'gate.avsc#/Gate'}}", catalog.Avro},
		{head3, "payload: {$ref: gate.proto}", catalog.Protobuf},
		{head2, "payload: {$ref: gate.avsc}", catalog.Avro},
		{head2, "payload: {type: record, name: G, fields: [{name: id, type: string}]}", catalog.Avro},
		{head2, "traits: [{schemaFormat: application/vnd.google.protobuf}], payload: 'message G { optional string id = 1; }'", catalog.Protobuf},
	} {
		payload := readClean(t, test.head+"channels: {}\ncomponents: {messages: {M: {"+test.message+"}}}"+files).Uses[0].Message.Payload
		equal(t, test.message, string(payload.Format())+" "+payload.Root().Fields[0].Name, string(test.want)+" id")
	}
}

const examples = head2 + `components:
  messages:
    M:
      payload: {properties: {gate: {type: integer}}}
      examples:
        - {name: plain, summary: First., payload: {gate: 9007199254740993}, headers: {trace: a}}
        - {payload: '{"gate": 2}'}
        - third: {payload: {$ref: three.json}}
        - {gate: 4}
        - {unrelated: 5}
    Text:
      payload: {type: string}
      examples: [{payload: '{"kept": "as text"}'}]
-- three.json --
{"gate": 3}`

func TestExamples(t *testing.T) {
	var got []string
	for _, use := range read(examples).Uses {
		for _, e := range use.Message.Examples {
			got = append(got, fmt.Sprintf("%s|%s|%s", e.Name, e.Payload, e.Headers))
		}
	}
	equal(t, "examples", got, []string{
		`plain|{"gate":9007199254740993}|{"trace":"a"}`, `|{"gate":2}|`, `third|{"gate":3}|`, `|{"gate":4}|`, `|"{\"kept\": \"as text\"}"|`,
	})
}

const lifecycles = head3 + `components:
  messages:
    Plain: {deprecated: true, x-contract: {version: 1.10}}
    Catalog:
      x-eventcatalog-message-type: command
      x-eventcatalog-message-version: 2.0.0
      x-eventcatalog-deprecated-date: 2027-03-01
      x-eventcatalog-deprecated-message: Use the next one.
    Draft: {x-eventcatalog-draft: true, x-eventcatalog-deprecated-message: Not yet.}
    Sap:
      x-sap-event-version: 1.2.0
      x-sap-stateInfo: {state: DEPRECATED, deprecationDate: 2027-01-01, decommissionedDate: 2028-01-01}
    Solace: {x-ep-event-version: 0.3.0, x-ep-event-state-name: RETIRED, x-contract: {status: active}}`

func TestVendorExtensions(t *testing.T) {
	var got []string
	for _, use := range readClean(t, lifecycles).Uses {
		c := use.Message.Contract
		d := c.Deprecation
		got = append(got, fmt.Sprintf("%s|%s|%s (%s)|%s|%s|%s", use.Message.Kind, c.Version.Get(), c.Status.Get(), from(c.Status), d.Since.Get(), d.Sunset.Get(), d.Note.Get()))
	}
	equal(t, "contracts", got, []string{
		"event|1.10|deprecated (deprecated)|||",
		"command|2.0.0| ()|2027-03-01||Use the next one.",
		"event||draft (x-eventcatalog-draft)|||",
		"event|1.2.0|deprecated (x-sap-stateInfo)|2027-01-01|2028-01-01|",
		"event|0.3.0|active ()|||",
	})
}

func from[T any](fact *catalog.Fact[T]) string {
	if fact == nil {
		return ""
	}
	return fact.From
}

const connections3 = `asyncapi: 3.1.0
info: {title: Yard, version: 1.0.0, contact: {name: Gates, email: gates@example.com}}
defaultContentType: application/json
servers:
  live:
    host: '{region}.example.com:9092'
    pathname: /yard
    protocol: kafka
    variables: {region: {default: eu, enum: [eu, us]}}
    security: [{$ref: '#/components/securitySchemes/key'}]
  test: {host: localhost, protocol: kafka}
channels:
  gates:
    address: gates.{gate}
    servers: [{$ref: '#/servers/live'}]
    parameters: {gate: {description: The gate., enum: [north]}}
    tags: [{name: yard}]
    bindings: {kafka: {partitions: 3, topicConfiguration: {retention.ms: 7200000, cleanup.policy: [delete, compact]}}}
    x-contract: {retention: 1h}
    messages:
      Opened:
        tags: [{name: gate}, {name: yard}]
        correlationId: {location: '$message.header#/trace'}
        bindings: {kafka: {key: {type: string, format: uuid, description: The gate.}, bindingVersion: 0.5.0}}
operations:
  watch:
    action: receive
    channel: {$ref: '#/channels/gates'}
    x-contract: {purpose: Count trucks.}
    traits: [{x-contract: {uses: [gate]}, bindings: {kafka: {groupId: {type: string, enum: [counter]}}}}]
components:
  securitySchemes: {key: {type: apiKey, in: user}}
`

const connections2 = `asyncapi: 2.6.0
info: {title: Yard, version: 1.0.0, contact: {name: Gates, email: gates@example.com}}
defaultContentType: application/json
servers:
  live:
    url: 'kafka://{region}.example.com:9092/yard'
    protocol: kafka
    variables: {region: {default: eu, enum: [eu, us]}}
    security: [{key: []}]
  test: {url: localhost, protocol: kafka}
channels:
  gates.{gate}:
    servers: [live]
    parameters: {gate: {description: The gate., schema: {type: string, enum: [north]}}}
    bindings: {kafka: {partitions: 3, topicConfiguration: {retention.ms: 7200000, cleanup.policy: [delete, compact]}}}
    x-contract: {retention: 1h}
    publish:
      operationId: watch
      tags: [{name: yard}]
      x-contract: {purpose: Count trucks.}
      traits: [{x-contract: {uses: [gate]}, bindings: {kafka: {groupId: counter}}}]
      message:
        tags: [{name: gate}]
        correlationId: {location: '$message.header#/trace'}
        bindings: {kafka: {key: {type: string, format: uuid, description: The gate.}}}
components:
  securitySchemes: {key: {type: apiKey, in: user}}
`

func TestBothVersionsDescribeOneConnection(t *testing.T) {
	for _, text := range []string{connections2, connections3} {
		part := readClean(t, text)
		app, use := part.Application, part.Uses[0]
		route, m := use.Route, use.Message
		equal(t, "owner", app.Contract.Owner.Value.Email+" "+app.Contract.Owner.From, "gates@example.com info.contact")
		equal(t, "servers", route.Servers, app.Servers[:1])
		equal(t, "host", route.Servers[0].Host, "{region}.example.com:9092/yard")
		equal(t, "variables", route.Servers[0].Variables, []catalog.Parameter{{Name: "region", Default: "eu", Values: []string{"eu", "us"}}})
		equal(t, "security", route.Servers[0].Security, []catalog.Security{{Name: "key", Type: "apiKey", Settings: []catalog.Setting{{Key: "in", Value: "user"}}}})
		equal(t, "parameters", route.Parameters, []catalog.Parameter{{Name: "gate", Description: "The gate.", Values: []string{"north"}}})
		equal(t, "setting", catalog.BindingValue(route.Bindings, "kafka", "topicConfiguration.retention.ms"), "7200000")
		equal(t, "periods", []time.Duration{route.BindingRetention.Period.Value, route.Contract.Retention.Period.Value}, []time.Duration{2 * time.Hour, time.Hour})
		equal(t, "cleanup", route.Contract.Retention.Cleanup.Value, "compact,delete")
		equal(t, "key", m.Bindings[0].Settings, []catalog.Setting{{Key: "key", Value: "string (uuid): The gate."}})
		equal(t, "key's schema", m.Bindings[0].Sources["key"].Schema.Root().Format, "uuid")
		equal(t, "message", slices.Concat(m.Tags, []string{m.ContentType, m.Correlation.Location}), []string{"gate", "yard", "application/json", "$message.header#/trace"})
		c := use.Consumer
		equal(t, "consumer", []string{use.Operation, c.Purpose.Get(), c.Uses[0].Value, c.ConsumerGroup.Get()}, []string{"watch", "Count trucks.", "gate", "counter"})
	}
}

func TestATraitDoesNotRenameAMessage(t *testing.T) {
	m := read(head2 + "components: {messages: {M: {name: Docked, traits: [{name: common-headers}]}}}").Uses[0].Message
	if m.Name != "Docked" || m.FormerName != "common-headers" || len(m.Findings) != 1 {
		t.Errorf("got %s, formerly %s, with %v", m.Name, m.FormerName, m.Findings)
	}
}
