package load

import (
	"bytes"
	"maps"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/manual"
)

const emptyMessage = "The file is empty."

// syntaxErrorOf returns why a file cannot be parsed, or nil. An error that leaves
// it readable, such as a repeated key, does not count. The file is nil if no format
// had a reason to parse it.
func syntaxErrorOf(name string, content []byte, file *document.File) *catalog.Finding {
	if len(bytes.TrimSpace(content)) == 0 && format.Candidate(name) && !manual.IsMarkdown(name) && (file == nil || len(file.Findings) == 0) {
		empty := catalog.Errorf(catalog.RuleSyntax, catalog.Position{File: name, Line: 1}, emptyMessage)
		return new(empty.WithFix("Restore its content, or delete it."))
	}
	// Of a trigger only the first statement is read, so no parser meets these.
	if driver.HasExtension(name, ".trigger") && bytes.Contains(content, []byte("<<<<<<< ")) {
		return new(catalog.Errorf(catalog.RuleSyntax, catalog.Position{File: name, Line: 1}, "The file has the markers of a merge conflict."))
	}
	for ; file != nil; file = file.Next {
		if file.Root == nil || file.CutShort {
			if cause := lastHidingFile(file.Findings); cause != nil {
				return cause
			}
		}
	}
	return nil
}

// frontMatterError returns why the front matter of Markdown cannot be parsed, or nil.
func frontMatterError(file *document.File) *catalog.Finding {
	source := manual.Split(file)
	if source.Matter != nil {
		return nil
	}
	return lastHidingFile(source.Findings[len(file.Findings):])
}

func lastHidingFile(findings catalog.Findings) *catalog.Finding {
	for _, finding := range slices.Backward(findings) {
		if finding.HidesFile() {
			return &finding
		}
	}
	return nil
}

// findSyntaxErrors returns, by file, why files that the load looked at cannot be parsed.
func (r *Result) findSyntaxErrors() map[string]catalog.Finding {
	found := map[string]catalog.Finding{}
	for name, file := range r.files {
		if file.syntaxError != nil {
			found[name] = *file.syntaxError
		}
	}
	// An empty configuration is valid, and one with doubtful filters is as bad as one that cannot be parsed.
	for _, name := range r.configFiles {
		delete(found, name)
	}
	maps.Copy(found, r.filterFaults)
	// A file that is neither YAML nor JSON is kept as text, and only its reader parses it.
	for _, finding := range r.Snapshot.Findings {
		file := r.files[finding.File]
		if finding.Rule != catalog.RuleSyntax || file == nil || file.parsed == nil || slices.Contains(file.parsed.Findings, finding) {
			continue
		}
		parsed := file.parsed.File()
		isText := !format.IsData(finding.File) && parsed.Root.Kind() == document.String
		if isText && (!manual.IsMarkdown(finding.File) || frontMatterError(parsed) != nil) {
			found[finding.File] = finding
		}
	}
	return found
}

// parsable returns a file that the load has parsed without a syntax error, or nil.
func (r *Result) parsable(name string) *cachedFile {
	file := r.files[name]
	if _, broken := r.syntaxErrors[name]; broken || file == nil || file.parsed == nil {
		return nil
	}
	return file
}
