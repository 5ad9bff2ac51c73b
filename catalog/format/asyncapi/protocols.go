package asyncapi

// Only AsyncAPI 3 prescribes what a binding holds. Bindings have versions of
// their own, which may be newer than these, so a strange key is only a warning.

var serverBindingsShape = bindingsShape(
	binding("kafka", "schemaRegistryUrl", "schemaRegistryVendor"),
	binding("mqtt", "cleanSession", "clientId", "keepAlive", "lastWill", "maximumPacketSize", "sessionExpiryInterval"),
)

var channelBindingsShape = bindingsShape(
	binding("amqp", "is", "exchange", "queue"),
	binding("googlepubsub", "labels", "messageRetentionDuration", "messageStoragePolicy", "schemaSettings"),
	binding("kafka", "topic", "partitions", "replicas", "topicConfiguration"),
	binding("ws", "method", "query", "headers"),
)

var operationBindingsShape = bindingsShape(
	binding("amqp", "ack", "bcc", "cc", "deliveryMode", "expiration", "mandatory", "priority", "timestamp", "userId"),
	binding("http", "method", "query"),
	binding("kafka").withSchemas("groupId", "clientId"),
	binding("mqtt", "messageExpiryInterval", "qos", "retain"),
)

var messageBindingsShape = bindingsShape(
	binding("amqp", "contentEncoding", "messageType"),
	binding("googlepubsub", "attributes", "orderingKey", "schema"),
	binding("http", "headers", "statusCode"),
	binding("kafka", "schemaIdLocation", "schemaIdPayloadEncoding", "schemaLookupStrategy").withSchemas("key"),
	binding("mqtt", "contentType", "correlationData", "payloadFormatIndicator", "responseTopic"),
)

type protocol struct {
	name string
	keys keys
}

func binding(name string, settings ...string) protocol {
	p := protocol{name, keys{"bindingVersion": anything}}
	for _, key := range settings {
		p.keys[key] = anything
	}
	return p
}

// withSchemas adds the keys whose value is a schema, and not the setting itself.
func (p protocol) withSchemas(settings ...string) protocol {
	for _, key := range settings {
		p.keys[key] = rule{schema: true}
	}
	return p
}

func bindingsShape(protocols ...protocol) shape {
	all := shape{name: "bindings", open: true, keys: keys{}}
	for _, p := range protocols {
		all.keys[p.name] = one(&shape{name: "this " + p.name + " binding", keys: p.keys, lenient: true, since: firstOf3})
	}
	return all
}
