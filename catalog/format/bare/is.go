// Package bare reads schema files that no contract uses, and tells the events
// among them from the types that those share.
package bare

import (
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/schema"
)

// Is reports whether a file is a JSON Schema, an Avro schema or a Protobuf file.
func Is(file *document.File) bool {
	root := file.Root
	switch format := schema.FormatOfFile(file.Path); {
	case root == nil:
		return false
	case driver.HasExtension(file.Path, ".avro"):
		// Data that is kept as JSON has this extension too.
		return strings.Contains(string(root.JSON()), `"fields"`)
	case format == catalog.Avro || format == catalog.Protobuf || schema.LooksLikeAvro(root):
		return true
	case templateSchemas(root) != nil:
		return !deploysMore(root)
	case unreadIn(file).name != "" && !isHTTPAPI(root) || isIgluSchema(root) || exportedSchemaText(root) != nil || eventBridgeEnvelopes(root) != nil:
		return true
	}
	if isHTTPAPI(root) {
		// It is read to learn which schema files are its requests and responses.
		for range root.ExternalRefs() {
			return true
		}
		return componentEvents(root) != nil
	}
	// These keys mark API descriptions, which hold schemas without being one.
	for _, key := range []string{"openapi", "swagger", "asyncapi"} {
		if root.Get(key) != nil {
			return false
		}
	}
	// Data files have a $schema too, but theirs is not that of a draft.
	return strings.Contains(root.Get("$schema").Str(), "json-schema.org/") || HoldsSchemas(root) && !isSearchMapping(root)
}

var igluPath = regexp.MustCompile(`(^|/)jsonschema/\d+-\d+-\d+$`)

// HasSchemaName reports whether a path is that of a schema although it lacks the usual
// extensions: a file of an Iglu registry, which has none, or one in a format that is not read.
func HasSchemaName(file string) bool {
	return unreadByName(file) != "" || strings.Contains(file, "jsonschema/") && igluPath.MatchString(file)
}

// isIgluSchema reports whether a schema names itself as those of an Iglu registry do.
func isIgluSchema(root *document.Node) bool {
	self := root.Get("self")
	return self.Get("format").Str() == "jsonschema" && self.Get("vendor").Str() != "" && self.Get("name").Str() != ""
}

// isSearchMapping reports whether a mapping only looks like a schema, as that of a
// search index does: it has no type, and some of its properties have none of JSON's.
func isSearchMapping(root *document.Node) bool {
	for property := range root.Get("properties").Members() {
		if isOneOf(property.Get("type").Str(), "keyword", "text", "nested", "geo_point") {
			return root.Get("type") == nil
		}
	}
	return false
}

// HoldsSchemas reports whether a mapping has schemas where a JSON Schema has them.
func HoldsSchemas(n *document.Node) bool {
	if n.Get("type") != nil && !HasJSONType(n) {
		return false
	}
	return slices.ContainsFunc([]string{"properties", "patternProperties", "$defs", "definitions", "allOf", "oneOf", "anyOf"}, func(key string) bool {
		held := n.Get(key)
		return held != nil && slices.ContainsFunc(held.Items, func(item document.Node) bool {
			return HasJSONType(&item) || item.Ref() != nil || item.Get("enum") != nil || item.Get("const") != nil || HoldsSchemas(&item)
		}) && !slices.ContainsFunc(held.Items, func(item document.Node) bool {
			return item.Type == document.String || item.Type == document.Number
		})
	})
}

// HasJSONType reports whether a mapping states one of the types of JSON Schema.
func HasJSONType(n *document.Node) bool {
	return slices.ContainsFunc(n.Get("type").Strings(), func(name string) bool {
		return isOneOf(name, "object", "array", "string", "integer", "number", "boolean")
	})
}
