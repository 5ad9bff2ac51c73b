package avro

import (
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/support/textutil"
)

// form is how much of a type is written.
type form int

const (
	canonicalForm form = iota // Parsing Canonical Form.
	generatorForm             // Also the specification's other attributes. With any further one, a schema could put code into a generator's output.
	wholeForm
)

func encode(t *avroType, f form) encoder {
	e := encoder{out: make([]byte, 0, 1024), form: f, written: map[*avroType]bool{}}
	e.write(t, "")
	return e
}

type encoder struct {
	out     []byte
	form    form
	written map[*avroType]bool
	// depth is how far types lie within each other now, and maxDepth the most so far.
	depth, maxDepth int
}

func (e *encoder) raw(text string) { e.out = append(e.out, text...) }

func (e *encoder) quote(text string) { e.out, _ = jsontext.AppendQuote(e.out, text) }

// key starts a member of the object that is being written.
func (e *encoder) key(name string) {
	if e.out[len(e.out)-1] != '{' {
		e.raw(",")
	}
	e.quote(name)
	e.raw(":")
}

func (e *encoder) pair(name, value string) {
	e.key(name)
	e.quote(value)
}

func (e *encoder) list(length int, item func(int)) {
	e.raw("[")
	for i := range length {
		if i > 0 {
			e.raw(",")
		}
		item(i)
	}
	e.raw("]")
}

func (e *encoder) write(t *avroType, namespace string) {
	bare := t.kind.primitive() && (e.form == canonicalForm || t.source == nil || len(t.source.Items) == 1)
	switch {
	case len(e.out) > document.MaxFileSize:
		// References can repeat a large type so often that there must be an end.
	case t.kind == union:
		e.list(len(t.branches), func(i int) { e.write(t.branches[i], namespace) })
	case e.form == generatorForm && t.kind.named() && e.written[t] && namespaceOf(t.name) == namespace:
		// Only by its short name does Python's generator know a record that holds itself.
		e.quote(shortName(t.name))
	case bare || t.kind == unresolved || t.kind.named() && e.written[t]:
		e.quote(t.branchName())
	default:
		e.depth++
		e.maxDepth = max(e.maxDepth, e.depth)
		e.define(t, namespace)
		e.depth--
	}
}

func (e *encoder) define(t *avroType, namespace string) {
	e.raw("{")
	if t.kind.named() {
		e.written[t] = true
		e.name(t.name, namespace)
		namespace = namespaceOf(t.name)
	}
	e.pair("type", string(t.kind))
	e.doc(t.doc)
	switch t.kind {
	case record:
		e.key("fields")
		e.list(len(t.fields), func(i int) { e.field(&t.fields[i], namespace) })
	case enum:
		e.key("symbols")
		e.list(len(t.symbols), func(i int) { e.quote(t.symbols[i]) })
	case array:
		e.key("items")
		e.write(t.elem, namespace)
	case mapKind:
		e.key("values")
		e.write(t.elem, namespace)
	case fixed:
		e.key("size")
		e.raw(strconv.Itoa(t.size))
	}
	attributes := typeAttributes
	if !t.generatorsKnowLogicalType() {
		attributes = fieldAttributes
	}
	e.attributes(t.source, attributes, "name", "namespace", "type", "doc", "fields", "symbols", "items", "values", "size")
	e.raw("}")
}

func (e *encoder) name(full, around string) {
	if e.form == canonicalForm {
		e.pair("name", full)
		return
	}
	e.pair("name", shortName(full))
	if namespaceOf(full) != around {
		e.pair("namespace", namespaceOf(full))
	}
}

func (e *encoder) doc(doc string) {
	if e.form == generatorForm {
		doc = textutil.SafeInComment(doc)
	}
	if e.form != canonicalForm && doc != "" {
		e.pair("doc", doc)
	}
}

func (e *encoder) field(f *field, namespace string) {
	e.raw("{")
	e.pair("name", f.name)
	e.doc(f.doc)
	e.key("type")
	e.write(f.typ, namespace)
	e.attributes(f.source, fieldAttributes, "name", "type", "doc", contract.Key)
	if e.form == wholeForm && f.contract != nil {
		e.key(contract.Key)
		e.out = f.contract.AppendJSON(e.out)
	}
	e.raw("}")
}

// The attributes that are kept for generators. Some would act on a logicalType beside a field's type, which Avro ignores.
var (
	fieldAttributes = []string{"default", "aliases"}
	typeAttributes  = []string{"default", "aliases", "logicalType", "precision", "scale"}
)

// generatorsKnowLogicalType reports false where some generator would write a type that does not exist.
func (t *avroType) generatorsKnowLogicalType() bool {
	return t.logical.standard() && t.logical.name != "big-decimal" && (t.kind != fixed || t.logical.name == "decimal")
}

func (e *encoder) attributes(source *document.Node, forGenerators []string, except ...string) {
	if e.form == canonicalForm {
		return
	}
	for member := range source.Members() {
		if !slices.Contains(except, member.Key) && (e.form == wholeForm || slices.Contains(forGenerators, member.Key)) {
			e.key(member.Key)
			e.out = member.AppendJSON(e.out)
		}
	}
}
