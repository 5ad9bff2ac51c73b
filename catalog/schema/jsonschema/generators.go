package jsonschema

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/support/textutil"
)

// BundleForGenerators is Bundle in a form that generators of types take. They name the
// root type after the title. It is not fit for validation: it lacks what generators
// stumble over, and all through which a schema could put code into their output.
func (s *Schema) BundleForGenerators(title string) (catalog.Download, error) {
	whole := s.bundle(title)
	if whole.Type != document.Object {
		whole = objectNode("")
	}
	definitions := cmp.Or(whole.Get("definitions"), whole.Get("$defs"))
	for definition := range definitions.Members() {
		splitTypes(definition)
		adaptToGenerators(definition, definitions)
	}
	adaptToGenerators(&whole, definitions)
	if whole.Get("type") == nil && s.Root().Kind == catalog.KindObject {
		whole.Items = append(whole.Items, textNode("type", "object"))
	}
	whole.Items = slices.Insert(whole.Items, 0, textNode("title", title))
	return downloadOf(whole)
}

// adaptToGenerators changes a schema of a bundle, and those within it, in place.
func adaptToGenerators(schema, definitions *document.Node) {
	if schema.Type != document.Object {
		return
	}
	// In Go, a named type that is made of time.Time cannot read itself from JSON.
	if target := definitions.Get(path.Base(schema.Get("$ref").Str())); target.Get("format") != nil && target.Get("properties") == nil {
		schema.Items = slices.Concat(
			slices.DeleteFunc(slices.Clone(schema.Items), func(own document.Node) bool { return own.Key != "$schema" && own.Key != definitions.Key }),
			slices.DeleteFunc(slices.Clone(target.Items), func(keyword document.Node) bool {
				return keyword.Key != "type" && keyword.Key != "format" && keyword.Key != "description"
			}))
	}
	var kept []document.Node
	for _, keyword := range schema.Items {
		if !adaptKeyword(&keyword, schema) {
			continue
		}
		keywordTypeOf(keyword.Key).subschemas(&keyword, func(inner *document.Node) { adaptToGenerators(inner, definitions) })
		kept = append(kept, keyword)
	}
	if !slices.ContainsFunc(kept, func(keyword document.Node) bool {
		return keyword.Key != "format" && keywordTypeOf(keyword.Key) != annotationKeyword
	}) {
		// json-schema-to-typescript takes a schema that allows any value for an object.
		kept = append(kept, textNode("tsType", "unknown"))
	}
	schema.Items = kept
}

// splitTypes turns a list of types into alternatives. For a definition or the values
// of a map, go-jsonschema keeps only the last of the list, and then refuses the others.
func splitTypes(schema *document.Node) {
	names := slices.Collect(schema.Get("type").Elements())
	notNull := slices.DeleteFunc(slices.Clone(names), func(name *document.Node) bool { return name.Text == "null" })
	if len(notNull) < 2 || cmp.Or(schema.Get("oneOf"), schema.Get("anyOf"), schema.Get("allOf"), schema.Get("enum")) != nil {
		return
	}
	keywordsOf := map[string][]string{
		"object": {"properties", "required", "additionalProperties", "patternProperties"},
		"array":  {"items", "prefixItems"},
	}
	alternatives := listNode("oneOf")
	for _, name := range names {
		alternatives.Items = append(alternatives.Items, objectNode("", append(keywordsNamed(schema, keywordsOf[name.Text]...), textNode("type", name.Text))...))
	}
	schema.Items = append(keywordsNamed(schema, "description", "deprecated"), alternatives)
}

func keywordsNamed(schema *document.Node, keys ...string) []document.Node {
	return slices.DeleteFunc(slices.Clone(schema.Items), func(keyword document.Node) bool { return !slices.Contains(keys, keyword.Key) })
}

// adaptKeyword changes one keyword of a schema, and reports whether to keep it.
func adaptKeyword(keyword, schema *document.Node) bool {
	switch keyword.Key {
	case "$schema", "definitions", "$defs", "deprecated":
	case "description":
		keyword.Text = textutil.SafeInComment(keyword.Text)
	case "pattern":
		// Each language has another dialect.
		return false
	case "format":
		// go-jsonschema gives these types that cannot read them.
		return !slices.Contains([]string{"time", "duration", "ipv4", "ipv6"}, keyword.Text)
	case "minItems", "maxItems":
		// go-jsonschema holds the lists within a list to the outer one's bounds.
		return kindsOf(schema.Get("items").Get("type"))&arrays == 0
	case "anyOf":
		// As types the two are the same, and go-jsonschema writes broken code for this one.
		if schema.Get("oneOf") == nil {
			keyword.Key = "oneOf"
		}
	case "items":
		// go-jsonschema refuses a tuple in the spelling of draft 7.
		if keyword.Type == document.Array {
			keyword.Key = "prefixItems"
		}
	case "properties", "required":
		keyword.Items = slices.DeleteFunc(slices.Clone(keyword.Items), func(n document.Node) bool { return endsLiteral(cmp.Or(n.Key, n.Text)) })
	case "additionalProperties":
		splitTypes(keyword)
		properties := schema.Get("properties")
		return properties == nil || !slices.ContainsFunc(properties.Items, func(n document.Node) bool { return endsLiteral(n.Key) })
	default:
		return keywordTypeOf(keyword.Key) != annotationKeyword
	}
	return true
}

// endsLiteral reports whether a name could break out of the quotes that a generator puts around it.
func endsLiteral(name string) bool {
	return strings.ContainsAny(name, "\"`\\") || strings.ContainsFunc(name, unicode.IsControl)
}
