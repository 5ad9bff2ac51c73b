package jsonschema

import (
	"math"
	"slices"
	"strconv"

	"eventbook/catalog/document"
)

// keywordType is the sort of value that a keyword takes.
type keywordType uint8

// The shapes. Those from schemaKeyword on hold schemas.
const (
	// annotationKeyword is an annotation or an extension, which constrains nothing.
	annotationKeyword keywordType = iota
	// locatorKeyword serves only to find schemas, as $id and $defs do.
	locatorKeyword
	referenceKeyword
	valueKeyword
	valueListKeyword
	typeListKeyword
	nameListKeyword
	textKeyword
	patternKeyword
	booleanKeyword
	numberKeyword
	countKeyword
	multipleKeyword
	exclusiveBoundKeyword
	schemaKeyword
	schemaOrListKeyword
	schemaListKeyword
	schemaMapKeyword
	dependencyMapKeyword
)

func keywordTypeOf(key string) keywordType {
	switch key {
	case "$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary", "$defs", "definitions":
		return locatorKeyword
	case "$ref", "$dynamicRef", "$recursiveRef":
		return referenceKeyword
	case "const":
		return valueKeyword
	case "enum":
		return valueListKeyword
	case "type":
		return typeListKeyword
	case "required":
		return nameListKeyword
	case "format":
		return textKeyword
	case "pattern":
		return patternKeyword
	case "uniqueItems":
		return booleanKeyword
	case "minimum", "maximum":
		return numberKeyword
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains":
		return countKeyword
	case "multipleOf":
		return multipleKeyword
	case "exclusiveMinimum", "exclusiveMaximum":
		return exclusiveBoundKeyword
	case "additionalProperties", "additionalItems", "unevaluatedProperties", "unevaluatedItems",
		"propertyNames", "contains", "not", "if", "then", "else":
		return schemaKeyword
	case "items":
		return schemaOrListKeyword
	case "allOf", "anyOf", "oneOf", "prefixItems":
		return schemaListKeyword
	case "properties", "patternProperties", "dependentSchemas":
		return schemaMapKeyword
	case "dependencies", "dependentRequired":
		return dependencyMapKeyword
	}
	return annotationKeyword
}

func (s keywordType) constrains() bool { return s > referenceKeyword }

// maxMagnitude is the largest power of ten in a number that is worked with.
// Exact arithmetic on 1e999999999 would exhaust the memory.
const maxMagnitude = 1000

// expectation returns what a value of this shape must be, or "" if n is that.
func (s keywordType) expectation(n *document.Node, dialect Dialect) string {
	fits, wanted := true, ""
	switch kind := n.Kind(); s {
	case valueListKeyword, schemaListKeyword:
		fits, wanted = kind == document.Array && len(n.Items) > 0, "a list of at least one"
	case typeListKeyword:
		fits, wanted = kindsOf(n) != 0, "string, number, integer, boolean, object, array or null, or a list of these"
	case nameListKeyword:
		fits, wanted = isNameList(n), "a list of property names"
	case textKeyword, patternKeyword, referenceKeyword:
		fits, wanted = kind == document.String, "text"
	case booleanKeyword:
		fits, wanted = kind == document.Bool, "true or false"
	case numberKeyword:
		fits, wanted = isNumber(n), "a number"
	case countKeyword:
		fits, wanted = isNumber(n) && numberOf(n) >= 0 && numberOf(n) == math.Trunc(numberOf(n)), "a whole number from 0 up"
	case multipleKeyword:
		fits, wanted = isNumber(n) && numberOf(n) > 0, "a number above 0"
	case exclusiveBoundKeyword:
		fits, wanted = isNumber(n) || kind == document.Bool && (dialect == Draft4 || dialect == OpenAPI), "a number"
	case schemaKeyword, schemaOrListKeyword:
		fits, wanted = isSchema(n) || s == schemaOrListKeyword && kind == document.Array, "a schema"
	case schemaMapKeyword, dependencyMapKeyword:
		fits, wanted = kind == document.Object, "a mapping"
	}
	if fits {
		return ""
	}
	return wanted
}

func isEmptyList(n *document.Node) bool { return n.Kind() == document.Array && len(n.Items) == 0 }

func isSchema(n *document.Node) bool { return n.Kind() == document.Object || n.Kind() == document.Bool }

func isNumber(n *document.Node) bool {
	return n.Kind() == document.Number && isWithinMagnitude(string(n.JSON()))
}

func isNameList(n *document.Node) bool {
	return n.Kind() == document.Array &&
		!slices.ContainsFunc(n.Items, func(name document.Node) bool { return name.Type >= document.Array })
}

// isWithinMagnitude reports whether a JSON number is within maxMagnitude.
func isWithinMagnitude(number string) bool {
	for i, c := range []byte(number) {
		if c == 'e' || c == 'E' {
			exponent, err := strconv.Atoi(number[i+1:])
			return err == nil && i <= maxMagnitude && exponent <= maxMagnitude && exponent >= -maxMagnitude
		}
	}
	return len(number) <= maxMagnitude
}

// numberOf returns a number roughly, and 0 for any other node.
func numberOf(n *document.Node) float64 {
	number, _ := strconv.ParseFloat(string(n.JSON()), 64)
	return number
}

// countOf returns a count, capped far above the size of any payload.
func countOf(n *document.Node) int { return int(min(numberOf(n), math.MaxInt32/2)) }

// subschemas calls visit for each schema that a keyword's value holds.
func (s keywordType) subschemas(n *document.Node, visit func(*document.Node)) {
	switch {
	case s < schemaKeyword:
	case s == schemaKeyword || s == schemaOrListKeyword && n.Kind() != document.Array:
		visit(n)
	default:
		for i := range n.Items {
			if s != dependencyMapKeyword || !isNameList(&n.Items[i]) {
				visit(&n.Items[i])
			}
		}
	}
}
