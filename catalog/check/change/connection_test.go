package change_test

import (
	"strings"
	"testing"

	"eventbook/catalog/check/change"
)

func TestBindings(t *testing.T) {
	for _, test := range []struct{ old, now, want string }{
		{"kafka: {partitions: 3}", "kafka: {partitions: 6}", "meaning promise-changed bindings.kafka.partitions"},
		{"kafka: {replicas: 3}", "kafka: {replicas: 1}", "safe promise-changed bindings.kafka.replicas"},
		{"kafka: {topicConfiguration: {retention.ms: 9000}}", "kafka: {topicConfiguration: {retention.ms: 1000}}", "breaking promise-changed retention.period"},
		{"kafka: {topicConfiguration: {retention.bytes: -1}}", "kafka: {topicConfiguration: {retention.bytes: 5}}", "breaking promise-changed bindings.kafka.topicConfiguration.retention.bytes"},
		{"kafka: {topicConfiguration: {retention.bytes: 5}}", "kafka: {topicConfiguration: {retention.bytes: -1}}", "safe promise-changed bindings.kafka.topicConfiguration.retention.bytes"},
		{"amqp: {queue: {vhost: /}}", "amqp: {queue: {}}", "safe promise-changed bindings.amqp.queue.vhost"},
		{"amqp: {queue: {vhost: /prod}}", "amqp: {queue: {}}", "breaking promise-changed bindings.amqp.queue.vhost"},
		{"amqp: {queue: {}}", "amqp: {queue: {durable: false}}", "safe promise-changed bindings.amqp.queue.durable"},
		{"amqp: {queue: {autoDelete: false}}", "amqp: {queue: {autoDelete: true}}", "breaking promise-changed bindings.amqp.queue.autoDelete"},
		{"jms: {destinationType: queue}", "jms: {destinationType: fifo-queue}", "safe promise-changed bindings.jms.destinationType"},
		{"anypointmq: {destinationType: exchange}", "anypointmq: {destinationType: queue}", "breaking promise-changed bindings.anypointmq.destinationType"},
		{"ibmmq: {topic: {durablePermitted: true}}", "ibmmq: {topic: {durablePermitted: false}}", "breaking promise-changed bindings.ibmmq.topic.durablePermitted"},
		{"googlepubsub: {messageRetentionDuration: 600s}", "googlepubsub: {messageRetentionDuration: 86400s}", "safe promise-changed bindings.googlepubsub.messageRetentionDuration"},
		{"ros2: {qosPolicies: {deadline: 5}}", "ros2: {qosPolicies: {deadline: -1}}", "breaking promise-changed bindings.ros2.qosPolicies.deadline"},
		{"sqs: {queues: [{name: a}, {name: b}]}", "sqs: {queues: [{name: b}, {name: a}]}", ""},
		{"sqs: {queues: [{name: a}, {name: b}]}", "sqs: {queues: [{name: b}]}", "breaking promise-changed bindings.sqs.queues.name"},
		{"solace: {destinations: [{topicSubscriptions: [a]}]}", "solace: {destinations: [{topicSubscriptions: [a, b]}]}", "safe promise-changed bindings.solace.destinations.topicSubscriptions"},
		{"ws: {query: {type: object}}", "ws: {query: {type: object, properties: {page: {}}}}", "safe field-added bindings.ws.query.page"},
		{"ws: {query: {type: object}}", "ws: {query: {type: object, required: [key], properties: {key: {}}}}", "breaking field-added bindings.ws.query.key"},
		{"", "pigeon: {loft: east}", "safe promise-changed bindings.pigeon.loft"},
	} {
		t.Run(test.old+" to "+test.now, func(t *testing.T) {
			with := func(bindings string) string { return edited(t, depot, "#channel", "bindings: {"+bindings+"}") }
			expect(t, changesOf(compare(t, with(test.old), with(test.now))), test.want)
		})
	}
}

