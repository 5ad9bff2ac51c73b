package change

import (
	"slices"
	"strconv"
	"strings"
)

// bindingRole is what a key of a binding is to a subscriber.
type bindingRole uint8

const (
	// roleTuning is a key that only operators and the broker care about.
	roleTuning bindingRole = iota
	// roleAddress says where a message is found.
	roleAddress
	// roleEncoding says how a message is read.
	roleEncoding
	roleOrder
	roleDelivery
	roleRetention
	// roleAccess says who may connect, and how.
	roleAccess
)

// consequence says what a weaker value means.
func (r bindingRole) consequence() string {
	switch r {
	case roleAddress:
		return "Those who use the old value no longer meet the message."
	case roleEncoding:
		return "The message is no longer read in the same way."
	case roleOrder:
		return "That changes the order in which messages arrive."
	case roleDelivery:
		return "That is a weaker delivery."
	case roleRetention:
		return "Messages may be gone sooner."
	case roleAccess:
		return "Clients may no longer be let in."
	case roleTuning:
	}
	return ""
}

// bindingRule says how a change to one key of a binding is judged.
type bindingRule struct {
	role bindingRole
	// subject names the key in a sentence. Without one it is named by its path.
	subject string
	// weaker reports whether the new value promises less than the old. Without
	// it every other value does, unless the key is for tuning.
	weaker func(old, now string) bool
	// fallback is what the protocol takes when the key is not stated, if it says.
	fallback string
	// list marks a key whose values each count by themselves, so that to add one is safe.
	list bool
	// warns marks a change that needs a look, but that passes.
	warns bool
	// schema says how the key is judged when its value is a schema.
	schema schemaUse
}

// schemaUse is what a schema within a binding describes.
type schemaUse uint8

const (
	// travelsWithMessage is judged as the message's headers are.
	travelsWithMessage schemaUse = iota
	// sentByClient is what a client sends to connect, so it must accept all that it did.
	sentByClient
	// partitionKey decides the partition by its bytes, so a new field changes it too.
	partitionKey
)

var tuning = bindingRule{role: roleTuning}

