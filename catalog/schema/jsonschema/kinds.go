package jsonschema

import (
	"math"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema/jsonschema/internal/logic"
)

// kinds is a set of JSON types.
type kinds logic.Kinds

const (
	stringKinds = kinds(logic.Strings)
	integers    = kinds(logic.Integers)
	fractions   = kinds(logic.Fractions)
	numbers     = kinds(logic.Numbers)
	booleans    = kinds(logic.Booleans)
	objects     = kinds(logic.Objects)
	arrays      = kinds(logic.Arrays)
	nulls       = kinds(logic.Nulls)
	allKinds    = kinds(logic.AllKinds)
)

func kindsNamed(name string) kinds {
	switch name {
	case "string":
		return stringKinds
	case "integer":
		return integers
	case "number":
		return numbers
	case "boolean":
		return booleans
	case "object":
		return objects
	case "array":
		return arrays
	case "null":
		return nulls
	}
	return 0
}

// kindsOf reads the value of a type keyword. It returns 0 for a malformed one.
func kindsOf(n *document.Node) (set kinds) {
	switch n.Kind() {
	case document.Null:
		// In YAML, the type "null" is often written without its quotes.
		if n.Text != "" {
			return nulls
		}
	case document.Array:
		for item := range n.Elements() {
			if item.Type == document.Array || kindsOf(item) == 0 {
				return 0
			}
			set |= kindsOf(item)
		}
		return set
	}
	return kindsNamed(n.Str())
}

func kindOfValue(n *document.Node) kinds {
	if n.Type == document.Number && numberOf(n) == math.Trunc(numberOf(n)) {
		return integers
	}
	return [...]kinds{
		document.Null: nulls, document.Bool: booleans, document.Number: numbers,
		document.String: stringKinds, document.Array: arrays, document.Object: objects,
	}[n.Type]
}

// list returns the set in the display model's terms.
func (k kinds) list() []catalog.Kind {
	list := make([]catalog.Kind, 0, 2)
	if k&fractions != 0 {
		k &^= integers
	}
	for bit, kind := range [...]catalog.Kind{
		catalog.KindString, catalog.KindInteger, catalog.KindNumber, catalog.KindBoolean,
		catalog.KindObject, catalog.KindArray, catalog.KindNull,
	} {
		if k&(1<<bit) != 0 {
			list = append(list, kind)
		}
	}
	return list
}

func (k kinds) names() (names []string) {
	for _, kind := range k.list() {
		names = append(names, kind.String())
	}
	return names
}

func (k kinds) String() string { return strings.Join(k.names(), " or ") }
