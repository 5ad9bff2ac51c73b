package asyncapi

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

func isExtension(key string) bool { return strings.HasPrefix(key, "x-") }

// check reports, once, how an object and all within it differ from the specification.
func (r *reader) check(slot *document.Node, s *objectSpec) {
	r.checkBesideReference(slot)
	n := r.follow(slot)
	defer r.useVersionOf(n)()
	if n == nil || r.checked[n] || r.version < s.since {
		return
	}
	r.checked[n] = true
	if s.lenient && n.Kind() != document.Object && n.Kind() != document.Null {
		r.warningf(n, "%s must be %s, not %s.", capitalised(s.name), document.Object, n.Kind())
		return
	}
	if !r.hasKind(n, document.Object, s.name) {
		return
	}
	if s == &messageSpec && isBareSchema(n) {
		r.findings.Add(catalog.Errorf(catalog.RuleStructure, n.Position(),
			"This schema is used as a message. Eventbook shows it as the payload, but other tools reject the document.").
			WithFix("Put the schema, or the reference to it, under payload."))
		return
	}
	r.checkKeys(n, s)
	if typed := s.byType[n.Get("type").Str()]; typed != nil {
		r.checkKeys(n, typed)
	}
}

func (r *reader) checkKeys(n *document.Node, s *objectSpec) {
	for member := range n.Members() {
		switch rule, known := s.keys[member.Key]; {
		case known && rule.existsIn(r.version):
			r.checkValue(member, rule)
		case known:
			r.reportOtherVersion(member, rule, s)
		case member.Key == contract.Key && !s.contract:
			r.findings.Add(catalog.Warningf(catalog.RuleIgnoredKey, member.Position(), "%s has no effect on %s.", contract.Key, s.name).
				WithFix("Move it to info, a channel, a message or an operation that receives."))
		case !isExtension(member.Key) && !s.open && r.version > s.openUntil:
			r.reportUnknown(member, s)
		}
	}
	for _, key := range s.required {
		if rule := s.keys[key]; n.Get(key) == nil && rule.existsIn(r.version) && (rule.counterpartKey == "" || n.Get(rule.counterpartKey) == nil) {
			r.report(n, s, "%s has no %s, which AsyncAPI requires.", capitalised(s.name), key)
		}
	}
}

func (r *reader) checkBesideReference(slot *document.Node) {
	if slot.Ref() == nil {
		return
	}
	for member := range slot.Members() {
		if member.Key == contract.Key || member.Key != "$ref" && !isExtension(member.Key) {
			r.findings.Add(catalog.Warningf(catalog.RuleIgnoredKey, member.Position(),
				"%s stands beside a $ref, where AsyncAPI ignores it.", cmp.Or(member.Key, "An empty key")).
				WithFix("Move it to what the reference leads to."))
		}
	}
}

func (r *reader) checkValue(member *document.Node, rule keySpec) {
	switch {
	case rule.schema && member.Kind() == document.String:
		r.findings.Add(catalog.Warningf(catalog.RuleStructure, member.Position(), "%s must be a schema, not text.", member.Key).
			WithFix("Write {type: string, const: %q}.", member.Text))
		return
	case rule.kind == document.Missing:
		r.checkFit(member, r.followSilently(member), rule.value)
		return
	case rule.kind == document.Object && rule.each == nil:
		r.check(member, rule.object)
		return
	case rule.kind == document.String && member.Ref() != nil:
		r.warningf(member, "AsyncAPI allows no $ref in %s. Eventbook follows it, but other tools reject the document.", member.Key)
	}
	n := r.follow(member)
	if n == nil || rule.nullable && n.Kind() == document.Null || !r.hasKind(n, rule.kind, member.Key) {
		return
	}
	r.checkFit(member, n, rule.value)
	switch {
	case rule.examples:
		r.checkExamples(n)
	case rule.each == &tagSpec && rule.kind == document.Array:
		if names := r.tags(n); len(names) != len(distinct(names)) {
			r.warningf(member, "These tags hold one name twice.")
		}
	}
	for i := range n.Items {
		if rule.each != nil && !isExtension(n.Items[i].Key) {
			r.check(&n.Items[i], rule.each)
		}
	}
}

// hasKind reports a value of the wrong kind. What is only empty or unquoted is
// still read as it was meant, and so is no error.
func (r *reader) hasKind(n *document.Node, want document.Kind, what string) bool {
	switch got := n.Kind(); {
	case got == want:
		return true
	case got == document.Null:
		r.warningf(n, "%s is empty, but must be %s.", capitalised(what), want)
	case want == document.String && got < document.String:
		r.findings.Add(catalog.Warningf(catalog.RuleStructure, n.Position(), "%s must be text, but other tools read %s as %s.", what, n.Text, got).
			WithFix("Put it in quotes."))
	default:
		r.errorf(n, "%s must be %s, not %s.", capitalised(what), want, got)
	}
	return false
}

// uniqueID is an operationId or a messageId.
type uniqueID struct{ key, value string }

// checkUnique reports an id that something else in the document already has.
func (r *reader) checkUnique(id, owner *document.Node) {
	if id.Str() == "" {
		return
	}
	key := uniqueID{id.Key, id.Text}
	if first := r.ids[key]; first == nil {
		r.ids[key] = owner
	} else if first != owner {
		r.errorf(id, "The %s %q is already used at %s.", id.Key, id.Text, first.Position())
	}
}
