package jsonschema

import (
	"math"
	"slices"
	"strconv"

	"eventbook/catalog/document"
)

// shape is the sort of value that a keyword takes.
type shape uint8

// The shapes. Those from oneSchema on hold schemas.
const (
	// aNote is an annotation or an extension, which constrains nothing.
	aNote shape = iota
	// aLocator serves only to find schemas, as $id and $defs do.
	aLocator
	aReference
	anyValue
	aValueList
	aTypeList
	aNameList
	aText
	aPattern
	aFlag
	aNumber
	aCount
	aStep
	anExclusiveBound
	oneSchema
	aSchemaOrList
	aSchemaList
	aSchemaMap
	aDependencyMap
)

func shapeOf(key string) shape {
	switch key {
	case "$schema", "$id", "id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$vocabulary", "$defs", "definitions":
		return aLocator
	case "$ref", "$dynamicRef", "$recursiveRef":
		return aReference
	case "const":
		return anyValue
	case "enum":
		return aValueList
	case "type":
		return aTypeList
	case "required":
		return aNameList
	case "format":
		return aText
	case "pattern":
		return aPattern
	case "uniqueItems":
		return aFlag
	case "minimum", "maximum":
		return aNumber
	case "minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties", "minContains", "maxContains":
		return aCount
	case "multipleOf":
		return aStep
	case "exclusiveMinimum", "exclusiveMaximum":
		return anExclusiveBound
	case "additionalProperties", "additionalItems", "unevaluatedProperties", "unevaluatedItems",
		"propertyNames", "contains", "not", "if", "then", "else":
		return oneSchema
	case "items":
		return aSchemaOrList
	case "allOf", "anyOf", "oneOf", "prefixItems":
		return aSchemaList
	case "properties", "patternProperties", "dependentSchemas":
		return aSchemaMap
	case "dependencies", "dependentRequired":
		return aDependencyMap
	}
	return aNote
}

func (s shape) constrains() bool { return s > aReference }

// maxMagnitude is the largest power of ten in a number that is worked with.
// Exact arithmetic on 1e999999999 would exhaust the memory.
const maxMagnitude = 1000

// expectation returns what a value of this shape must be, or "" if n is that.
func (s shape) expectation(n *document.Node, dialect Dialect) string {
	fits, wanted := true, ""
	switch kind := n.Kind(); s {
	case aValueList, aSchemaList:
		fits, wanted = kind == document.Array && len(n.Items) > 0, "a list of at least one"
	case aTypeList:
		fits, wanted = kindsOf(n) != 0, "string, number, integer, boolean, object, array or null, or a list of these"
	case aNameList:
		fits, wanted = isNameList(n), "a list of property names"
	case aText, aPattern, aReference:
		fits, wanted = kind == document.String, "text"
	case aFlag:
		fits, wanted = kind == document.Bool, "true or false"
	case aNumber:
		fits, wanted = isNumber(n), "a number"
	case aCount:
		fits, wanted = isNumber(n) && numberOf(n) >= 0 && numberOf(n) == math.Trunc(numberOf(n)), "a whole number from 0 up"
	case aStep:
		fits, wanted = isNumber(n) && numberOf(n) > 0, "a number above 0"
	case anExclusiveBound:
		fits, wanted = isNumber(n) || kind == document.Bool && (dialect == Draft4 || dialect == OpenAPI), "a number"
	case oneSchema, aSchemaOrList:
		fits, wanted = isSchema(n) || s == aSchemaOrList && kind == document.Array, "a schema"
	case aSchemaMap, aDependencyMap:
		fits, wanted = kind == document.Object, "a mapping"
	}
	if fits {
		return ""
	}
	return wanted
}

func isSchema(n *document.Node) bool { return n.Kind() == document.Object || n.Kind() == document.Bool }

func isNumber(n *document.Node) bool {
	return n.Kind() == document.Number && workable(string(n.JSON()))
}

func isNameList(n *document.Node) bool {
	return n.Kind() == document.Array &&
		!slices.ContainsFunc(n.Items, func(name document.Node) bool { return name.Type >= document.Array })
}

// workable reports whether a JSON number is within maxMagnitude.
func workable(number string) bool {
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
func (s shape) subschemas(n *document.Node, visit func(*document.Node)) {
	switch {
	case s < oneSchema:
	case s == oneSchema || s == aSchemaOrList && n.Kind() != document.Array:
		visit(n)
	default:
		for i := range n.Items {
			if s != aDependencyMap || !isNameList(&n.Items[i]) {
				visit(&n.Items[i])
			}
		}
	}
}
