package asyncapi

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// nameHints is what the place where a message is listed can say about its name.
type nameHints struct {
	// key is the message's key in its channel, if it has one.
	key     string
	channel *channel
	// siblingCount is how many messages are listed there.
	siblingCount int
}

// name returns a message's name, and whether it had to be made from something
// that is not the message's own. The slot leads to the definition n.
func (r *reader) name(slot, n *document.Node, all traitLayers, where nameHints) (name string, unnamed bool) {
	if name = cmp.Or(r.text(r.mergedValue(all, "name")), r.text(r.mergedValue(all, "messageId"))); name != "" {
		return name, false
	}
	var componentKey, channelKey, target string
	for _, hop := range r.referenceChain(slot) {
		_, pointer, _ := strings.Cut(hop.Ref().Text, "#")
		switch target = targetName(hop.Ref().Text); {
		case path.Dir(pointer) == "/components/messages":
			componentKey = target
		case strings.HasPrefix(pointer, "/channels/") && path.Base(path.Dir(pointer)) == "messages":
			channelKey = target
		}
	}
	name = cmp.Or(componentKey, r.componentKey(n), channelKey, where.key,
		r.text(r.mergedValue(all, "title")), r.text(r.mergedValue(all, "x-ep-event-name")))
	if name != "" {
		return name, false
	}
	// An address cannot tell apart the several messages of one channel.
	if payload := r.mergedValue(all, "payload").Ref(); target == "" && payload != nil && where.siblingCount > 1 {
		target = targetName(payload.Text)
	}
	if c := where.channel; c != nil {
		target = cmp.Or(target, r.text(c.node.Get("x-ep-event-name")), c.route.Address, c.route.Key)
	}
	return cmp.Or(target, "message"), true
}

// ownName returns what a message calls itself where the specification gives it a
// name that others may share, or "". In AsyncAPI 2, all that use a trait take its name.
func (r *reader) ownName(m *catalog.Message, n *document.Node, all traitLayers, where nameHints) string {
	if m.Unnamed && where.siblingCount > 1 {
		return statedType(n)
	}
	own := n.Get("name")
	if name := own.Str(); name == "" || r.mergedValue(all, "name") == own || name == m.Name {
		return ""
	}
	r.findings.Add(catalog.Warningf(catalog.RuleStructure, own.Position(),
		"In AsyncAPI 2 a trait wins over its message, so other tools call this message %s.", m.Name).WithFix("Remove the name from the trait."))
	return own.Str()
}

// statedType returns the event type that a tool's extension gives a message, or "".
// Alternatives that share a payload may have nothing else to tell them apart.
func statedType(message *document.Node) string {
	for member := range message.Members() {
		if strings.HasPrefix(member.Key, "x-") && strings.HasSuffix(member.Key, "-event-type") {
			return strings.TrimSpace(member.Str())
		}
	}
	return ""
}

// referenceChain returns the references that lead from a node to its definition.
func (r *reader) referenceChain(n *document.Node) (hops []*document.Node) {
	var ignored catalog.Findings
	for ; n.Ref() != nil && len(hops) < document.MaxRefChain; n = document.Resolve(r.files, n.Ref(), &ignored) {
		hops = append(hops, n)
	}
	return hops
}

// componentKey returns the key under this document's components that leads to a message.
func (r *reader) componentKey(n *document.Node) string {
	if r.componentKeys == nil {
		r.componentKeys = map[*document.Node]string{}
		for slot := range r.followSilently(r.followSilently(r.root.Get("components")).Get("messages")).Members() {
			if defined := r.followSilently(slot); r.componentKeys[defined] == "" || defined == slot {
				r.componentKeys[defined] = slot.Key
			}
		}
	}
	return r.componentKeys[n]
}

// targetName returns the last step of a reference's pointer, or else the name
// of its file. It is empty for a step that is only a place in an operation.
func targetName(ref string) string {
	address, pointer, _ := strings.Cut(strings.TrimSpace(ref), "#")
	name := pointer[strings.LastIndex(pointer, "/")+1:]
	if name == "" {
		name = address[strings.LastIndexAny(address, `/\`)+1:]
		name = strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".schema")
	} else if strings.HasSuffix(pointer, "/publish/message") || strings.HasSuffix(pointer, "/subscribe/message") ||
		strings.HasSuffix(path.Dir(pointer), "/oneOf") {
		return ""
	}
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	return strings.ReplaceAll(strings.ReplaceAll(name, "~1", "/"), "~0", "~")
}
