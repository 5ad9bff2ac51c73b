package asyncapi

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// readOperation reads an operation of AsyncAPI 3, with its reply.
func (r *reader) readOperation(slot *document.Node) {
	n := r.follow(slot)
	if n.Kind() != document.Object {
		return
	}
	op := r.withTraits(n, &operationTraitSpec)
	use := r.operation(slot, op, r.action(n.Get("action")))
	use.Operation, use.Summary = slot.Key, cmp.Or(use.Summary, r.text(r.mergedValue(op, "title")))
	c := r.operationChannel(n.Get("channel"))
	if ref := n.Get("channel").Ref(); ref != nil && ref.File == r.root.File && strings.HasPrefix(ref.Text, "#/components/") {
		r.errorf(ref, "An operation must refer to a channel under the top-level channels, not to one under components.")
	}
	c.addOperation(n)
	requests := r.selectedMessages(n, c, false)
	use.Answered = r.get(n, "reply") != nil
	r.addAll(use, op, c, requests)

	if reply := r.get(n, "reply"); reply != nil {
		use.Action, use.RepliesTo, use.Answered = opposite(use.Action), requests, false
		use.ReplyAddress = r.text(r.get(reply, "address").Get("location"))
		c = r.operationChannel(reply.Get("channel"))
		c.addOperation(reply)
		r.addAll(use, op, c, r.selectedMessages(reply, c, true))
	}
}

// action returns Mention when the operation does not say which way it runs.
func (r *reader) action(n *document.Node) catalog.Action {
	text := r.text(n)
	action := catalog.Action(strings.ToLower(text))
	if text != "" && text != string(catalog.Send) && text != string(catalog.Receive) {
		r.errorf(n, "action is %q, but must be send or receive.", text)
	}
	if action != catalog.Send && action != catalog.Receive {
		return catalog.Mention
	}
	return action
}

func opposite(action catalog.Action) catalog.Action {
	switch action {
	case catalog.Send:
		return catalog.Receive
	case catalog.Receive:
		return catalog.Send
	}
	return action
}

func (r *reader) operationChannel(n *document.Node) *channel {
	if n != nil && n.Ref() == nil {
		r.errorf(n, "channel must be a reference, such as $ref: '#/channels/orders'.")
	}
	if n.Kind() == document.String {
		n = r.get(r.root, "channels").Get(n.Text)
	}
	c := r.channel(n, "")
	if c != nil && n.Ref() != nil {
		r.check(c.node, &channelSpec)
	}
	return c
}

// selectedMessages returns the messages that an operation or a reply lists. Without a
// list it uses all those of its channel, and with an empty one none.
func (r *reader) selectedMessages(n *document.Node, c *channel, inReply bool) []*catalog.Message {
	list := r.get(n, "messages")
	switch {
	case list.Kind() < document.Array && n.Get("message") != nil:
		return r.listedMessages(r.alternatives(n.Get("message")), c, inReply)
	case list.Kind() < document.Array && c != nil:
		return c.messages
	case list.Kind() < document.Array:
		return nil
	case list.Kind() == document.Object && n.Get("messages").Ref() != nil:
		return r.listedMessages([]*document.Node{n.Get("messages")}, c, inReply)
	}
	items := make([]*document.Node, len(list.Items))
	for i := range items {
		items[i] = &list.Items[i]
	}
	return r.listedMessages(items, c, inReply)
}

func (r *reader) listedMessages(items []*document.Node, c *channel, inReply bool) (messages []*catalog.Message) {
	for _, item := range items {
		if message := r.operationMessage(item, c, len(items), inReply); message != nil {
			messages = append(messages, message)
		}
	}
	return distinct(messages)
}

func (r *reader) operationMessage(item *document.Node, c *channel, among int, inReply bool) *catalog.Message {
	ref := item.Ref()
	if ref == nil {
		r.errorf(item, "An operation must list its messages as references, such as $ref: '#/channels/orders/messages/OrderPlaced'.")
		return r.message(item, nameHints{key: item.Key, channel: c, siblingCount: among})
	}
	target := document.Resolve(r.files, ref, r.findings)
	if c != nil && c.slots[target] != nil {
		return c.slots[target]
	}
	if target == nil && strings.HasPrefix(ref.Text, "#") {
		return nil
	}
	message := r.message(item, nameHints{channel: c, siblingCount: among})
	if c == nil || target == nil {
		return message
	}
	// Other tools accept the same fault in a reply, and in a file that the document only refers to.
	report := r.warningf
	if ref.File == r.root.File && !inReply {
		report = r.errorf
	}
	if _, inChannel := c.used[message]; !inChannel {
		report(ref, "The message %q is not one of the messages of the channel %q.", ref.Text, c.route.Key)
	} else {
		r.warningf(ref, "The reference %q must lead through the messages of the channel %q, not around them.", ref.Text, c.route.Key)
	}
	return message
}
