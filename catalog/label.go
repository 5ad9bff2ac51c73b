package catalog

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog/support/textutil"
)

var kindNames = [...]string{
	KindAny: "any", KindNull: "null", KindBoolean: "boolean", KindInteger: "integer",
	KindNumber: "number", KindString: "string", KindBytes: "bytes", KindObject: "object",
	KindArray: "array", KindMap: "map", KindUnion: "union", KindUnresolved: "unresolved",
}

// String returns the kind's word, as in "string".
func (k Kind) String() string { return kindNames[k] }

// A label spells out this many levels and alternatives, and then abbreviates.
const (
	maxLabelDepth    = 3
	maxLabelVariants = 4
)

// Label returns the type in a few words: "string", "array of Depot", "integer
// or string". It leaves out whether the type is nullable.
func (t *Type) Label() string { return t.label(maxLabelDepth) }

func (t *Type) label(depth int) string {
	switch {
	case t.Kind == KindUnion && depth > 0 && len(t.Variants) > 0:
		return t.variantsLabel(depth)
	case t.Native == "tuple" && depth > 0 && t.Elem != nil:
		return "tuple of " + textutil.ListFunc(t.Elem.Variants, maxLabelVariants, func(item *Type) string { return item.label(depth - 1) })
	case (t.Kind == KindArray || t.Kind == KindMap) && depth > 0 && t.Elem != nil:
		return cmp.Or(t.Native, t.Kind.String()) + " of " + t.Elem.label(depth-1)
	case t.Kind == KindObject:
		return cmp.Or(t.Name, t.Native, t.Kind.String())
	}
	return cmp.Or(t.Native, t.Kind.String())
}

func (t *Type) variantsLabel(depth int) string {
	var labels []string
	variants := t.Variants
	if choices := t.choices(); choices > 0 {
		variants = variants[:choices]
	}
	for _, variant := range variants {
		label := variant.label(depth - 1)
		if slices.Contains(labels, label) {
			continue
		}
		if len(labels) == maxLabelVariants {
			labels = append(labels, "others")
			break
		}
		labels = append(labels, label)
	}
	return strings.Join(labels, " or ")
}

// Plain returns a string value without its quotes, and any other as it is.
func (j JSON) Plain() string {
	if len(j) < 2 || j[0] != '"' {
		return string(j)
	}
	if !strings.Contains(string(j), `\`) {
		return string(j[1 : len(j)-1])
	}
	// What cannot be unquoted comes out as replacement characters.
	text, _ := jsontext.AppendUnquote(nil, j)
	return string(text)
}

// Text spells a value for a reader: without quotes, unless that would make it
// invisible or let a string pass for a number or for null.
func (j JSON) Text() string {
	plain := j.Plain()
	if plain == "" || plain != strings.TrimSpace(plain) || json.Valid([]byte(plain)) {
		return string(j)
	}
	return plain
}

// literal returns the value of this type that is spelled as text.
func (t *Type) literal(text string) JSON {
	bare := t.Kind == KindBoolean || t.Kind == KindInteger || t.Kind == KindNumber
	if bare && json.Valid([]byte(text)) {
		return JSON(text)
	}
	quoted, _ := jsontext.AppendQuote(nil, text)
	return JSON(quoted)
}
