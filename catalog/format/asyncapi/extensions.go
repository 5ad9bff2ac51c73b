package asyncapi

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/internal/annotation"
)

// quietExtensions start the keys that Eventbook reads for their meaning, and those that parsers leave behind.
var quietExtensions = []string{
	contract.Key, "x-parser-", "x-eventcatalog-", "x-sap-stateInfo", "x-sap-event-version", "x-ep-event-version", "x-ep-event-name", "x-ep-event-state-name",
}

// extensionsOf returns the other extensions of an object and its traits. The later win.
func extensionsOf(all traitLayers) (extensions []catalog.Annotation) {
	isQuiet := func(member *document.Node) bool {
		return !isExtension(member.Key) || slices.ContainsFunc(quietExtensions, func(start string) bool { return strings.HasPrefix(member.Key, start) })
	}
	for _, layer := range slices.Backward(all) {
		extensions = catalog.MergeAnnotations(extensions, annotation.Of(layer, isQuiet))
	}
	return extensions
}
