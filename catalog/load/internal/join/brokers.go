package join

import (
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// On many brokers a subscriber reads from a place of its own, which the broker
// fills from the publisher's. This file works out the addresses on which the two meet.

// subscriptionForms match the addresses of subscriptions that hold their topic, and capture it.
var subscriptionForms = []*regexp.Regexp{
	// An MQTT shared subscription, and the older form of some brokers.
	regexp.MustCompile(`^\$share/[^/]+/(.+)$`),
	regexp.MustCompile(`^\$queue/(.+)$`),
	// A Solace shared subscription.
	regexp.MustCompile(`^(?:#noexport/)?#share/[^/]+/(.+)$`),
	// A subscription of Azure Service Bus, or a consumer group of Event Hubs.
	regexp.MustCompile(`(?i)^(.+)/(?:subscriptions|consumergroups)/[^/]+$`),
	// The queue of an ActiveMQ virtual topic.
	regexp.MustCompile(`^(?:queue://)?Consumer\.[^.]+\.(VirtualTopic\..+)$`),
	// An exchange of RabbitMQ with a routing key, as STOMP and AMQP 1.0 name it.
	regexp.MustCompile(`^/exchanges?/[^/]+/(.+)$`),
	// A fully qualified queue of ActiveMQ Artemis.
	regexp.MustCompile(`^([^:]+)::[^:]+$`),
}

// qualifiedTopic matches the full names of topics on Google Pub/Sub, Pulsar and
// Amazon SNS. The other side often writes only the last part.
var qualifiedTopic = regexp.MustCompile(`^(?:projects/[^/]+/topics/|(?:non-)?persistent://[^/]+/[^/]+/|arn:aws[\w-]*:sns:[^:]*:[^:]*:)(.+)$`)

// Keys that start with these are no addresses, and so match only each other.
const (
	// anyKeyOfExchange is for a receiver that takes all of an AMQP exchange, or does not say what it takes.
	anyKeyOfExchange = "\x00exchange "
	// fanoutExchange is for an exchange that ignores routing keys.
	fanoutExchange = "\x00fanout "
	// shortTopic is for a qualified topic, known by its last part.
	shortTopic = "\x00topic "
)

// deliveredTo returns the other addresses at which a broker delivers what a use sends.
func deliveredTo(use *catalog.Use) (addresses []string) {
	if use.Route == nil {
		return nil
	}
	if topic := shortTopicName(use.Route.Address); topic != "" {
		addresses = append(addresses, shortTopic+topic)
	}
	if exchange := exchangeOf(use.Route); exchange != "" {
		addresses = append(addresses, anyKeyOfExchange+exchange)
		if ignoresRoutingKeys(use.Route) {
			addresses = append(addresses, fanoutExchange+exchange)
		}
	}
	return slices.Concat(addresses,
		settingValues(use.Bindings, "amqp", "cc", "bcc"),
		settingValues(use.Route.Bindings, "amqp", "queue.name"),
		settingValues(use.Route.Bindings, "sns", "name"),
		settingValues(use.Bindings, "sns", "consumers.endpoint.name", "consumers.endpoint.arn", "consumers.endpoint.url"))
}

// subscribedTo returns the other addresses from which a broker feeds what a use receives.
func subscribedTo(use *catalog.Use) []string {
	if use.Route == nil {
		return nil
	}
	route := use.Route
	keys := settingValues(use.Bindings, "amqp", "cc", "bcc")
	addresses := slices.Concat(keys,
		// The default exchange routes by the name of the queue.
		settingValues(route.Bindings, "amqp", "queue.name"),
		settingValues(use.Bindings, "solace", "destinations.queue.topicSubscriptions", "destinations.topic.topicSubscriptions"),
		settingValues(use.Bindings, "sns", "topic.name", "topic.arn"),
		settingValues(route.Bindings, "sqs", "queue.name"),
		settingValues(route.Bindings, "googlepubsub", "topic"),
		settingValues(route.Bindings, "ibmmq", "topic.string"))
	for _, form := range subscriptionForms {
		if match := form.FindStringSubmatch(route.Address); match != nil {
			addresses = append(addresses, match[1])
		}
	}
	for _, address := range append(slices.Clone(addresses), route.Address) {
		if topic := shortTopicName(address); topic != "" {
			addresses = append(addresses, topic)
		} else {
			addresses = append(addresses, shortTopic+address)
		}
	}
	if exchange := exchangeOf(route); exchange != "" {
		addresses = append(addresses, fanoutExchange+exchange)
		unbound := len(keys) == 0 && catalog.BindingValue(route.Bindings, "amqp", "is") == "queue"
		if unbound || ignoresRoutingKeys(route) || route.Address == "#" || slices.Contains(keys, "#") {
			addresses = append(addresses, anyKeyOfExchange+exchange)
		}
	}
	return addresses
}

// shortTopicName returns the last part of a qualified topic, or "" for any other address.
func shortTopicName(address string) string {
	if match := qualifiedTopic.FindStringSubmatch(address); match != nil {
		return match[1]
	}
	return ""
}

func exchangeOf(route *catalog.Route) string {
	return catalog.BindingValue(route.Bindings, "amqp", "exchange.name")
}

func ignoresRoutingKeys(route *catalog.Route) bool {
	kind := catalog.BindingValue(route.Bindings, "amqp", "exchange.type")
	return kind == "fanout" || kind == "headers"
}

// onOtherExchange reports whether an event is sent only to other exchanges than the one that a route names.
func onOtherExchange(ev *eventBuilder, route *catalog.Route) bool {
	exchange := exchangeOf(route)
	return exchange != "" && len(ev.Publishers) > 0 && !slices.ContainsFunc(ev.Publishers, func(p catalog.Party) bool {
		return p.Use.Route == nil || exchangeOf(p.Use.Route) == "" || exchangeOf(p.Use.Route) == exchange
	})
}

var listIndex = regexp.MustCompile(`\.\d+\b`)

// settingValues returns the values of some settings of one protocol. The keys
// leave out the positions in lists, and a list of values counts as several.
func settingValues(bindings []catalog.Binding, protocol string, keys ...string) (values []string) {
	for _, binding := range bindings {
		if binding.Protocol != protocol {
			continue
		}
		for _, setting := range binding.Settings {
			if slices.Contains(keys, listIndex.ReplaceAllString(setting.Key, "")) {
				values = append(values, strings.Split(setting.Value, ", ")...)
			}
		}
	}
	return values
}
