package bare

import (
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/schema"
)

// Unread reports whether a file is a schema in a format that Eventbook does not read.
func Unread(file string) bool { return unreadFormat(file) != "" }

// unreadFormat returns the name of a schema format that Eventbook does not read,
// or "". Formats that mostly serve other ends count only where the path speaks of events.
func unreadFormat(file string) string {
	format := schema.UnreadFormatOfFile(file)
	if format == "" || format == "XML" || !oneOf(format, "Avro IDL", "RAML") && !speaksOfEvents(file) {
		return ""
	}
	return format
}

// reportUnread makes one finding of all the files of a source in one such format.
// The contract that refers to one has a finding of its own.
func reportUnread(candidates []*Candidate, parts []*catalog.Part, used func(file string) bool) {
	type kind struct{ source, format string }
	reported := map[kind]bool{}
	for i, c := range candidates {
		k := kind{catalog.SourceOf(c.File), unreadFormat(c.File)}
		if k.format == "" || c.foreign || reported[k] || used(c.File) {
			continue
		}
		reported[k] = true
		finding := catalog.Warningf(catalog.RuleUnsupported, catalog.Position{File: c.File, Line: 1},
			"Eventbook does not read %s, so the types of this and any other %s file are not shown.", k.format, path.Ext(c.File))
		finding.Fix = "Describe events in AsyncAPI, JSON Schema, Avro or Protobuf. Leave other files out with `exclude`."
		if k.format == "Avro IDL" {
			finding.Fix = "Commit the .avsc files that avro-tools idl2schemata makes of them."
		}
		parts[i].Findings = append(slices.Clip(parts[i].Findings), finding)
	}
}
