package jsonschema

import (
	"math/big"
	"slices"
	"strings"

	"eventbook/catalog"
)

// constrainedKind returns the kind of value that a displayed constraint is
// about, with KindAny for all. It reports false for any other keyword.
func constrainedKind(key string) (catalog.Kind, bool) {
	switch key {
	case "minLength", "maxLength", "pattern", "contentEncoding", "contentMediaType":
		return catalog.KindString, true
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf":
		return catalog.KindNumber, true
	case "minItems", "maxItems", "uniqueItems":
		return catalog.KindArray, true
	case "minProperties", "maxProperties":
		return catalog.KindObject, true
	}
	return catalog.KindAny, key == "readOnly" || key == "writeOnly"
}

// constraintsOf returns the tightest bounds that the schemas put on a kind of value.
func constraintsOf(f mergedSchemas, kind catalog.Kind) (list []catalog.Constraint) {
	if kind == catalog.KindInteger {
		kind = catalog.KindNumber
	}
	for _, p := range f.all {
		for key, value := range p.keywords() {
			about, shown := constrainedKind(key)
			if !shown || about != kind && about != catalog.KindAny && kind != catalog.KindAny ||
				value.False() || value.True() && keywordTypeOf(key) == exclusiveBoundKeyword {
				continue
			}
			list = tighten(list, catalog.Constraint{Name: boundName(p, key), Value: value.JSON().Plain()})
		}
	}
	return list
}

// boundName returns a keyword as later drafts spell it: draft 4 makes a bound
// exclusive with a flag beside it.
func boundName(p schemaNode, key string) string {
	if key == "minimum" || key == "maximum" {
		if exclusive := "exclusiveM" + key[1:]; p.get(exclusive).True() {
			return exclusive
		}
	}
	return key
}

func tighten(list []catalog.Constraint, c catalog.Constraint) []catalog.Constraint {
	if slices.Contains(list, c) {
		return list
	}
	i := slices.IndexFunc(list, func(other catalog.Constraint) bool { return other.Name == c.Name })
	if shape := keywordTypeOf(c.Name); i < 0 || shape != numberKeyword && shape != countKeyword && shape != exclusiveBoundKeyword {
		return append(list, c)
	}
	held, _ := new(big.Rat).SetString(list[i].Value)
	offered, _ := new(big.Rat).SetString(c.Value)
	if lower := strings.Contains(strings.ToLower(c.Name), "min"); lower == (offered.Cmp(held) > 0) {
		list[i] = c
	}
	return list
}
