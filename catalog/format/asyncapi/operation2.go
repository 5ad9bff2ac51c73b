package asyncapi

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// readChannelOperations reads the operations of AsyncAPI 2. They are named for
// what others may do, so subscribe is what the application sends.
func (r *reader) readChannelOperations(c *channel) {
	for slot := range c.node.Members() {
		if slot.Key != "publish" && slot.Key != "subscribe" {
			continue
		}
		action := catalog.Receive
		if (slot.Key == "publish") == r.options.PublishMeansSend {
			action = catalog.Send
		}
		n := r.follow(slot)
		c.addOperation(n)
		op := r.withTraits(n, &operationTraitSpec)
		use, id := r.operation(slot, op, action), r.mergedValue(op, "operationId")
		use.Operation = r.text(id)
		r.checkUnique(id, n)
		r.warnOfDirection(slot, use)
		slots := r.alternatives(n.Get("message"))
		var messages []*catalog.Message
		for _, entry := range slots {
			if message := r.message(entry, nameHints{channel: c, siblingCount: len(slots)}); message != nil {
				messages = append(messages, message)
			}
		}
		r.addAll(use, op, c, distinct(messages))
	}
}

// warnOfDirection asks, once in a document, about an operation whose summary
// has the service do the opposite of what AsyncAPI 2 means by its key.
func (r *reader) warnOfDirection(slot *document.Node, use catalog.Use) {
	verb, _, _ := strings.Cut(use.Summary, " ")
	meant, opposed := "receives", []string{"Publishes", "Produces", "Emits"}
	if use.Action == catalog.Send {
		meant, opposed = "sends", []string{"Consumes", "Subscribes", "Listens", "Handles"}
	}
	if r.directionWarned || r.options.PublishMeansSend || !slices.Contains(opposed, verb) {
		return
	}
	r.directionWarned = true
	finding := catalog.Warningf(catalog.RuleStructure, slot.Position(),
		"In AsyncAPI 2, %s means that this service %s the message, but the summary starts with %q.", slot.Key, meant, verb).
		WithFix("If the summary is right, swap publish and subscribe, or list this file under publishMeansSend in %s.", catalog.ConfigFile)
	finding.Severity = catalog.Info
	r.findings.Add(finding)
}

// alternatives returns an operation's one message, or those that it lists under oneOf.
func (r *reader) alternatives(slot *document.Node) []*document.Node {
	var found []*document.Node
	seen := map[*document.Node]bool{}
	var visit func(*document.Node)
	visit = func(slot *document.Node) {
		n := r.follow(slot)
		list := r.follow(cmp.Or(n.Get("oneOf"), n.Get("anyOf")))
		switch {
		case n.Kind() == document.Array:
			list = n
			r.errorf(n, "An operation with several messages must list them under oneOf.")
		case list.Kind() != document.Array:
			found = append(found, slot)
			return
		case n.Get("oneOf") == nil:
			r.errorf(n.Get("anyOf"), "An operation with several messages must list them under oneOf, not anyOf.")
		}
		if !seen[list] {
			seen[list], r.checked[n] = true, true
			for item := range list.Elements() {
				visit(item)
			}
		}
	}
	visit(slot)
	return slices.DeleteFunc(found, func(n *document.Node) bool { return n == nil })
}