// bindingRules covers the keys of every protocol in AsyncAPI's bindings
// repository, by protocol and path without list indexes. A rule holds for all
// below its key too. The bindings of amqp1, mercure, redis and stomp have no keys.
var bindingRules = map[string]bindingRule{
	"amqp.is":                  {role: roleAddress, subject: "the kind of AMQP channel", fallback: "routingKey"},
	"amqp.exchange.name":       {role: roleAddress, subject: "the exchange"},
	"amqp.exchange.type":       {role: roleAddress, subject: "the type of the exchange"},
	"amqp.exchange.vhost":      {role: roleAddress, subject: "the virtual host of the exchange", fallback: "/"},
	"amqp.exchange.durable":    {role: roleRetention, weaker: turnedOff},
	"amqp.exchange.autoDelete": {role: roleRetention, weaker: turnedOn, fallback: "false"},
	"amqp.queue.name":          {role: roleAddress, subject: "the queue"},
	"amqp.queue.vhost":         {role: roleAddress, subject: "the virtual host of the queue", fallback: "/"},
	"amqp.queue.durable":       {role: roleRetention, weaker: turnedOff},
	"amqp.queue.autoDelete":    {role: roleRetention, weaker: turnedOn, fallback: "false"},
	"amqp.queue.exclusive":     {role: roleAccess, weaker: turnedOn, fallback: "false"},
	"amqp.cc":                  {role: roleAddress, subject: "the list of routing keys", list: true},
	"amqp.bcc":                 {role: roleAddress, subject: "the list of hidden routing keys", list: true},
	"amqp.replyTo":             {role: roleAddress, subject: "the queue for replies"},
	"amqp.messageType":         {role: roleAddress, subject: "the AMQP message type"},
	"amqp.contentEncoding":     {role: roleEncoding, subject: "the content encoding"},
	"amqp.timestamp":           {role: roleEncoding, weaker: turnedOff},
	"amqp.deliveryMode":        {role: roleDelivery, subject: "the delivery mode", weaker: lower},
	"amqp.mandatory":           {role: roleDelivery, weaker: turnedOff},
	"amqp.expiration":          {role: roleRetention, subject: "the time to live", weaker: lowerUnless("none"), fallback: "none"},
	"amqp.ack":                 tuning,
	"amqp.priority":            tuning,
	"amqp.userId":              tuning,

	"anypointmq.destination":     {role: roleAddress, subject: "the destination"},
	"anypointmq.destinationType": {role: roleOrder, subject: "the type of the destination", weaker: downOrAway("queue", "fifo-queue"), fallback: "queue"},
	"anypointmq.headers":         {role: roleEncoding, subject: "the Anypoint MQ header set"},

	"googlepubsub.topic":                    {role: roleAddress, subject: "the Pub/Sub topic"},
	"googlepubsub.attributes":               {role: roleEncoding},
	"googlepubsub.schema":                   {role: roleEncoding},
	"googlepubsub.schemaSettings.name":      {role: roleEncoding},
	"googlepubsub.schemaSettings.encoding":  {role: roleEncoding},
	"googlepubsub.schemaSettings":           tuning,
	"googlepubsub.orderingKey":              {role: roleOrder, subject: "the ordering key"},
	"googlepubsub.messageRetentionDuration": {role: roleRetention, subject: "the topic's retention", weaker: lower},
	"googlepubsub.labels":                   tuning,
	"googlepubsub.messageStoragePolicy":     tuning,

	"http.method":     {role: roleAddress, subject: "the HTTP method"},
	"http.path":       {role: roleAddress, subject: "the HTTP path"},
	"http.type":       {role: roleAddress},
	"http.query":      {role: roleAddress, subject: "the HTTP query"},
	"http.headers":    {role: roleEncoding, subject: "the HTTP header set"},
	"http.statusCode": {role: roleEncoding, subject: "the HTTP status"},

	"ibmmq.destinationType":        {role: roleAddress, subject: "the type of the destination", fallback: "topic"},
	"ibmmq.queue.objectName":       {role: roleAddress, subject: "the queue"},
	"ibmmq.topic.string":           {role: roleAddress, subject: "the topic string"},
	"ibmmq.topic.objectName":       {role: roleAddress, subject: "the topic object"},
	"ibmmq.ccdtQueueManagerName":   {role: roleAddress, subject: "the queue manager", fallback: "*"},
	"ibmmq.type":                   {role: roleEncoding, subject: "the IBM MQ message type", fallback: "string"},
	"ibmmq.headers":                {role: roleEncoding},
	"ibmmq.queue.isPartitioned":    {role: roleOrder, weaker: turnedOn, fallback: "false"},
	"ibmmq.topic.durablePermitted": {role: roleDelivery, weaker: turnedOff, fallback: "true"},
	"ibmmq.topic.lastMsgRetained":  {role: roleRetention, weaker: turnedOff, fallback: "false"},
	"ibmmq.expiry":                 {role: roleRetention, subject: "the time to live", weaker: lowerUnless("0"), fallback: "0"},
	"ibmmq.queue.exclusive":        {role: roleAccess, weaker: turnedOn, fallback: "false"},
	"ibmmq.cipherSpec":             {role: roleAccess},
	"ibmmq.groupId":                tuning,
	"ibmmq.heartBeatInterval":      tuning,
	"ibmmq.maxMsgLength":           tuning,
	"ibmmq.multiEndpointServer":    tuning,

	"jms.destination":          {role: roleAddress, subject: "the destination"},
	"jms.destinationType":      {role: roleOrder, subject: "the type of the destination", weaker: downOrAway("queue", "fifo-queue"), fallback: "queue"},
	"jms.headers":              {role: roleEncoding, subject: "the JMS header set"},
	"jms.jmsConnectionFactory": {role: roleAccess},
	"jms.clientID":             tuning,
	"jms.properties":           tuning,

	"kafka.topic":                   {role: roleAddress, subject: "the Kafka topic"},
	"kafka.key":                     {role: roleOrder, subject: "the message key", schema: partitionKey},
	"kafka.partitions":              {role: roleOrder, subject: "the number of partitions", warns: true},
	"kafka.schemaIdLocation":        {role: roleEncoding, subject: "the place of the schema's id"},
	"kafka.schemaIdPayloadEncoding": {role: roleEncoding, subject: "the encoding of the schema's id"},
	"kafka.schemaLookupStrategy":    {role: roleEncoding, subject: "the way to look up the schema"},
	"kafka.schemaRegistryVendor":    {role: roleEncoding, subject: "the kind of schema registry"},
	"kafka.schemaRegistryUrl":       tuning,
	"kafka.replicas":                tuning,
	"kafka.groupId":                 tuning,
	"kafka.clientId":                tuning,

	"kafka.topicConfiguration.cleanup.policy":                        {role: roleRetention, subject: "the topic's cleanup policy", fallback: "delete"},
	"kafka.topicConfiguration.retention.ms":                          {role: roleRetention, weaker: lowerUnless("-1")},
	"kafka.topicConfiguration.retention.bytes":                       {role: roleRetention, weaker: lowerUnless("-1"), fallback: "-1"},
	"kafka.topicConfiguration.delete.retention.ms":                   {role: roleRetention, weaker: lower, fallback: "86400000"},
	"kafka.topicConfiguration.confluent.key.subject.name.strategy":   {role: roleEncoding},
	"kafka.topicConfiguration.confluent.value.subject.name.strategy": {role: roleEncoding},
	"kafka.topicConfiguration.confluent.key.schema.validation":       tuning,
	"kafka.topicConfiguration.confluent.value.schema.validation":     tuning,
	"kafka.topicConfiguration.max.message.bytes":                     tuning,

	"mqtt.responseTopic":          {role: roleAddress, subject: "the topic for responses"},
	"mqtt.lastWill.topic":         {role: roleAddress, subject: "the topic of the last will"},
	"mqtt.contentType":            {role: roleEncoding, subject: "the MQTT content type"},
	"mqtt.correlationData":        {role: roleEncoding, subject: "the correlation data"},
	"mqtt.payloadFormatIndicator": {role: roleEncoding, weaker: lower, fallback: "0"},
	"mqtt.lastWill.message":       {role: roleEncoding, subject: "the last will"},
	"mqtt.qos":                    {role: roleDelivery, subject: "the quality of service", weaker: lower, fallback: "0"},
	"mqtt.lastWill.qos":           {role: roleDelivery, weaker: lower, fallback: "0"},
	"mqtt.retain":                 {role: roleRetention, weaker: turnedOff, fallback: "false"},
	"mqtt.lastWill.retain":        {role: roleRetention, weaker: turnedOff, fallback: "false"},
	"mqtt.messageExpiryInterval":  {role: roleRetention, subject: "the time to live", weaker: lowerUnless("none"), fallback: "none"},
	"mqtt.cleanSession":           tuning,
	"mqtt.clientId":               tuning,
	"mqtt.keepAlive":              tuning,
	"mqtt.maximumPacketSize":      tuning,
	"mqtt.sessionExpiryInterval":  tuning,

	"nats.queue": tuning,

	"pulsar.tenant":          {role: roleAddress, subject: "the tenant", fallback: "public"},
	"pulsar.namespace":       {role: roleAddress, subject: "the namespace"},
	"pulsar.persistence":     {role: roleAddress, subject: "the persistence, which is part of the topic's name,"},
	"pulsar.geo-replication": {role: roleAddress, subject: "the list of clusters", list: true},
	"pulsar.deduplication":   {role: roleDelivery, weaker: turnedOff, fallback: "false"},
	"pulsar.retention":       {role: roleRetention, weaker: lowerUnless("-1"), fallback: "0"},
	"pulsar.ttl":             {role: roleRetention, subject: "the time to live", weaker: lowerUnless("0"), fallback: "0"},
	"pulsar.compaction":      {role: roleRetention, warns: true},

	"ros2.domainId":                  {role: roleAddress, subject: "the ROS domain", fallback: "0"},
	"ros2.role":                      {role: roleAddress},
	"ros2.rmwImplementation":         {role: roleAccess, warns: true},
	"ros2.qosPolicies.reliability":   {role: roleDelivery, weaker: downOrAway("best_effort", "reliable")},
	"ros2.qosPolicies.liveliness":    {role: roleDelivery, weaker: downOrAway("automatic", "manual")},
	"ros2.qosPolicies.deadline":      {role: roleDelivery, weaker: higherUnless("-1"), fallback: "-1"},
	"ros2.qosPolicies.leaseDuration": {role: roleDelivery, weaker: higherUnless("-1"), fallback: "-1"},
	"ros2.qosPolicies.durability":    {role: roleRetention, weaker: downOrAway("volatile", "transient_local")},
	"ros2.qosPolicies.history":       {role: roleRetention, weaker: downOrAway("unknown", "keep_last", "keep_all")},
	"ros2.qosPolicies.lifespan":      {role: roleRetention, weaker: lowerUnless("-1"), fallback: "-1"},
	"ros2.node":                      tuning,

	"sns.name":                               {role: roleAddress, subject: "the SNS topic"},
	"sns.topic":                              {role: roleAddress},
	"sns.consumers":                          {role: roleAddress},
	"sns.consumers.rawMessageDelivery":       {role: roleEncoding},
	"sns.ordering.type":                      {role: roleOrder, subject: "the type of the topic", weaker: downOrAway("standard", "FIFO"), fallback: "standard"},
	"sns.ordering.contentBasedDeduplication": {role: roleDelivery, weaker: turnedOff, fallback: "false"},
	"sns.policy":                             {role: roleAccess, list: true},
	"sns.consumers.deliveryPolicy":           tuning,
	"sns.consumers.displayName":              tuning,
	"sns.consumers.redrivePolicy":            tuning,
	"sns.deliveryPolicy":                     tuning,
	"sns.tags":                               tuning,

	"solace.msgVpn":                                {role: roleAddress, subject: "the message VPN"},
	"solace.msvVpn":                                {role: roleAddress, subject: "the message VPN"},
	"solace.destinations.destinationType":          {role: roleAddress},
	"solace.destinations.queue.name":               {role: roleAddress, subject: "the queue"},
	"solace.destinations.queue.topicSubscriptions": {role: roleAddress, list: true},
	"solace.destinations.topic.topicSubscriptions": {role: roleAddress, list: true},
	"solace.destinations.topicSubscriptions":       {role: roleAddress, list: true},
	"solace.destinations.queue.accessType":         {role: roleOrder, weaker: downOrAway("nonexclusive", "exclusive")},
	"solace.destinations.deliveryMode":             {role: roleDelivery, weaker: downOrAway("direct", "persistent"), fallback: "persistent"},
	"solace.dmqEligible":                           {role: roleDelivery, weaker: turnedOff, fallback: "false"},
	"solace.destinations.queue.maxTtl":             {role: roleRetention, weaker: lowerUnless("0"), fallback: "0"},
	"solace.destinations.queue.maxMsgSpoolUsage":   {role: roleRetention, weaker: lower},
	"solace.destinations.queue.maxMsgSpoolSize":    {role: roleRetention, weaker: lower},
	"solace.timeToLive":                            {role: roleRetention, subject: "the time to live", weaker: lowerUnless("0"), fallback: "0"},
	"solace.destinations.bindingVersion":           tuning,
	"solace.clientName":                            tuning,
	"solace.priority":                              tuning,

	"sqs.queue.name":                   {role: roleAddress, subject: "the queue"},
	"sqs.queue.fifoQueue":              {role: roleOrder, weaker: turnedOff, fallback: "false"},
	"sqs.queue.deduplicationScope":     {role: roleDelivery, weaker: downOrAway("messageGroup", "queue"), fallback: "queue"},
	"sqs.queue.messageRetentionPeriod": {role: roleRetention, subject: "the queue's retention", weaker: lower, fallback: "345600"},
	"sqs.queue.policy":                 {role: roleAccess, list: true},
	"sqs.queue.deliveryDelay":          tuning,
	"sqs.queue.fifoThroughputLimit":    tuning,
	"sqs.queue.receiveMessageWaitTime": tuning,
	"sqs.queue.redrivePolicy":          tuning,
	"sqs.queue.tags":                   tuning,
	"sqs.queue.visibilityTimeout":      tuning,

	"ws.method":  {role: roleAddress, subject: "the HTTP method"},
	"ws.query":   {role: roleAccess, subject: "the connection's query", schema: sentByClient},
	"ws.headers": {role: roleAccess, subject: "the connection's header set", schema: sentByClient},
}

