package join

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// An address alone shows that two services meet only if they write to and read from one broker.
// This file tells where that is not so. A message's name is better evidence, and does not ask.

// direct is the transport of a service that others connect to. Each has its addresses to itself.
const direct = "direct"

// transports holds what a protocol runs on, by the word that its spellings have, as kafka-secure has kafka.
// Many brokers speak several of AMQP, MQTT, STOMP and JMS, and SNS delivers to SQS.
var transports = map[string]string{
	"ws": direct, "wss": direct, "websocket": direct, "websockets": direct, "socket": direct, "socketio": direct,
	"http": direct, "https": direct, "sse": direct, "grpc": direct,
	"amqp": "queues", "amqps": "queues", "amqp1": "queues", "mqtt": "queues", "mqtts": "queues", "mqtt5": "queues",
	"stomp": "queues", "stomps": "queues", "jms": "queues", "solace": "queues", "ibmmq": "queues",
	"sns": "amazon", "sqs": "amazon",
	"kafka": "kafka", "nats": "nats", "redis": "redis", "pulsar": "pulsar", "googlepubsub": "googlepubsub",
}

// transportOf returns what a protocol runs on, or "" if that is not known.
func transportOf(protocol string) string {
	for word := range strings.FieldsFuncSeq(strings.ToLower(protocol), func(r rune) bool { return strings.ContainsRune("-+. /", r) }) {
		if transport := transports[word]; transport != "" {
			return transport
		}
	}
	return ""
}

// brokersOf returns the kinds of broker that a route may be on, where "" stands for any.
// Its servers decide, then its bindings, and then whether the address is a path such as /ws.
func brokersOf(route *catalog.Route) (brokers []string) {
	if route == nil || route.Webhook {
		return nil
	}
	for _, server := range route.Servers {
		brokers = append(brokers, transportOf(server.Protocol))
	}
	if len(route.Servers) == 0 {
		for _, binding := range route.Bindings {
			brokers = append(brokers, transportOf(binding.Protocol))
		}
	}
	if len(brokers) == 0 && strings.LastIndex(route.Address, "/") != 0 {
		return []string{""}
	}
	slices.Sort(brokers)
	return slices.DeleteFunc(slices.Compact(brokers), func(transport string) bool { return transport == direct })
}

// brokers returns the kinds of broker that the event may be sent to.
func (ev *eventBuilder) brokers() (brokers []string) {
	for _, publisher := range ev.Publishers {
		if publisher.Use.Route != nil {
			brokers = append(brokers, brokersOf(publisher.Use.Route)...)
		}
	}
	for _, channel := range ev.Channels {
		if !channel.Foreign {
			brokers = append(brokers, brokersOf(channel.Route)...)
		}
	}
	slices.Sort(brokers)
	return slices.Compact(brokers)
}

// mayShareBroker reports whether two lists of brokers may have one in common.
func mayShareBroker(ours, theirs []string) bool {
	return slices.ContainsFunc(ours, func(a string) bool {
		return slices.ContainsFunc(theirs, func(b string) bool { return a == b || a == "" || b == "" })
	})
}
