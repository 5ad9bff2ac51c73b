package change

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change/internal/datadiff"
	"eventbook/catalog/document/contract"
)

// keywordRole is what a keyword of a schema does.
type keywordRole uint8

const (
	// keywordAnnotation is prose, an example or another tool's extension.
	keywordAnnotation keywordRole = iota
	// keywordJudged limits the values, so the format's verdict answers for it.
	keywordJudged
	// keywordMachine changes how values are read, and no verdict answers for it.
	keywordMachine
	// keywordLocator only holds definitions, or is compared in another way.
	keywordLocator
)

// maxPerRole is the most passing differences that are listed for one schema. One
// that is only rearranged can differ in hundreds of the keywords that its verdict has judged.
var maxPerRole = map[keywordRole]int{keywordJudged: 5, keywordAnnotation: MaxUnclassified, keywordMachine: MaxUnclassified}

// keyword is the place of a difference within a schema.
type keyword struct {
	// field is the path of the field that it belongs to, and path leads from there to the difference.
	field, path string
	name        string
	role        keywordRole
}

// class judges a difference that no rule explains. To state something for the first time is safe.
func (k keyword) class(was string) Class {
	switch {
	case was == "" || k.role == keywordJudged || slices.Contains(exampleKeys, k.name):
		return Safe
	case k.role == keywordMachine:
		return Breaking
	}
	return Meaning
}

// schemaGrammar says what the keywords of one format hold.
type schemaGrammar struct {
	// fields is the keyword that holds the fields by name, and elements gives the mark in a path for each that holds elements.
	fields   string
	elements map[string]string
	// schemas hold a schema or a list of them, and named hold schemas under names that are no fields.
	schemas, named  []string
	judged, machine []string
}

var grammars = map[catalog.Format]schemaGrammar{
	catalog.JSONSchema: {
		fields:   "properties",
		elements: map[string]string{"items": "[]", "prefixItems": "[]", "additionalItems": "[]", "unevaluatedItems": "[]", "contains": "[]", "additionalProperties": "{}"},
		schemas:  []string{"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "propertyNames", "unevaluatedProperties"},
		named:    []string{"patternProperties", "dependentSchemas", "dependencies"},
		judged: []string{
			"type", "const", "enum", "required", "dependentRequired", "format", "pattern", "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
			"multipleOf", "minLength", "maxLength", "minItems", "maxItems", "uniqueItems", "minContains", "maxContains", "minProperties", "maxProperties",
			"readOnly", "writeOnly",
		},
		machine: []string{"contentEncoding", "contentMediaType", "discriminator", "xml", "x-unresolved-ref", "x-unresolved-not", "x-unresolved-if", "x-unresolved-oneOf"},
	},
	catalog.Avro: {
		fields:   "fields",
		elements: map[string]string{"items": "[]", "values": "{}"},
		schemas:  []string{"type"},
		judged:   []string{"name", "namespace", "symbols", "size", "aliases"},
		machine:  []string{"logicalType", "precision", "scale", "order"},
	},
}

// keywordAt reads the way to a difference by a format's grammar.
func keywordAt(difference *datadiff.Step, format catalog.Format) keyword {
	grammar, steps := grammars[format], difference.Steps()[1:]
	k, start := keyword{role: keywordJudged}, 0
	for i := 0; i < len(steps); i++ {
		switch key := steps[i].Key; {
		case steps[i].Item, slices.Contains(grammar.schemas, key):
		case key == grammar.fields && i+1 < len(steps):
			if i++; steps[i].Item && steps[i].Key != steps[i].NewKey {
				// The field is replaced or renamed, which the rules have listed.
				return keyword{role: keywordLocator}
			}
			k.field, start = joinPath(k.field, steps[i].Key), i+1
		case grammar.elements[key] != "" && i+1 < len(steps) && !steps[i+1].Item:
			k.field, start = k.field+grammar.elements[key], i+1
		case key == grammar.fields, grammar.elements[key] != "":
		case slices.Contains(grammar.named, key):
			i++
		default:
			k.name, k.path, k.role = key, datadiff.PathOf(steps[start:]), grammar.roleOf(steps[i:], i == 0)
			return k
		}
	}
	k.path = datadiff.PathOf(steps[start:])
	return k
}

// roleOf returns the role of the keyword with which some steps start.
func (g schemaGrammar) roleOf(steps []*datadiff.Step, atRoot bool) keywordRole {
	switch key := steps[0].Key; {
	case atRoot && (datadiff.IsDefinitionKey(key) || key == "$schema" || key == "deprecated" || key == contract.Key):
		return keywordLocator
	case key == contract.Key && onlyWaives(steps[len(steps)-1]):
		return keywordLocator
	case slices.Contains(g.judged, key), onlyMovesMapping(steps):
		return keywordJudged
	case slices.Contains(g.machine, key), atRoot && namesIgluSchema(steps):
		return keywordMachine
	}
	return keywordAnnotation
}

// namesIgluSchema reports whether some steps lead to a part of the name that each payload of Iglu carries.
func namesIgluSchema(steps []*datadiff.Step) bool {
	return len(steps) == 2 && steps[0].Key == "self" && (steps[1].Key == "vendor" || steps[1].Key == "name")
}

// onlyMovesMapping reports whether a value of a discriminator stays, and leads to a definition of
// another name. The rules compare the schemas that it selects.
func onlyMovesMapping(steps []*datadiff.Step) bool {
	return len(steps) == 3 && steps[0].Key == "discriminator" && steps[1].Key == "mapping" && steps[2].Old != nil && steps[2].New != nil
}

// onlyWaives reports whether a difference is one of waivers, which are about the review and not the contract.
func onlyWaives(difference *datadiff.Step) bool {
	value := cmp.Or(difference.New, difference.Old)
	if value.Get(contract.Key) != nil && len(value.Items) == 1 {
		value = value.Get(contract.Key)
	}
	return value.Get("waive") != nil && len(value.Items) == 1 ||
		slices.ContainsFunc(difference.Steps(), func(step *datadiff.Step) bool { return step.Key == "waive" })
}
