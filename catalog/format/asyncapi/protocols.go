package asyncapi

// Only AsyncAPI 3 prescribes what a binding holds. Bindings have versions of
// their own, which may be newer than these, so a strange key is only a warning.

var serverBindingsSpec = bindingsSpec(
	binding("kafka", "schemaRegistryUrl", "schemaRegistryVendor"),
	binding("mqtt", "cleanSession", "clientId", "keepAlive", "lastWill", "maximumPacketSize", "sessionExpiryInterval"),
)

var channelBindingsSpec = bindingsSpec(
	binding("amqp", "is", "exchange", "queue"),
	binding("googlepubsub", "labels", "messageRetentionDuration", "messageStoragePolicy", "schemaSettings"),
	binding("kafka", "topic", "partitions", "replicas", "topicConfiguration"),
	binding("ws", "method", "query", "headers"),
)

var operationBindingsSpec = bindingsSpec(
	binding("amqp", "ack", "bcc", "cc", "deliveryMode", "expiration", "mandatory", "priority", "timestamp", "userId"),
	binding("http", "method", "query"),
	binding("kafka").withSchemas("groupId", "clientId"),
	binding("mqtt", "messageExpiryInterval", "qos", "retain"),
)

var messageBindingsSpec = bindingsSpec(
	binding("amqp", "contentEncoding", "messageType"),
	binding("googlepubsub", "attributes", "orderingKey", "schema"),
	binding("http", "headers", "statusCode"),
	binding("kafka", "schemaIdLocation", "schemaIdPayloadEncoding", "schemaLookupStrategy").withSchemas("key"),
	binding("mqtt", "contentType", "correlationData", "payloadFormatIndicator", "responseTopic"),
)

type protocol struct {
	name string
	keys keySpecs
}

func binding(name string, settings ...string) protocol {
	p := protocol{name, keySpecs{"bindingVersion": anyValue}}
	for _, key := range settings {
		p.keys[key] = anyValue
	}
	return p
}

// withSchemas adds the keys whose value is a schema, and not the setting itself.
func (p protocol) withSchemas(settings ...string) protocol {
	for _, key := range settings {
		p.keys[key] = keySpec{schema: true}
	}
	return p
}

func bindingsSpec(protocols ...protocol) objectSpec {
	all := objectSpec{name: "bindings", open: true, keys: keySpecs{}}
	for _, p := range protocols {
		all.keys[p.name] = objectOf(&objectSpec{name: "this " + p.name + " binding", keys: p.keys, lenient: true, since: firstOf3})
	}
	return all
}
