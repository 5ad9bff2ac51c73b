package join_test

import (
	"fmt"
	"slices"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

// endpoint is one side of a broker: an address, with the bindings of its channel and of its operation.
type endpoint struct{ address, channel, operation string }

func (e endpoint) document(title, action, field string) string {
	return fmt.Sprintf(`-- %s.yaml --
asyncapi: 3.0.0
info: {title: %[1]s, version: 1.0.0}
channels:
  c: {address: %q, bindings: {%s}, messages: {m: %s}}
operations:
  o: {action: %s, channel: {$ref: '#/channels/c'}, bindings: {%s}}
`, title, e.address, e.channel, message("Docked", field), action, e.operation)
}

func TestSubscribersAreJoinedAsBrokersDo(t *testing.T) {
	const (
		topicExchange  = "amqp: {is: routingKey, exchange: {name: port, type: topic}}"
		fanoutExchange = "amqp: {is: routingKey, exchange: {name: port, type: fanout}}"
		queue          = "amqp: {is: queue, queue: {name: crew-inbox}}"
	)
	routed, plain := endpoint{"ship.docked", topicExchange, ""}, endpoint{address: "ships/rtm/docked"}
	for name, c := range map[string]struct {
		sender, receiver endpoint
		joined           bool
	}{
		"AMQP queue bound to the key":      {routed, endpoint{"crew-inbox", queue, "amqp: {cc: [ship.left, ship.docked]}"}, true},
		"AMQP queue bound to a pattern":    {routed, endpoint{"crew-inbox", queue, "amqp: {cc: ['#.docked']}"}, true},
		"AMQP # for no word":               {routed, endpoint{"crew-inbox", queue, "amqp: {cc: ['ship.#.docked']}"}, true},
		"AMQP queue bound to another key":  {routed, endpoint{"crew-inbox", queue, "amqp: {cc: [ship.left]}"}, false},
		"AMQP queue with no binding":       {routed, endpoint{"crew-inbox", queue, ""}, false},
		"AMQP queue on the exchange":       {routed, endpoint{"crew-inbox", "amqp: {is: queue, exchange: {name: port}}", ""}, true},
		"AMQP queue on another exchange":   {routed, endpoint{"crew-inbox", "amqp: {is: queue, exchange: {name: air}}", "amqp: {cc: [ship.docked]}"}, false},
		"AMQP other key on the exchange":   {routed, endpoint{"ship.left", topicExchange, ""}, false},
		"AMQP fanout":                      {endpoint{"any", fanoutExchange, ""}, endpoint{"other", "amqp: {exchange: {name: port}}", ""}, true},
		"AMQP default exchange":            {endpoint{address: "crew-inbox"}, endpoint{"inbox", queue, ""}, true},
		"AMQP sender's further key":        {endpoint{"port", "", "amqp: {cc: [ship.docked]}"}, endpoint{address: "ship.*"}, true},
		"MQTT shared subscription":         {plain, endpoint{address: "$share/crew/ships/rtm/docked"}, true},
		"MQTT shared filter":               {plain, endpoint{address: "$share/{group}/ships/+/docked"}, true},
		"MQTT shared filter for others":    {plain, endpoint{address: "$share/crew/boats/+/docked"}, false},
		"MQTT filter of the parent level":  {plain, endpoint{address: "ships/rtm/docked/#"}, true},
		"MQTT level with a dot":            {endpoint{address: "ships/v1.2/docked"}, endpoint{address: "ships/+/docked"}, true},
		"Redis pattern":                    {endpoint{address: "ships:docked"}, endpoint{address: "ships:*"}, true},
		"Kafka pattern":                    {endpoint{address: "ships.docked.v1"}, endpoint{address: `^ships\..*`}, true},
		"Kafka pattern with a count":       {endpoint{address: "ships.v12"}, endpoint{address: `^ships\.v\d{1,2}`}, true},
		"Kafka pattern for others":         {endpoint{address: "ships.docked.v1"}, endpoint{address: `^boats\..*`}, false},
		"RabbitMQ exchange over STOMP":     {routed, endpoint{address: "/exchange/port/ship.*"}, true},
		"NATS > needs a further level":     {endpoint{address: "ships"}, endpoint{address: "ships.>"}, false},
		"Solace queue":                     {plain, endpoint{"crew", "", "solace: {destinations: [{queue: {topicSubscriptions: ['ships/rt*/>']}}]}"}, true},
		"Service Bus subscription":         {endpoint{address: "ships"}, endpoint{address: "ships/Subscriptions/crew"}, true},
		"ActiveMQ virtual topic":           {endpoint{address: "VirtualTopic.Ships"}, endpoint{address: "Consumer.Crew.VirtualTopic.Ships"}, true},
		"Artemis queue":                    {endpoint{address: "ships"}, endpoint{address: "ships::crew"}, true},
		"SNS topic that lists its queue":   {endpoint{"ships", "", "sns: {consumers: [{protocol: sqs, endpoint: {name: crew-inbox}}]}"}, endpoint{address: "crew-inbox"}, true},
		"SQS queue that names its topic":   {endpoint{address: "ships"}, endpoint{"crew-inbox", "", "sns: {topic: {arn: 'arn:aws:sns:eu-west-1:1:ships'}}"}, true},
		"Pub/Sub topic by its short name":  {endpoint{address: "projects/port/topics/ships"}, endpoint{address: "ships"}, true},
		"Pub/Sub topic of another project": {endpoint{address: "projects/port/topics/ships"}, endpoint{address: "projects/air/topics/ships"}, false},
		"Pulsar topic by its full name":    {endpoint{address: "ships"}, endpoint{address: "persistent://public/default/ships"}, true},
	} {
		t.Run(name, func(t *testing.T) {
			want := []string{"crew/docked@1.0.0 >crew", "port/docked@1.0.0 port>"}
			if c.joined {
				want = []string{"port/docked@1.0.0 port>crew"}
			}
			wantOutline(t, loadtest.Snapshot(t, c.sender.document("Port", "send", "a")+c.receiver.document("Crew", "receive", "b")), want...)
		})
	}
}

func TestAPatternThatCannotBeCompiledIsReported(t *testing.T) {
	for _, pattern := range []string{`^ships\.(?!test).*`, `^ships)|(.*`} {
		s := loadtest.Snapshot(t, endpoint{address: "ships.docked"}.document("Port", "send", "a")+endpoint{address: pattern}.document("Crew", "receive", "b"))
		if !slices.ContainsFunc(s.Findings, func(f catalog.Finding) bool {
			return f.Rule == catalog.RuleUnsupported && f.File == "Crew.yaml" && f.Line == 4
		}) {
			t.Errorf("%s has only the findings %v", pattern, s.Findings)
		}
	}
}