func TestServers(t *testing.T) {
	const oauth = "security: [{type: oauth2, scopes: [read], flows: {clientCredentials: {tokenUrl: 'https://example.com/t', availableScopes: {read: Reads}}}}]"
	for _, test := range []struct{ old, now, want string }{
		{"pathname: /v1", "pathname: /v2", "breaking address-changed server.path"},
		{"pathname: '/{v}', variables: {v: {default: a}}", "pathname: '/{v}', variables: {v: {default: b}}", "breaking promise-changed server.path"},
		{"protocolVersion: 0.9.1", "protocolVersion: '1.0'", "breaking promise-changed protocolVersion"},
		{"", "security: [{type: plain}]", "breaking promise-changed security"},
		{"security: [{type: plain}]", "", "safe promise-changed security"},
		{"security: [{type: plain}]", "security: [{type: X509}]", "breaking promise-changed security"},
		{"security: [{type: plain}]", "security: [{type: X509}, {type: plain}]", "safe promise-changed security"},
		{oauth, strings.Replace(oauth, "[read]", "[read, write]", 1), "breaking promise-changed security"},
		{oauth, strings.Replace(oauth, "com/t", "com/u", 1), "breaking promise-changed security"},
		{"bindings: {solace: {msgVpn: a}}", "bindings: {solace: {msgVpn: b}}", "breaking promise-changed bindings.solace.msgVpn"},
	} {
		t.Run(test.old+" to "+test.now, func(t *testing.T) {
			with := func(keys string) string {
				return edited(t, depot, "channels:", "servers:\n  live: {host: example.com, protocol: amqp, "+keys+"}\nchannels:")
			}
			expect(t, changesOf(compare(t, with(test.old), with(test.now))), test.want)
		})
	}
}

func TestParametersThatSwapPlacesChangeTheAddress(t *testing.T) {
	expect(t, changesOf(compare(t, edited(t, depot, "{site}", "{site}.{id}"), edited(t, depot, "{site}", "{id}.{site}"))), "breaking address-changed address")
}

func TestEachChannelKeepsItsOwnPromises(t *testing.T) {
	before := edited(t, depot, "operations:\n", `  second:
    address: depot.second
    x-contract: {delivery: exactly-once}
    messages: {scanned: {$ref: '#/channels/scans/messages/scanned'}}
operations:
  tell: {action: send, channel: {$ref: '#/channels/scans'}}
  too: {action: send, channel: {$ref: '#/channels/second'}}
`)
	expect(t, changesOf(compare(t, before, edited(t, before, "exactly-once", "at-most-once"))), "breaking promise-changed delivery")
}

func TestKeysHaveSchemas(t *testing.T) {
	const avroKey = `{"type": "record", "name": "Key", "fields": [{"name": "no", "type": "string"}]}` + "\n"
	for name, before := range map[string]string{
		"inline": edited(t, depot, "#message", "bindings: {kafka: {key: "+strings.TrimSpace(avroKey)+"}}"),
		"a file": edited(t, depot, "#message", "bindings: {kafka: {key: {$ref: key.avsc}}}") + "-- depot/key.avsc --\n" + avroKey,
		"a subject": "-- scans-key.avsc --\n" + avroKey +
			"-- scans-value.avsc --\n" + `{"type": "record", "name": "ParcelScanned", "fields": [{"name": "grams", "type": "int"}]}` + "\n",
	} {
		t.Run(name, func(t *testing.T) {
			changes := changesOf(compare(t, before, edited(t, before, `"type": "string"`, `"type": "long"`)))
			expect(t, changes, "breaking type-changed bindings.kafka.key.no")
			if !strings.HasSuffix(changes[0].Event, "parcel-scanned") {
				t.Errorf("the change belongs to %q", changes[0].Event)
			}
			grown := edited(t, before, `"fields": [`, `"fields": [{"name": "site", "type": "string", "default": ""}, `)
			expect(t, changesOf(compare(t, before, grown)), "breaking field-added bindings.kafka.key.site")
		})
	}
}

