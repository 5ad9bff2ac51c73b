package avro

import (
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

const nameRule = "must start with a letter or _, and hold only A-Z, a-z, 0-9 and _"

// define reads a record, an enum or a fixed.
func (r *reader) define(n *document.Node, namespace string) *avroType {
	if t := r.defined[n]; t != nil {
		return t
	}
	t := &avroType{kind: kindOf(n), name: definedName(n, namespace), source: n, doc: r.doc(n)}
	if earlier := r.named[t.name]; earlier != nil && earlier.source != nil && n.Get("name") != nil {
		if r.isRedefinitionOf(t, earlier) {
			r.defined[n] = earlier
			return earlier
		}
	} else {
		r.checkName(t)
		r.named[t.name] = t
	}
	r.defined[n] = t
	r.checkAliases(n.Get("aliases"))
	switch t.kind {
	case record:
		r.fields(t)
	case enum:
		r.symbols(t)
	default:
		r.size(t)
	}
	return t
}

// isRedefinitionOf reports whether a second definition of a name says the same as the
// first. Copies in different files and YAML aliases are how tools share types.
func (r *reader) isRedefinitionOf(t, earlier *avroType) bool {
	alias := &t.source.Items[0] == &earlier.source.Items[0]
	same := alias || t.source.JSON() == earlier.source.JSON()
	if !alias && (!same || t.source.File == earlier.source.File) {
		severity := catalog.Errorf
		if same || t.source.File != earlier.source.File {
			severity = catalog.Warningf
		}
		r.findings.Add(severity(catalog.RuleSchema, t.source.Position(),
			"The type %s is defined a second time; the first is at %s.", t.name, earlier.source.Position()).
			WithFix("Define it once, and write %q for each later use.", t.name))
	}
	return same
}

func (r *reader) checkName(t *avroType) {
	name := t.source.Get("name")
	switch {
	case name.Str() == "" && r.depth == 1 && document.SyntaxOf(t.source.File.Path) == document.YAML:
		// AsyncAPI's own parser takes a payload without a name, and nothing can refer to it.
		r.findings.Add(catalog.Warningf(catalog.RuleSchema, t.source.Position(), "The %s has no name, which Avro libraries require.", t.kind))
	case name.Str() == "":
		r.invalid(t.source, "The %s has no name.", t.kind)
	case !validName(shortName(t.name)):
		r.invalid(name, "The name %q %s.", name.Text, nameRule)
	case kind(shortName(t.name)).primitive():
		r.invalid(name, "The name %q belongs to a primitive type.", name.Text)
	case strings.Contains(name.Text, "."):
		r.checkNamespace(name, namespaceOf(name.Text))
	default:
		r.checkNamespace(t.source.Get("namespace"), t.source.Get("namespace").Str())
	}
}

// checkNamespace only warns, since many libraries let any namespace pass.
func (r *reader) checkNamespace(n *document.Node, namespace string) {
	for part := range strings.SplitSeq(namespace, ".") {
		if namespace != "" && !validName(part) {
			r.findings.Add(catalog.Warningf(catalog.RuleSchema, n.Position(), "Each part of the namespace %q %s.", namespace, nameRule))
			return
		}
	}
}

// list returns a list that a definition must have, or nil.
func (r *reader) list(t *avroType, key string) *document.Node {
	written := t.source.Get(key)
	list := r.follow(written)
	if list.Kind() == document.Array {
		t.index = make(map[string]int, len(list.Items))
		return list
	}
	r.broken = true
	if written == nil || list != nil {
		r.invalid(t.source, "The %s needs a list of %s.", t, key)
	}
	return nil
}

// addName enters a field's or symbol's name, and reports whether it is a new one.
func (r *reader) addName(t *avroType, what string, name *document.Node) bool {
	if _, twice := t.index[name.Text]; twice {
		r.invalid(name, "The %s has the %s %q twice.", t, what, name.Text)
		return false
	}
	if !validName(name.Text) {
		r.invalid(name, "The %s name %q %s.", what, name.Text, nameRule)
	}
	t.index[name.Text] = len(t.index)
	return true
}

func (r *reader) fields(t *avroType) {
	r.records = append(r.records, t)
	for written := range r.list(t, "fields").Elements() {
		n := r.follow(written)
		name := n.Get("name")
		if name.Str() == "" {
			r.broken = true
			if n != nil {
				r.invalid(n, "A field of the %s has no name.", t)
			}
		} else if r.addName(t, "field", name) {
			r.checkOrder(n.Get("order"))
			r.checkAliases(n.Get("aliases"))
			t.fields = append(t.fields, field{
				name: name.Text, doc: r.doc(n), source: n, contract: r.follow(n.Get(contract.Key)),
				typ: r.member(n, "type", "The field "+name.Text, namespaceOf(t.name)),
			})
		}
	}
}

func (r *reader) symbols(t *avroType) {
	for symbol := range r.list(t, "symbols").Elements() {
		if r.addName(t, "symbol", symbol) {
			t.symbols = append(t.symbols, symbol.Text)
		}
	}
	if fallback := t.source.Get("default"); fallback.Kind() > document.Null && t.index != nil && !t.hasDefaultSymbol() {
		r.invalid(fallback, "The default %s is not a symbol of the %s.", fallback.JSON(), t)
	}
}

func (t *avroType) hasDefaultSymbol() bool {
	_, has := t.index[t.source.Get("default").Str()]
	return has
}

func (r *reader) size(t *avroType) {
	size, err := strconv.ParseUint(t.source.Get("size").Str(), 10, 31)
	if err != nil {
		r.broken = true
		r.invalid(t.source, "The %s needs a size, as a whole number of bytes.", t)
		return
	}
	t.size = int(size)
	t.logical = r.logical(t)
}
