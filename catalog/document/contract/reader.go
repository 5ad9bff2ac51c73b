// Package contract reads Eventbook's own keys: x-contract on a service, a
// channel, a message, a field or a receiving operation. Its Reader also serves
// the other files whose keys are ours.
package contract

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/support/textutil"
)

// Key is the extension under which a contract stands.
const Key = "x-contract"

// Reader reads values as people type them, and reports those that it cannot.
// Its methods accept a nil node, which is a value that is not stated.
type Reader struct {
	Files    document.Files
	Findings *catalog.Findings
	// From is the source that every fact is marked with. It is empty for x-contract itself.
	From string
}

// Keys says what to do with each key of a mapping.
type Keys map[string]func(*document.Node)

// Mapping passes each member to its key's function. Keys match in any letter
// case and with any separators; an unknown one is reported with the nearest known.
func (r Reader) Mapping(n *document.Node, keys Keys) {
	r.MappingWithRest(n, keys, func(*document.Node) bool { return false })
}

// MappingWithRest is Mapping, but offers each unknown member to rest, which reports whether it takes it.
func (r Reader) MappingWithRest(n *document.Node, keys Keys, rest func(*document.Node) bool) {
	n = r.follow(n)
	if n.Kind() > document.Null && n.Kind() != document.Object {
		r.invalid(n, "%s must be a mapping with the keys %s, not %s.", keyLabel(n), strings.Join(keys.names(), ", "), n.Kind())
	}
	for member := range n.Members() {
		if known := keys.canonicalName(member.Key); known != "" {
			// The exact spelling counts, wherever it stands.
			if exact := n.Get(known); exact != nil && exact != member {
				r.Findings.Add(catalog.Warningf(catalog.RuleIgnoredKey, member.Position(),
					"The key %q is ignored, since %s stands on line %d.", member.Key, known, exact.Line))
			} else {
				keys[known](member)
			}
			continue
		}
		if strings.HasPrefix(member.Key, "x-") || member.Key == "$schema" || rest(member) {
			continue
		}
		finding := catalog.Warningf(catalog.RuleUnknownKey, member.Position(), "The key %q is not known here, and is ignored.", member.Key)
		if near := catalog.NearestName(member.Key, keys.names()); near != "" {
			finding.Message += " Did you mean " + near + "?"
		}
		r.Findings.Add(finding.WithFix("The keys here are %s.", strings.Join(keys.names(), ", ")))
	}
}

// OpenMapping returns a mapping whose keys are the author's, and reports any other value.
func (r Reader) OpenMapping(n *document.Node, name, content string) *document.Node {
	if n = r.follow(n); n.Kind() > document.Null && n.Kind() != document.Object {
		r.invalid(n, "%s must be a mapping from %s, not %s.", name, content, n.Kind())
		return nil
	}
	return n
}

// Find returns the function of a key in any spelling, or nil.
func (k Keys) Find(key string) func(*document.Node) { return k[k.canonicalName(key)] }

// canonicalName returns our spelling of a key, or "".
func (k Keys) canonicalName(key string) string {
	if k[key] != nil {
		return key
	}
	key = textutil.Fold(key)
	for known := range k {
		if textutil.Fold(known) == key {
			return known
		}
	}
	return ""
}

func (k Keys) names() []string { return slices.Sorted(maps.Keys(k)) }

// keyLabel names a value in a finding. An item of a list has no key.
func keyLabel(n *document.Node) string { return cmp.Or(strings.TrimSpace(n.Key), "This item") }

func (r Reader) follow(n *document.Node) *document.Node {
	return document.Follow(r.Files, n, r.Findings)
}

func (r Reader) invalid(n *document.Node, format string, args ...any) {
	r.Findings.Add(catalog.Errorf(catalog.RuleValue, n.Position(), format, args...))
}

// HasValue reports whether a key has a value, whether or not that can be read.
func HasValue(n *document.Node) bool { return n.Kind() >= document.Array || n.Fact("") != nil }

// Text reads a scalar.
func (r Reader) Text(n *document.Node) *catalog.Text {
	if n = r.follow(n); n.Kind() >= document.Array {
		r.invalid(n, "%s must be text, not %s.", keyLabel(n), n.Kind())
	}
	return n.Fact(r.From)
}

// List reads a list of scalars. A lone scalar is a list of one.
func (r Reader) List(n *document.Node) []catalog.Text {
	n = r.follow(n)
	items := []*document.Node{n}
	if n.Kind() == document.Array {
		items = slices.Collect(n.Elements())
	}
	var texts []catalog.Text
	for _, item := range items {
		if item.Kind() >= document.Array && item.Ref() == nil {
			r.invalid(item, "%s must be a list of texts, but holds %s.", keyLabel(n), item.Kind())
		} else if text := r.Text(item); text != nil {
			texts = append(texts, *text)
		}
	}
	return texts
}

// names reads a list of names, which may also be typed as one text with commas.
func (r Reader) names(n *document.Node) []catalog.Text {
	n = r.follow(n)
	listed := r.List(n)
	if n.Kind() != document.String || len(listed) != 1 {
		return listed
	}
	var names []catalog.Text
	for name := range strings.SplitSeq(listed[0].Value, ",") {
		if name = strings.TrimSpace(name); name != "" {
			names = append(names, catalog.Text{Value: name, At: listed[0].At, From: r.From})
		}
	}
	return names
}

// Choice reads one of a fixed set of words, in any spelling.
func (r Reader) Choice(n *document.Node, choices ...string) *catalog.Text {
	return r.choose(n, r.Text(n), choices...)
}

func (r Reader) choose(n *document.Node, text *catalog.Text, choices ...string) *catalog.Text {
	if text == nil {
		return nil
	}
	if i := slices.IndexFunc(choices, func(choice string) bool { return textutil.SameName(choice, text.Value) }); i >= 0 {
		text.Value = choices[i]
		return text
	}
	r.invalid(n, "%s is %q, but must be one of %s.", keyLabel(n), text.Value, strings.Join(choices, ", "))
	return nil
}

// Bool reads true, false, yes or no.
func (r Reader) Bool(n *document.Node) *catalog.Fact[bool] {
	word := r.Choice(n, "true", "false", "yes", "no")
	return withValue(word, word.Get() == "true" || word.Get() == "yes")
}

// withValue returns a fact with another value at the same place, or nil for nil.
func withValue[T any](text *catalog.Text, value T) *catalog.Fact[T] {
	if text == nil {
		return nil
	}
	return &catalog.Fact[T]{Value: value, At: text.At, From: text.From}
}

// listFact returns a list as one fact at the list's own place, or nil when it is empty.
func listFact(n *document.Node, texts []catalog.Text) *catalog.Fact[[]string] {
	if len(texts) == 0 {
		return nil
	}
	fact := &catalog.Fact[[]string]{At: n.Position(), From: texts[0].From}
	for _, text := range texts {
		fact.Value = append(fact.Value, text.Value)
	}
	return fact
}
