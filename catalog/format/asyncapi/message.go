package asyncapi

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/format/bare"
)

// reference is the text of a $ref with the file that it stands in.
type reference struct {
	file *document.File
	text string
}

// message reads the message that an entry holds or refers to, or returns nil
// when it holds something else.
func (r *reader) message(slot *document.Node, where nameHints) *catalog.Message {
	n, broken := r.resolve(slot)
	if n == nil && slot.Ref() != nil {
		return r.unreachableMessage(slot, where, broken)
	}
	r.findings.Add(broken...)
	if known := r.messages[n]; known != nil {
		return known
	}
	if n.Kind() != document.Object {
		r.check(n, &messageSpec)
		return nil
	}
	defer r.useVersionOf(n)()
	m := &catalog.Message{At: n.Position()}
	r.messages[n] = m
	outer := r.findings
	r.findings = &m.Findings
	all := r.withTraits(n, &messageTraitSpec)
	r.check(n, &messageSpec)
	if r.declared < firstOf3 {
		r.checkUnique(r.mergedValue(all, "messageId"), n)
	}
	r.describe(m, n, all)
	m.Name, m.Unnamed = r.name(slot, n, all, where)
	if own := r.ownName(m, n, all, where); own != "" && own != m.Name {
		m.Name, m.FormerName, m.Unnamed = own, m.Name, false
	}
	if n.Key != m.Name && n.Key != "message" {
		m.DefinedAs = n.Key
	}
	r.caption(m, all, where)
	r.findings, m.Findings = outer, m.Findings.Sorted()
	return m
}

func (r *reader) describe(m *catalog.Message, defining *document.Node, all traitLayers) {
	m.Kind = r.kind(r.mergedValue(all, "x-eventcatalog-message-type"))
	m.Role = r.role(all)
	m.Title = r.text(cmp.Or(r.mergedValue(all, "title"), r.mergedValue(all, "x-ep-event-name")))
	m.Summary = r.text(r.mergedValue(all, "summary"))
	m.Description = r.text(r.mergedValue(all, "description"))
	m.ContentType = r.text(cmp.Or(r.mergedValue(all, "contentType"), defining.File.Root.Get("defaultContentType"), r.root.Get("defaultContentType")))
	payload, format := r.schemaNode(all, "payload")
	if isBareSchema(defining) {
		payload = defining
	}
	m.Payload, m.UnreadFormat = r.schema(payload, cmp.Or(format, r.mergedValue(all, "schemaFormat")))
	if strings.Contains(payload.Ref().Str(), "://") {
		// While the URL led nowhere, the file was an event of its own.
		m.PayloadID = bare.EventIDOf(m.Payload)
	}
	m.Headers, _ = r.schema(r.schemaNode(all, "headers"))
	if r.version < firstOf3 && m.Headers != nil && m.Headers.Format() == catalog.JSONSchema {
		r.checkHeadersType(r.mergedValue(all, "headers"))
	}
	if id := r.follow(r.mergedValue(all, "correlationId")); id.Kind() == document.Object {
		m.Correlation = &catalog.Correlation{Location: r.text(id.Get("location")), Description: r.text(id.Get("description"))}
	}
	m.Examples = r.examples(r.mergedValue(all, "examples"), m.Payload)
	m.Bindings = r.bindings(r.mergedValue(all, "bindings"))
	r.addTagsAndLinks(m, all)
	m.Contract = r.lifecycle(all)
	if m.Contract.Status == nil {
		// AsyncAPI has deprecated only on a schema, so that is where careful authors put it.
		m.Contract.Status = statusIf(cmp.Or(payload.Get("deprecated"), r.followSilently(payload).Get("deprecated")), catalog.Deprecated)
	}
	for _, layer := range all {
		if block := layer.Get(contract.Key); block != nil {
			m.Contract = r.contractBlock(block).WithDefaults(m.Contract)
		}
	}
}

// checkHeadersType warns of headers in AsyncAPI 2 that are said to be anything but an object.
func (r *reader) checkHeadersType(headers *document.Node) {
	if stated := r.followSilently(headers).Get("type"); stated != nil && stated.Str() != "object" {
		r.warningf(stated, "In AsyncAPI 2, the type of headers must be object. Other tools reject the document.")
	}
}

// isBareSchema reports whether an author has put a payload where its message belongs.
func isBareSchema(n *document.Node) bool {
	return n.Get("payload") == nil && n.Get("properties").Kind() == document.Object
}

// unreachableMessage stands in for a message whose definition cannot be read,
// since its name, its channel and its direction are still known.
func (r *reader) unreachableMessage(slot *document.Node, where nameHints, cause catalog.Findings) *catalog.Message {
	last := slot
	for _, hop := range r.referenceChain(slot) {
		last = hop
	}
	key := reference{last.File, last.Ref().Text}
	m := r.unreachable[key]
	if m == nil {
		m = &catalog.Message{Kind: catalog.KindEvent, At: last.Position()}
		m.Name, m.Unnamed = r.name(slot, last, nil, where)
		r.unreachable[key] = m
	}
	m.Findings.Add(cause...)
	return m
}
