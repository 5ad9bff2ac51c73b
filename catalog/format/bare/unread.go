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
	// why says in a sentence why an HTTP API gives no events.
	why string
}

// unreadByName returns the name of the format that a file's extension shows, or "".
// Formats that mostly serve other ends count only where the path speaks of events.
func unreadByName(file string) string {
	format := schema.UnreadFormatOfFile(file)
	if format == "" || format == "XML" || format != "RAML" && !speaksOfEvents(file) {
		return ""
	}
	return format
}

// unreadIn returns the format of a file that is not read, or one with no name.
func unreadIn(file *document.File) unreadFormat {
	top, root := catalog.Position{File: file.Path, Line: 1}, file.Root
	switch name := unreadByName(file.Path); {
	case name != "":
		return unreadFormat{name: name, at: top, fix: "Describe events in AsyncAPI, JSON Schema, Avro or Protobuf. Leave other files out with `exclude`."}
	case isHTTPAPI(root):
		return unreadFormat{name: httpAPI, incidental: true, why: whyNoWebhooks(root)}
	case root.Get("type").Str() == "struct" && firstElement(root.Get("fields")).Get("field") != nil:
		return unreadFormat{name: "Kafka Connect's own schemas", at: top, incidental: true,
			fix: "Commit the Avro or JSON Schema that the connector's converter registers."}
	case firstElement(root.Get("rules").Get("events")).Get("rules") != nil || firstElement(root.Get("rules")).Get("jsonSchema") != nil:
		return unreadFormat{name: "Segment's tracking plans", at: top, incidental: true, fix: "Put each event's JSON Schema into a file of its own."}
	}
	return unreadFormat{}
}

// httpAPI is the name of the one unread format that gets no finding: most repositories have such a file.
const httpAPI = "an HTTP API"

func whyNoWebhooks(api *document.Node) string {
	if api.Get("swagger") != nil && api.Get("x-webhooks") != nil {
		return "It has webhooks in Swagger 2, and only those of OpenAPI 3 are read."
	}
	return "It describes an HTTP API that has no webhooks."
}

func (f unreadFormat) reason() string { return cmp.Or(f.why, "Eventbook does not read "+f.name+".") }

// whyNot explains a file that looks like a schema, and that Is turns down.
func whyNot(file *document.File) string {
	if isHTTPAPI(file.Root) {
		return unreadIn(file).reason()
	}
	if templateSchemas(file.Root) != nil {
		return "It registers schemas with EventBridge, but deploys other things too, whose settings the portal would serve. Give the schemas a template of their own."
	}
	for next := file.Next; next != nil; next = next.Next {
		if Is(next) {
			return "It has a schema in a later YAML document, and only the first is read. Give each schema a file of its own."
		}
	}
	return ""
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
		if k.format == "" || k.format == httpAPI || isVendored(c.File) || reported[k] || used(c.File) {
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