// command is the depot's message as a command that the depot receives.
func command(t testing.TB) string {
	return edited(t, depot, "action: send", "action: receive", "#message", "x-eventcatalog-message-type: command", "site: {type: string}", "site: {enum: [a, b]}")
}

func TestACommandIsJudgedFromItsSendersSide(t *testing.T) {
	for _, test := range []struct{ old, now, want string }{
		{"[id, site]\n          properties:", "[id, site, note]\n          properties:\n            note: {}", "breaking field-added note"},
		{weight, weight + "\n            note: {}", "safe field-added note"},
		{"[id, site]", "[id]", "safe presence-changed site"},
		{"[id, site]", "[id, site, weight]", "breaking presence-changed weight"},
		{"[a, b]", "[a]", "breaking values-removed site"},
		{"[a, b]", "[a, b, c]", "safe values-added site"},
		{"{type: integer}", "{type: number}", "safe type-changed weight"},
		{"{type: integer}", "{type: string}", "breaking type-changed weight"},
		{"{type: integer}", "{type: integer, maximum: 9}", "breaking constraints-changed weight"},
		{"{type: integer}", "{type: [integer, 'null']}", "safe null-changed weight"},
		{weight, "", "meaning field-removed weight"},
	} {
		t.Run(test.now, func(t *testing.T) {
			expect(t, changesOf(compare(t, command(t), edited(t, command(t), test.old, test.now))), test.want)
		})
	}
}

func TestACommandBelongsToItsReceiver(t *testing.T) {
	sender := strings.Replace(subscriber("gate", "", own("required: [id, site], properties: {id: {type: string}, site: {enum: [a]}}")), "receive", "send", 1)
	before := command(t) + sender

	changes := changesOf(compare(t, before, edited(t, before, "[a, b]", "[b]")))
	expect(t, changes, "breaking values-removed site")
	if hits := changes[0].Subscribers; len(hits) != 1 || hits[0].Service != "gate" || hits[0].Why != change.Sends {
		t.Errorf("the receiver's change hits %+v, want the sender", hits)
	}
	if report := compare(t, before, edited(t, before, "enum: [a]", "enum: [b]")); report.Failed() || report.Counts.Total() == 0 {
		t.Errorf("a sender's copy that still fits gives\n%s", messagesOf(report))
	}
	expect(t, changesOf(compare(t, before, edited(t, before, "enum: [a]", "enum: [z]"))), "breaking incompatible site")
	if !compare(t, before, sender).Failed() {
		t.Error("a command may lose its receiver")
	}
	if report := compare(t, before, command(t)); report.Failed() {
		t.Errorf("a command that loses a sender gives\n%s", messagesOf(report))
	}
}

func TestARequestThatIsAnsweredIsAQuery(t *testing.T) {
	before := edited(t, depot, "action: send", "action: receive, reply: {address: {location: '$message.header#/replyTo'}}")
	expect(t, changesOf(compare(t, before, edited(t, before, "[id, site]", "[id, site, weight]"))), "breaking presence-changed weight")
}

func TestAChannelWithoutServersKeepsItsProtocol(t *testing.T) {
	const files = `-- events/Sent/index.md --
---
{id: Sent, version: 1.0.0, channels: [{id: out}]}
---
-- channels/out/index.md --
---
{id: out, version: 1.0.0, address: out, protocols: [kafka]}
---
`
	expect(t, changesOf(compare(t, files, edited(t, files, "[kafka]", "[mqtt]"))), "breaking promise-changed protocol; safe unclassified protocols[0]")
}

func TestAWebhookKeepsProvingItsSender(t *testing.T) {
	const file = `-- openapi.yaml --
openapi: 3.1.0
info: {title: Hooks, version: 1.0.0}
webhooks: {paid: {post: {security: [{key: []}], requestBody: {content: {application/json: {schema: {type: object}}}}}}}
components: {securitySchemes: {key: {type: apiKey, in: header, name: X-Key}}}
`
	expect(t, changesOf(compare(t, file, edited(t, file, "[{key: []}]", "[]"))), "breaking promise-changed security; safe unclassified webhooks.paid.post.security[0]")
}
