package asyncapi

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

// channel is a route with the messages that it lists.
type channel struct {
	node  *document.Node
	route *catalog.Route
	// generated reports that FastStream has named the channel and its message after a handler.
	generated bool
	// messages holds each once, in order.
	messages []*catalog.Message
	// slots maps the entries under the channel's messages key to what they stand for.
	slots map[*document.Node]*catalog.Message
	// used has a key for each message, and tells whether an operation uses it.
	used map[*catalog.Message]bool
	// operation is the first that uses the channel, and named reports that one of them names a message.
	operation *document.Node
	named     bool
	// emptyUses are those of its operations that have no message.
	emptyUses []*catalog.Use
}

// channel reads an entry of the document's channels or a reference to one. It
// returns nil when that leads nowhere.
func (r *reader) channel(slot *document.Node, key string) *channel {
	n := r.follow(slot)
	if n == nil {
		return nil
	}
	// In AsyncAPI 2 the key is the address, so one definition may serve several.
	if known := r.channels[n]; known != nil && r.version >= firstOf3 {
		return known
	}
	c := &channel{node: n, route: r.route(n, cmp.Or(key, n.Key))}
	r.channels[n] = c
	if handler := fastStreamHandler(n, c.route.Key); handler != "" {
		c.generated = true
		c.route.Topic = cmp.Or(c.route.Topic, fastStreamTopic(c.route.Address, handler, n.Get("bindings").Get("amqp") != nil))
	}
	if r.version < firstOf3 {
		c.route.At = slot.Position()
	}
	if listed := r.get(n, "messages"); listed != nil {
		c.slots = make(map[*document.Node]*catalog.Message, len(listed.Items))
		c.used = make(map[*catalog.Message]bool, len(listed.Items))
		for i := range listed.Items {
			entry := &listed.Items[i]
			c.add(entry, r.message(entry, nameHints{key: entry.Key, channel: c, siblingCount: len(listed.Items)}))
		}
	}
	return c
}

// addOperation records an operation, or its reply, on a channel that may be nil.
func (c *channel) addOperation(operation *document.Node) {
	if c != nil {
		c.operation = cmp.Or(c.operation, operation)
		c.named = c.named || operation.Get("message") != nil || operation.Get("messages") != nil
	}
}

// keepIfEmpty keeps a channel that no message would bring into the catalog.
func (r *reader) keepIfEmpty(c *channel) {
	if listed := c.node.Get("messages"); c.named || listed != nil && len(listed.Items) > 0 {
		return
	}
	if c.emptyUses == nil {
		c.emptyUses = []*catalog.Use{{At: c.route.At, Route: c.route}}
	}
	r.part.EmptyUses = append(r.part.EmptyUses, c.emptyUses...)
	if c.operation != nil {
		r.findings.Add(catalog.Warningf(catalog.RuleNoMessage, c.operation.Position(),
			"The channel %q is used, but has no message, so no event shows that.", cmp.Or(c.route.Address, c.route.Key)))
	}
}

func (c *channel) add(slot *document.Node, message *catalog.Message) {
	if message == nil {
		return
	}
	c.slots[slot] = message
	if _, listed := c.used[message]; !listed {
		c.used[message], c.messages = false, append(c.messages, message)
	}
}

func (r *reader) route(n *document.Node, key string) *catalog.Route {
	r.secrets.SearchAddress(n, key)
	route := &catalog.Route{
		Key:         key,
		Address:     r.text(n.Get("address")),
		Title:       r.text(n.Get("title")),
		Description: r.summaryAndDescription(n),
		At:          n.Position(),
		Parameters:  r.parameters(n.Get("parameters")),
		Servers:     r.channelServers(r.get(n, "servers")),
		Bindings:    r.bindings(n.Get("bindings")),
	}
	if route.Address == "" && (r.version < firstOf3 || n.Get("publish") != nil || n.Get("subscribe") != nil) {
		route.Address = key
	}
	r.checkPlaceholders(cmp.Or(n.Get("address"), n), route.Address, r.get(n, "parameters"), "parameters")
	if strings.ContainsAny(route.Address, "?#") {
		r.warningf(cmp.Or(n.Get("address"), n), "AsyncAPI allows neither ? nor # in a channel's address.")
	}
	route.Topic = catalog.BindingValue(route.Bindings, "kafka", "topic")
	route.Address = cmp.Or(route.Address, route.Topic)
	route.BindingRetention = r.kafkaRetention(r.get(r.get(r.get(n, "bindings"), "kafka"), "topicConfiguration"))
	implied := r.lifecycle(traitLayers{n})
	implied.Retention = route.BindingRetention
	route.Contract = r.contractBlock(n.Get(contract.Key)).WithDefaults(implied)
	return route
}
