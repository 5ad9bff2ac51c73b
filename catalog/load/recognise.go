package load

import (
	"bytes"
	"regexp"

	"eventbook/catalog/document"
	"eventbook/catalog/format"
	"eventbook/catalog/format/manual"
)

// role is what a file is to the catalog, judged by its name and content alone.
type role uint8

const (
	unrelated role = iota
	// absent is a link, or a listed file that is not there.
	absent
	// contractRole is a file in a format that has a reader of its own.
	contractRole
	// schemaRole is a file in a schema language.
	schemaRole
	// markedMarkdown is Markdown whose front matter may name an event or hold a flow.
	markedMarkdown
	// broken is a file that cannot be parsed, but was plainly meant as a contract.
	broken
)

var eventOrFlowKey = regexp.MustCompile(`(?im)^\s*["']?(event|flow)["']?\s*:`)

// recognise judges a file. It keeps it parsed if it has a role, or is wanted anyway.
func recognise(name string, content []byte, wanted bool) *cachedFile {
	recognition := format.Recognise(name, content)
	found := &cachedFile{
		role: roleOf(recognition), format: recognition.Format, rival: recognition.Rival,
		whyUnread: recognition.WhyNot, filterLines: filterLinesOf(name, content),
	}
	file := recognition.File
	if file == nil && (wanted || mayHaveLostKeyword(name, content)) {
		file = document.Parse(name, content)
	}
	// A file with a typo is kept, to be compared with its last good state.
	found.typos = typosIn(file)
	wanted = wanted || len(found.typos) > 0
	if wanted || found.role != unrelated {
		file.RemoveCredentials()
	}
	// A file that seems unrelated may be a contract that a mistake has made unrecognisable.
	if wanted || found.role != unrelated || !isTemplate(content) {
		found.syntaxError = syntaxErrorOf(name, content, file)
	}
	if found.syntaxError == nil && found.format == nil && file != nil && manual.IsMarkdown(name) {
		found.syntaxError = frontMatterError(file)
	}
	// With a mistyped key, a document may still pass for a library of fragments or of schemas.
	isDocument := found.role == contractRole && !found.format.Fallback
	if found.syntaxError == nil && !isDocument && !isTemplate(content) {
		found.syntaxError = lostFormatError(name, content, file)
	}
	if wanted || found.role != unrelated {
		found.parsed = document.Pack(file)
	}
	return found
}

// isTemplate recognises files such as Helm's, which are not meant to be parsed as they are.
func isTemplate(content []byte) bool { return bytes.Contains(content, []byte("{{")) }

func roleOf(r format.Recognition) role {
	switch {
	case r.Broken:
		return broken
	case r.Format != nil && r.Format.Read != nil:
		return contractRole
	case r.Format != nil:
		return schemaRole
	case r.File != nil && manual.IsMarkdown(r.File.Path) && eventOrFlowKey.Match(frontMatter([]byte(r.File.Root.Str()))):
		return markedMarkdown
	}
	return unrelated
}

// frontMatter returns roughly the front matter of Markdown, or nil.
func frontMatter(text []byte) []byte {
	rest, found := bytes.CutPrefix(bytes.TrimLeft(text, " \t\n"), []byte("---"))
	if !found {
		return nil
	}
	matter, _, _ := bytes.Cut(rest, []byte("\n---"))
	return matter
}
