package bare

import (
	"cmp"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// These keys mark an event's envelope in Amazon EventBridge's schema registry.
const (
	detailTypeKey = "x-amazon-events-detail-type"
	sourceKey     = "x-amazon-events-source"
)

// eventBridgeEnvelopes returns the envelopes that an OpenAPI document holds for EventBridge.
func eventBridgeEnvelopes(root *document.Node) (envelopes []*document.Node) {
	if root.Get("openapi") == nil {
		return nil
	}
	for schema := range root.Get("components").Get("schemas").Members() {
		if schema.Get(detailTypeKey).Str() != "" {
			envelopes = append(envelopes, schema)
		}
	}
	return envelopes
}

// sourceOf returns the source that an envelope states, or nil. In a template, it may be known only once that is deployed.
func sourceOf(envelope *document.Node) *catalog.Text {
	source := envelope.Get(sourceKey).Fact(sourceKey)
	if isPlaceholder(source.Get()) {
		return nil
	}
	return source
}

// identifyEventBridge names an envelope by the two values that a subscriber's rule matches.
func identifyEventBridge(envelope *document.Node, p pathInfo) (id identity) {
	id.name, id.home = envelope.Get(detailTypeKey).Str(), cmp.Or(sourceOf(envelope).Get(), p.serviceFolder())
	id.lineage = id.name
	id.setVersion(p.version, "the file's path", envelope.Position())
	declared := envelope.File.Root.Get("info").Get("version")
	id.setVersion(declared.Fact("").Get(), "info.version", declared.Position())
	return id
}