// sameRules maps the keys that follow the rules of another.
var sameRules = strings.NewReplacer(
	"mqtt5.", "mqtt.", "websockets.", "ws.", "sqs.queues.", "sqs.queue.", "sqs.deadLetterQueue.", "sqs.queue.")

// bindingRuleFor returns the rule of a key, or of the nearest key that holds it.
func bindingRuleFor(key string) (rule bindingRule, known bool) {
	steps := strings.Split(sameRules.Replace(key), ".")
	if slices.ContainsFunc(steps, isExtensionKey) || isProseKey(steps[len(steps)-1]) && !slices.Contains(steps, "endpoint") {
		return tuning, true
	}
	for end := len(steps); end > 1; end-- {
		if rule, known = bindingRules[strings.Join(steps[:end], ".")]; known {
			if end < len(steps) {
				rule.subject = ""
			}
			return rule, true
		}
	}
	return bindingRule{}, false
}

func turnedOff(old, now string) bool {
	return !strings.EqualFold(old, "false") && !strings.EqualFold(now, "true")
}

func turnedOn(old, now string) bool { return turnedOff(now, old) }

// lower compares two amounts, which may end in the s of a Pub/Sub duration.
// One that is no number counts as lower, since nothing shows that it is not.
func lower(old, now string) bool {
	was, errOld := strconv.ParseFloat(strings.TrimSuffix(old, "s"), 64)
	is, errNew := strconv.ParseFloat(strings.TrimSuffix(now, "s"), 64)
	return errOld != nil || errNew != nil || is < was
}

// lowerUnless is lower for amounts of which one value stands for no limit.
func lowerUnless(unlimited string) func(old, now string) bool {
	return func(old, now string) bool { return now != unlimited && (old == unlimited || lower(old, now)) }
}

// higherUnless is lowerUnless for limits that promise more when they are small.
func higherUnless(unlimited string) func(old, now string) bool {
	return func(old, now string) bool { return lowerUnless(unlimited)(now, old) }
}

// downOrAway takes words in the order of their strength, the weakest first. To
// move down among them is weaker, and so is to move to or from any other word.
func downOrAway(words ...string) func(old, now string) bool {
	return func(old, now string) bool {
		was, is := slices.Index(words, old), slices.Index(words, now)
		return was < 0 || is < was
	}
}
