package asyncapi

import (
	"iter"
	"maps"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

// MaxUses is the most pairs of an operation and a message in one document.
const MaxUses = 100_000

// readUses reads the operations of both versions, whichever the document
// declares, so that one that mixes them still shows everything.
func (r *reader) readUses() {
	var channels []*channel
	if r.version < firstOf3 && fastStreamReversed(r.get(r.root, "channels")) {
		r.options.PublishMeansSend = true
	}
	for slot := range r.get(r.root, "channels").Members() {
		if c := r.channel(slot, slot.Key); c != nil {
			channels = append(channels, c)
			r.readChannelOperations(c)
		}
	}
	if r.version < firstOf3 && r.root.Get("channels") == nil && r.root.Get("operations") == nil {
		r.warningf(r.root, "The document has no channels, which AsyncAPI 2 requires even if they are empty.")
	}
	for slot := range r.get(r.root, "operations").Members() {
		r.readOperation(slot)
	}
	for _, c := range channels {
		r.keepIfEmpty(c)
		for _, message := range c.messages {
			if !c.used[message] {
				r.add(catalog.Use{At: c.route.At}, c, message)
			}
		}
	}
	if len(r.part.Uses) == 0 {
		r.readComponentMessages()
	}
	r.dropRepeats()
}

// readComponentMessages shows the messages of a document whose channels have none.
func (r *reader) readComponentMessages() {
	listed := r.get(r.get(r.root, "components"), "messages")
	for slot := range listed.Members() {
		r.add(catalog.Use{At: slot.Position()}, nil, r.message(slot, nameHints{key: slot.Key}))
	}
	// A document without channels is a library of messages, which is no fault.
	if channels := r.get(r.root, "channels"); len(r.part.Uses) > 0 && channels != nil && len(channels.Items) > 0 {
		r.warningf(listed, "No channel lists any of these messages, so they are shown without a channel, a publisher or a subscriber.")
	}
}

// operation reads what an operation says about all of its messages.
func (r *reader) operation(slot *document.Node, op traitLayers, action catalog.Action) catalog.Use {
	use := catalog.Use{
		Action:      action,
		Role:        r.role(op),
		At:          slot.Position(),
		Summary:     r.text(r.mergedValue(op, "summary")),
		Description: r.text(r.mergedValue(op, "description")),
		Security:    r.security(r.mergedValue(op, "security")),
	}
	bindings, block := r.mergedValue(op, "bindings"), r.mergedValue(op, contract.Key)
	use.Bindings = r.bindings(bindings)
	switch {
	case action != catalog.Send || r.mergedValue(op, "reply") != nil:
		use.Consumer = r.contracts().Consumer(block)
		if use.Consumer.ConsumerGroup == nil {
			use.Consumer.ConsumerGroup = r.kafkaGroup(r.get(r.get(r.follow(bindings), "kafka"), "groupId"))
		}
	case block != nil:
		r.findings.Add(catalog.Warningf(catalog.RuleIgnoredKey, block.Position(),
			"%s has no effect on an operation that sends.", contract.Key).
			WithFix("Move it to the message or the channel. On an operation it is the contract of a receiver."))
	}
	return use
}

// add records that an operation uses a message. The channel may be nil.
func (r *reader) add(use catalog.Use, c *channel, message *catalog.Message) {
	if message == nil || r.tooManyUses {
		return
	}
	if r.tooManyUses = len(r.part.Uses) == MaxUses; r.tooManyUses {
		r.part.Findings.Add(catalog.Errorf(catalog.RuleLimit, use.At,
			"The document pairs operations with messages more than %d times, so the rest are not shown.", MaxUses))
		return
	}
	if use.Message = message; use.Action != catalog.Receive {
		use.Consumer = catalog.Consumer{}
	}
	if c != nil {
		use.Route = c.route
		if _, listed := c.used[message]; listed {
			c.used[message] = true
		}
		r.addTagsAndLinks(message, traitLayers{c.node})
	}
	r.part.Uses = append(r.part.Uses, &use)
}

// addTagsAndLinks gives a message the tags and links of its channel or its operation,
// which have no place of their own to show them.
func (r *reader) addTagsAndLinks(message *catalog.Message, from traitLayers) {
	message.Tags = append(message.Tags, r.tags(r.mergedValue(from, "tags"))...)
	message.Links = append(message.Links, r.links(r.mergedValue(from, "externalDocs"))...)
}

// dropRepeats removes what a message was given by more than one of its uses.
func (r *reader) dropRepeats() {
	for _, messages := range []iter.Seq[*catalog.Message]{maps.Values(r.messages), maps.Values(r.unreachable)} {
		for m := range messages {
			m.Tags, m.Links, m.Findings = distinct(m.Tags), distinct(m.Links), distinct(m.Findings)
		}
	}
}

func (r *reader) addAll(use catalog.Use, op traitLayers, c *channel, messages []*catalog.Message) {
	if len(messages) == 0 && c != nil {
		empty := use
		empty.Route = c.route
		c.emptyUses = append(c.emptyUses, &empty)
	}
	for _, message := range messages {
		if r.add(use, c, message); r.tooManyUses {
			return
		}
		r.addTagsAndLinks(message, op)
	}
}
