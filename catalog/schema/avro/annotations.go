package avro

import (
	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/internal/annotation"
)

// typeAnnotations returns the attributes of a type that the table has no other place for.
func typeAnnotations(t *avroType) []catalog.Annotation {
	all := annotation.Of(t.source, func(member *document.Node) bool {
		switch member.Key {
		case "type", "name", "namespace", "doc", "fields", "symbols", "items", "values", "size", contract.Key:
			return true
		case "avro.java.string":
			// Java's tools put it on every string, and it says nothing of the payload.
			return true
		case "logicalType":
			return t.logical.name != ""
		case "precision", "scale":
			return t.logical.name == "decimal"
		}
		return member.Key == "default" && t.kind == enum
	})
	if t.kind == enum && t.hasDefaultSymbol() {
		// Its own key would pass for the default of the field.
		all = append(all, catalog.Annotation{Key: "default for unknown symbols", Value: t.source.Get("default").JSON()})
	}
	return all
}

// fieldAnnotations returns the attributes of a field that shown does not hold.
func fieldAnnotations(f *field, shown catalog.Field) []catalog.Annotation {
	return annotation.Of(f.source, func(member *document.Node) bool {
		switch member.Key {
		case "name", "type", "doc", "default", contract.Key:
			return true
		case "description":
			return f.doc == ""
		case "deprecated":
			return member.Kind() == document.Bool
		}
		return member.Key == "example" && len(shown.Type.Examples) > 0
	})
}
