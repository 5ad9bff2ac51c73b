package asyncapi

// Only AsyncAPI 3 prescribes what a binding holds. Bindings have versions of
// their own, which may be newer than these, so anything strange is only a warning.

var (
	kafkaVersions  = oneOf("0.3.0", "0.4.0", "0.5.0")
	solaceVersions = oneOf("0.2.0", "0.3.0", "0.4.0")
	httpVersions   = oneOf("0.2.0", "0.3.0")
	qualities      = oneOf("0", "1", "2").asNumber()
	schemaValue    = keySpec{schema: true}
)

var serverBindingsSpec = bindingsSpec(keySpecs{
	"ibmmq": binding(oneOf("0.1.0"), keySpecs{
		"groupId": anyText, "ccdtQueueManagerName": anyText, "cipherSpec": anyText, "multiEndpointServer": anyFlag, "heartBeatInterval": atLeast(0),
	}),
	"jms":   binding(oneOf("0.0.1"), keySpecs{"jmsConnectionFactory": anyText, "properties": anyList, "clientID": anyText}, "jmsConnectionFactory"),
	"kafka": binding(kafkaVersions, keySpecs{"schemaRegistryUrl": anyText, "schemaRegistryVendor": anyText}),
	"mqtt": binding(oneOf("0.2.0"), keySpecs{
		"cleanSession": anyFlag, "clientId": anyText, "keepAlive": anyInteger, "maximumPacketSize": anyValue, "sessionExpiryInterval": anyValue,
		"lastWill": settings(keySpecs{"topic": anyText, "qos": qualities, "message": anyText, "retain": anyFlag}),
	}),
	"pulsar": binding(oneOf("0.1.0"), keySpecs{"tenant": anyText}),
	"ros2":   settings(keySpecs{"rmwImplementation": anyText, "domainId": atLeast(0)}),
	"solace": binding(solaceVersions, keySpecs{"msgVpn": anyText, "msvVpn": anyText, "clientName": anyText}),
})

var sqsQueue = keySpecs{
	"name": anyText, "fifoQueue": anyFlag, "deduplicationScope": oneOf("queue", "messageGroup"), "fifoThroughputLimit": oneOf("perQueue", "perMessageGroupId"),
	"deliveryDelay": atLeast(0), "visibilityTimeout": atLeast(0), "receiveMessageWaitTime": anyInteger, "messageRetentionPeriod": atLeast(60),
}

var channelBindingsSpec = bindingsSpec(keySpecs{
	"amqp": binding(oneOf("0.3.0"), keySpecs{
		"is": oneOf("queue", "routingKey"),
		"exchange": settings(keySpecs{
			"name": anyText, "type": oneOf("topic", "direct", "fanout", "default", "headers"), "durable": anyFlag, "autoDelete": anyFlag, "vhost": anyText,
		}),
		"queue": settings(keySpecs{"name": anyText, "durable": anyFlag, "exclusive": anyFlag, "autoDelete": anyFlag, "vhost": anyText}),
	}),
	"anypointmq": binding(oneOf("0.0.1"), keySpecs{"destination": anyText, "destinationType": oneOf("exchange", "queue", "fifo-queue")}),
	"googlepubsub": binding(oneOf("0.2.0"), keySpecs{
		"labels": settings(nil), "messageRetentionDuration": anyText, "messageStoragePolicy": settings(nil),
		"schemaSettings": settings(keySpecs{"encoding": anyText, "name": anyText}, "encoding", "name"),
	}, "schemaSettings"),
	"ibmmq": binding(oneOf("0.1.0"), keySpecs{
		"destinationType": oneOf("topic", "queue"), "queue": settings(nil, "objectName"), "topic": settings(nil), "maxMsgLength": atLeast(0),
	}),
	"jms": binding(oneOf("0.0.1"), keySpecs{"destination": anyText, "destinationType": oneOf("queue", "fifo-queue")}),
	"kafka": binding(kafkaVersions, keySpecs{
		"topic": anyText, "partitions": atLeast(1), "replicas": atLeast(1),
		// The reader of the retention reports a wrong retention.ms.
		"topicConfiguration": settings(keySpecs{
			"cleanup.policy": someOf("compact", "delete"), "retention.bytes": atLeast(-1), "delete.retention.ms": atLeast(0), "max.message.bytes": atLeast(0),
		}),
	}),
	"pulsar": binding(oneOf("0.1.0"), keySpecs{
		"namespace": anyText, "persistence": oneOf("persistent", "non-persistent"), "compaction": atLeast(0), "geo-replication": anyList,
		"retention": settings(keySpecs{"time": atLeast(0), "size": atLeast(0)}), "ttl": anyInteger, "deduplication": anyFlag,
	}, "namespace", "persistence"),
	"sns": binding(oneOf("0.1.0"), keySpecs{
		"name": anyText, "policy": settings(nil, "statements"), "tags": settings(nil),
		"ordering": settings(keySpecs{"type": oneOf("standard", "FIFO"), "contentBasedDeduplication": anyFlag}, "type"),
	}, "name"),
	"sqs": binding(oneOf("0.2.0"), keySpecs{"queue": settings(sqsQueue, "name", "fifoQueue"), "deadLetterQueue": settings(sqsQueue, "name", "fifoQueue")}, "queue"),
	"ws":  binding(oneOf("0.1.0"), keySpecs{"method": oneOf("GET", "POST"), "query": schemaValue, "headers": schemaValue}),
})

