package jsonschema

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/internal/annotation"
)

// typeAnnotations returns the keys of some schemas that their type does not show otherwise. The later win.
func typeAnnotations(f mergedSchemas) (all []catalog.Annotation) {
	for _, p := range f.all {
		all = catalog.MergeAnnotations(annotation.Of(p.Node, isShownByType), all)
	}
	return all
}

// fieldAnnotations returns the keys that stand around a field's type, as beside a $ref. The later and the outer win.
// A description there counts if the field shows another.
func fieldAnnotations(definitions []schemaNode, description string) (all []catalog.Annotation) {
	isShown := func(member *document.Node) bool {
		if member.Key == "description" {
			return strings.Contains(description, strings.TrimSpace(member.Str()))
		}
		return isShownByField(member)
	}
	for _, definition := range slices.Backward(definitions) {
		layers, _ := unwrap(make([]schemaNode, 0, 4), definition)
		if core := layers[len(layers)-1]; len(definitions) == 1 || !isAnnotationOnly(core) {
			layers = layers[:len(layers)-1]
		}
		for _, layer := range layers {
			all = catalog.MergeAnnotations(all, annotation.Of(layer.Node, isShown))
			for _, part := range layer.get("allOf").children() {
				if isAnnotationOnly(part) {
					all = catalog.MergeAnnotations(all, annotation.Of(part.Node, isShown))
				}
			}
		}
	}
	return all
}

// isShownByField reports whether a key has its own place wherever it stands, or else gets a finding.
func isShownByField(member *document.Node) bool {
	switch member.Key {
	case "title", "description", "default", "nullable", "discriminator", contract.Key:
		return true
	case "deprecated":
		return member.Kind() == document.Bool
	}
	return keywordTypeOf(member.Key) != annotationKeyword
}

func isShownByType(member *document.Node) bool {
	_, isConstraint := constrainedKind(member.Key)
	return isConstraint || isShownByField(member) || slices.Contains(enumMeaningKeys, member.Key) ||
		member.Key == "example" || member.Key == "examples" && member.Kind() == document.Array
}
