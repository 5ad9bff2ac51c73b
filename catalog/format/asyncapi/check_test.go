package asyncapi_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog/document"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/format/asyncapi"
)

const (
	channel3 = "channels: {a: {address: a, messages: {M: {}}}}\n"
	toA      = "channel: {$ref: '#/channels/a'}"
)

// Each document has one fault, and shows as many uses as are given.
var faults = []struct {
	text, want string
	shown      int
}{
	{"asyncapi: 1.2.0\ntopics: {}", "1 error unsupported-format: This document is AsyncAPI 1.2.0", 0},
	{"asyncapi: 3.4.0\ninfo: {title: a, version: b}\n" + channel3, "1 warning structure: AsyncAPI 3.4.0 is not a version", 1},
	{"asyncapi: 3.0.0\n" + channel3, "1 error structure: The document has no info", 1},
	{"asyncapi: 3.0.0\ninfo: {title: a}\n" + channel3, "2 error structure: info has no version", 1},
	{"asyncapi: 3.0.0\ninfo: {title: a, version: 1.10}", "2 warning structure: version must be text", 0},
	{"asyncapi: '3.0'\ninfo: {title: a, version: b}", "1 warning structure: asyncapi must be a whole version, such as 3.0.0", 0},
	{"asyncapi: 3.0.0\ninfo: {title: a, version: b, contact: {email: ask us}}", "2 warning structure: email must be an email address", 0},
	{"asyncapi: 3.0.0\ninfo: {title: a, version: b, license: {name: MIT, url: LICENSE}}", "2 warning structure: url must be a whole URL", 0},
	{head3 + "channels: {a: {address: a, parameters: {site: {}}}}", "3 warning structure: The address holds no {site}, although that is listed under parameters", 0},
	{head3 + "channels: {a: {bindings: {kafak: {}}}}", `3 warning structure: AsyncAPI has no key "kafak" on bindings. Did you mean kafka?`, 0},
	{head3 + "channels: {a: {bindings: {kafka: {partitions: 0}}}}", "3 warning structure: partitions must be a whole number from 1 up", 0},
	{head3 + "channels: {a: {bindings: {kafka: {bindingVersion: latest}}}}", "3 warning structure: bindingVersion must be 0.3.0, 0.4.0 or 0.5.0", 0},
	{head3 + "channels: {a: {bindings: {kafka: {topicConfiguration: {cleanup.policy: delete}}}}}", "3 warning structure: cleanup.policy must be a list of compact or delete", 0},
	{head3 + "channels: {a: {bindings: {amqp: {exchange: orders}}}}", "3 warning structure: This group of settings must be a mapping", 0},
	{head3 + "channels: {a: {bindings: {pulsar: {namespace: a}}}}", "3 warning structure: This pulsar binding has no persistence", 0},
	{head3 + "components: {operationBindings: {b: {mqtt: {qos: '1'}}}}", "3 warning structure: qos must be the number 0, 1 or 2", 0},
	{head3 + "components: {correlationIds: {c: {location: header.id}}}", "3 warning structure: location must be a place in a message", 0},
	{head3 + "components: {securitySchemes: {s: {type: magic}}}", "3 warning structure: type must be X509, apiKey", 0},
	{head3 + "servers: {s: {host: h, protocol: ws, security: [{type: httpApiKey, in: header}]}}", "3 warning structure: A security scheme of this type has no name", 0},
	{head3 + "components: {securitySchemes: {s: {type: oauth2, flows: {password: {availableScopes: {}}}}}}", "3 warning structure: This flow has no tokenUrl", 0},
	{"asyncapi: 2.6.0\ninfo: {title: a, version: b}\nchannels: {a: {publish: {message: {headers: {type: array}}}}}", "3 warning structure: In AsyncAPI 2, the type of headers must be object", 1},
	{head3 + "components: {parameters: {p: {enum: [a, 2]}}}", "3 warning structure: enum must be a list in which each item is text", 0},
	{"asyncapi: 2.6.0\ninfo: {title: a, version: b}\nchannels: {'a.{p}': {parameters: {p: {schema: {enum: a}}}}}", "3 warning invalid-schema", 0},
	{head3 + "tags: []", "3 error structure: The key tags on the document belongs to AsyncAPI 2", 0},
	{head3 + "servers: {s: {url: h, protocol: ws}}", "3 error structure: The key url on a server belongs to AsyncAPI 2", 0},
	{head3 + "channels: {a: {subscribe: {message: {}}}}", "3 error structure: The key subscribe on a channel", 1},
	{head3 + "channels: {a: {messages: [{name: M}]}}", "3 error structure: messages must be a mapping, not a list", 1},
	{head3 + "channels: {a: {messages: {M: {messageId: x}}}}", "3 error structure: The key messageId on a message", 1},
	{head3 + "channels: {a: {messages: {M: {paylod: {}}}}}", `3 error structure: AsyncAPI has no key "paylod" on a message. Did you mean payload?`, 1},
	{head3 + "channels: {a: {address: 'a.{id}'}}", "3 warning structure: The address holds {id}", 0},
	{head3 + channel3 + "operations: {o: {" + toA + "}}", "4 error structure: An operation has no action", 1},
	{head3 + channel3 + "operations: {o: {action: publish, " + toA + "}}", `4 error structure: action is "publish"`, 1},
	{head3 + channel3 + "operations: {o: {action: send, channel: a}}", "4 error structure: channel must be a reference", 1},
	{head3 + channel3 + "operations: {o: {action: send, channel: {$ref: '#/channels/b'}}}", "4 error broken-reference", 1},
	{head3 + channel3 + "operations: {o: {action: send, " + toA + ", messages: [{$ref: '#/components/messages/N'}]}}\ncomponents: {messages: {N: {}}}",
		`4 error structure: The message "#/components/messages/N" is not one of the messages of the channel "a"`, 2},
	{head3 + channel3 + "operations: {o: {action: send, " + toA + ", x-contract: {owner: a}}}", "4 warning ignored-key: x-contract has no effect", 1},
	{head3 + "x-contract: {owner: a}", "3 warning ignored-key: x-contract has no effect on the document", 0},
	{head3 + "channels: {a: {messages: {M: {$ref: 'https://example.com/m.yaml'}}}}\noperations: {o: {action: send, " + toA +
		", messages: [{$ref: '#/channels/a/messages/M'}]}}", "3 warning remote-reference", 1},
	{head3 + "channels: {a: {messages: {M: {$ref: '#/channels/a/messages/M'}}}}", "3 error broken-reference", 1},
	{head3 + "channels: {a: {messages: {M: {$ref: m.yaml, summary: x}}}}\n-- m.yaml --\nname: M", "3 warning ignored-key: summary stands beside a $ref", 1},
	{head3 + "channels: {a: {}}\ncomponents: {messages: {M: {}}}", "4 warning structure: No channel lists any of these messages", 1},
	{head3 + "components: {messages: {M: {payload: {schemaFormat: application/raml+yaml, schema: x}}}}", "3 warning unsupported-format", 1},
	{head3 + "components: {messages: {M: {payload: {schemaFormat: application/schema+json, schema: {schemaFormat: application/schema+json, schema: {}}}}}}",
		"3 warning structure: This schema is wrapped in schemaFormat and schema twice", 1},
	{head3 + "components: {schemas: {Spare: {$ref: gone.json}}}", "3 error broken-reference", 0},
	{head3 + "channels: {a: {bindings: {amqp: {queue: {$ref: '#/channels/a/bindings/amqp'}}}}}", "3 warning limit", 0},
	{head2 + "channels: {a: {description: {$ref: a.md}}}\n-- a.md --\nText.", "3 warning structure: AsyncAPI allows no $ref in description", 0},
	{head2 + "channels: {a: {publish: {message: {anyOf: [{name: A}, {name: B}]}}}}", "3 error structure: An operation with several messages", 2},
	{head2 + "channels: {'a.{id}': {parameters: {id: {}, spare: {}}}}", "3 warning structure: The address holds no {spare}", 0},
	{head2 + "channels: {a?b=1: {}}", "3 warning structure: AsyncAPI allows neither ? nor #", 0},
	{head2 + "channels: {}\ntags: [{name: a}, {name: a}]", "4 warning structure: These tags hold one name twice", 0},
	{head2, "1 warning structure: The document has no channels", 0},
	{head3 + "components: {messageTraits: {t: {examples: [{first: {payload: 1}}]}}}", "3 warning structure: This example stands under its name", 0},
	{head3 + "components: {schemas: {S: {discriminator: {propertyName: kind}}}}", "3 warning invalid-schema: In AsyncAPI, discriminator", 0},
	{head2 + "channels: {a: {servers: [gone]}}", `3 error structure: There is no server named "gone"`, 0},
	{head2 + "channels:\n  a: {publish: {operationId: x, message: {oneOf: []}}}\n  b: {publish: {operationId: x, message: {oneOf: []}}}", `5 error structure: The operationId "x" is already used at api.yaml:4`, 0},
	{head2 + "channels: {a: {messages: {M: {}}}}", "3 error structure: The key messages on a channel belongs to AsyncAPI 3.0 and later", 1},
}

