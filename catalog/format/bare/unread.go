package bare

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema"
)

// unreadFormat is a way to describe events that Eventbook does not read.
type unreadFormat struct {
	name, fix string
	at        catalog.Position
	// incidental reports that the file mainly serves another end, so that its finding is only advice.
	incidental bool
}

// unreadByName returns the name of the format that a file's extension shows, or "".
// Formats that mostly serve other ends count only where the path speaks of events.
func unreadByName(file string) string {
	format := schema.UnreadFormatOfFile(file)
	if format == "" || format == "XML" || !isOneOf(format, "Avro IDL", "RAML") && !speaksOfEvents(file) {
		return ""
	}
	return format
}

// unreadIn returns the format of a file that is not read, or one with no name.
func unreadIn(file *document.File) unreadFormat {
	top, root := catalog.Position{File: file.Path, Line: 1}, file.Root
	switch name := unreadByName(file.Path); {
	case name == "Avro IDL":
		return unreadFormat{name: name, at: top, fix: "Commit the .avsc files that avro-tools idl2schemata makes of them."}
	case name != "":
		return unreadFormat{name: name, at: top, fix: "Describe events in AsyncAPI, JSON Schema, Avro or Protobuf. Leave other files out with `exclude`."}
	case webhooks(root) != nil && eventBridgeEnvelopes(root) == nil:
		return unreadFormat{name: "the webhooks of OpenAPI", at: webhooks(root).Position(), incidental: true,
			fix: "List them in an AsyncAPI document. Its payloads may refer to the schemas here with $ref."}
	case root.Get("type").Str() == "struct" && firstElement(root.Get("fields")).Get("field") != nil:
		return unreadFormat{name: "Kafka Connect's own schemas", at: top, incidental: true,
			fix: "Commit the Avro or JSON Schema that the connector's converter registers."}
	case firstElement(root.Get("rules").Get("events")).Get("rules") != nil || firstElement(root.Get("rules")).Get("jsonSchema") != nil:
		return unreadFormat{name: "Segment's tracking plans", at: top, incidental: true, fix: "Put each event's JSON Schema into a file of its own."}
	}
	return unreadFormat{}
}

// webhooks returns those of an OpenAPI document, or nil when it has none.
func webhooks(root *document.Node) *document.Node {
	if hooks := cmp.Or(root.Get("webhooks"), root.Get("x-webhooks")); hooks != nil && len(hooks.Items) > 0 && root.Get("openapi") != nil {
		return hooks
	}
	return nil
}

func firstElement(list *document.Node) *document.Node {
	for item := range list.Elements() {
		return item
	}
	return nil
}

// reportUnread makes one finding of all the files of a source in one such format.
// The contract that refers to one has a finding of its own.
func reportUnread(candidates []*Candidate, parts []*catalog.Part, used func(file string) bool) {
	type kind struct{ source, format string }
	reported := map[kind]bool{}
	for i, c := range candidates {
		k := kind{catalog.SourceOf(c.File), c.unread.name}
		if k.format == "" || c.foreign || reported[k] || used(c.File) {
			continue
		}
		reported[k] = true
		finding := catalog.Warningf(catalog.RuleUnsupported, c.unread.at,
			"Eventbook does not read %s, so what this and any other such file describes is not shown.", k.format)
		if finding.Fix = c.unread.fix; c.unread.incidental {
			finding.Severity = catalog.Info
		}
		parts[i].Findings = append(slices.Clip(parts[i].Findings), finding)
	}
}