var operationBindingsSpec = bindingsSpec(keySpecs{
	"amqp": binding(oneOf("0.3.0"), keySpecs{
		"ack": anyFlag, "bcc": anyList, "cc": anyList, "deliveryMode": oneOf("1", "2").asNumber(), "expiration": atLeast(0),
		"mandatory": anyFlag, "priority": anyInteger, "timestamp": anyFlag, "userId": anyText,
	}),
	"http": binding(httpVersions, keySpecs{
		"method": oneOf("GET", "PUT", "POST", "PATCH", "DELETE", "HEAD", "OPTIONS", "CONNECT", "TRACE"), "query": schemaValue,
	}),
	"kafka": binding(kafkaVersions, keySpecs{"groupId": schemaValue, "clientId": schemaValue}),
	"mqtt":  binding(oneOf("0.2.0"), keySpecs{"messageExpiryInterval": anyValue, "qos": qualities, "retain": anyFlag}),
	"nats":  binding(oneOf("0.1.0"), keySpecs{"queue": anyText}),
	"ros2": binding(oneOf("0.1.0"), keySpecs{
		"role": oneOf("publisher", "action_client", "service_client", "subscriber", "action_server", "service_server"), "node": anyText, "qosPolicies": settings(nil),
	}, "role", "node"),
	"sns": binding(oneOf("0.1.0"), keySpecs{"topic": settings(nil), "consumers": anyList, "deliveryPolicy": settings(nil)}, "consumers"),
	"solace": binding(solaceVersions, keySpecs{
		"destinations": anyList, "timeToLive": anyInteger, "priority": atLeast(0), "dmqEligible": anyFlag,
	}),
	"sqs": binding(oneOf("0.2.0"), keySpecs{"queues": anyList}, "queues"),
})

var messageBindingsSpec = bindingsSpec(keySpecs{
	"amqp":         binding(oneOf("0.3.0"), keySpecs{"contentEncoding": anyText, "messageType": anyText}),
	"anypointmq":   binding(oneOf("0.0.1"), keySpecs{"headers": schemaValue}),
	"googlepubsub": binding(oneOf("0.2.0"), keySpecs{"attributes": settings(nil), "orderingKey": anyText, "schema": settings(nil, "name")}),
	"http":         binding(httpVersions, keySpecs{"headers": schemaValue, "statusCode": anyInteger}),
	"ibmmq":        binding(oneOf("0.1.0"), keySpecs{"type": oneOf("string", "jms", "binary"), "headers": anyText, "description": anyText, "expiry": atLeast(0)}),
	"jms":          binding(oneOf("0.0.1"), keySpecs{"headers": schemaValue}),
	"kafka": binding(kafkaVersions, keySpecs{
		"key": schemaValue, "schemaIdLocation": oneOf("header", "payload"), "schemaIdPayloadEncoding": anyText, "schemaLookupStrategy": anyText,
	}),
	"mqtt": binding(oneOf("0.2.0"), keySpecs{
		"contentType": anyText, "correlationData": schemaValue, "payloadFormatIndicator": oneOf("0", "1").asNumber(), "responseTopic": anyValue,
	}),
})

// protocols are those that may have a binding. Most have no keys at some levels, and then anything goes.
var protocols = []string{
	"amqp", "amqp1", "anypointmq", "googlepubsub", "http", "ibmmq", "jms", "kafka", "mqtt", "nats", "pulsar", "redis", "ros2", "sns", "solace", "sqs", "stomp", "ws",
}

// binding describes one protocol's binding, which has no keys but these.
func binding(versions keySpec, keys keySpecs, required ...string) keySpec {
	return objectOf(&objectSpec{keys: keys.with(keySpecs{"bindingVersion": versions}), required: required, lenient: true, since: firstOf3})
}

// settings describes a group of settings within a binding, which may have further keys.
func settings(keys keySpecs, required ...string) keySpec {
	return objectOf(&objectSpec{name: "this group of settings", keys: keys, required: required, open: true, lenient: true, since: firstOf3})
}

func bindingsSpec(bindings keySpecs) objectSpec {
	all := objectSpec{name: "bindings", keys: keySpecs{}, lenient: true, openUntil: lastOf2}
	for _, protocol := range protocols {
		if all.keys[protocol] = bindings[protocol]; bindings[protocol].object != nil {
			bindings[protocol].object.name = "this " + protocol + " binding"
		}
	}
	return all
}