func TestOneFaultIsOneFinding(t *testing.T) {
	for _, fault := range faults {
		part := read(fault.text)
		var got []string
		for _, f := range findings(part) {
			got = append(got, fmt.Sprintf("%d %s %s: %s", f.Line, f.Severity, f.Rule, f.Message))
		}
		if len(got) != 1 || !strings.HasPrefix(got[0], fault.want) || len(part.Uses) != fault.shown {
			t.Errorf("%s\ngot  %q and %d uses\nwant %q and %d", fault.text, got, len(part.Uses), fault.want, fault.shown)
		}
	}
}

func TestFindingsStayWithWhatTheyConcern(t *testing.T) {
	part := read(head3 + `components:
  messageTraits: {shared: {colour: x}}
  messages:
    Bad: {titel: x, traits: [{$ref: '#/components/messageTraits/shared'}]}
    Good: {traits: [{$ref: '#/components/messageTraits/shared'}]}`)
	equal(t, "findings of the part and of each message",
		[]int{len(part.Findings), len(part.Uses[0].Message.Findings), len(part.Uses[1].Message.Findings)}, []int{1, 1, 0})
}

// Fuzzing mostly breaks the YAML. This puts every wrong kind of value in every place.
func TestReadSurvivesAnyValueAtAnyKey(t *testing.T) {
	const wrong = "\n-- wrong.yaml --\n[null, 1, text, [], [null], [[1]], {}, {a: null}, {$ref: gone.yaml}, {$ref: api.yaml}, {$ref: '#/10'}, [{$ref: '#/11'}]]"
	for _, text := range []string{manyEvents(1), traitsDocument("2.6.0"), connections2, connections3, lifecycles, examples} {
		files := documenttest.Parse("-- api.yaml --\n" + text + wrong)
		api := files.Open("api.yaml")
		for queue := []*document.Node{api.Root}; len(queue) > 0; queue = queue[1:] {
			for i := range queue[0].Items {
				n := &queue[0].Items[i]
				original := *n
				for value := range files.Open("wrong.yaml").Root.Elements() {
					*n = *value
					n.Key = original.Key
					checkWhole(t, asyncapi.Read(files, api, asyncapi.Options{}))
				}
				*n, queue = original, append(queue, n)
			}
		}
	}
}
