package load

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format"
	"eventbook/catalog/format/asyncapi"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/eventcatalog"
	"eventbook/catalog/format/manual"
)

// role is what a file is to the catalog, judged by its name and content alone.
type role uint8

const (
	unrelated role = iota
	// absent is a link, or a listed file that is not there.
	absent
	// contractRole is an AsyncAPI document or a file of an EventCatalog folder.
	contractRole
	schemaRole
	// markedMarkdown is Markdown whose front matter may name an event or hold a flow.
	markedMarkdown
	// broken is a file that cannot be parsed, but was plainly meant as a contract.
	broken
)

var (
	// A repository's other data files are many, so only those with one of these words are parsed.
	contractKeywords = [][]byte{
		[]byte("asyncapi"), []byte("AsyncAPI"), []byte("properties"), []byte("$schema"), []byte("record"),
		[]byte("$defs"), []byte("definitions"), []byte("$id"), []byte("allOf"), []byte("oneOf"), []byte("anyOf"), []byte("PROTOBUF"),
		[]byte("webhooks"), []byte(`"struct"`),
	}
	contractHeader = regexp.MustCompile(`(?im)^\s*\{?\s*["'“]?asyncapi["'”]?\s*:\s*["'“]?\d|^\s*\{?\s*["']?\$schema["']?\s*:\s*["']?https?://json-schema\.org`)
	eventOrFlowKey = regexp.MustCompile(`(?im)^\s*["']?(event|flow)["']?\s*:`)
)

// isAvroText tells a schema from a file of Avro data, which has the same extension.
func isAvroText(name string, content []byte) bool {
	return format.Extension(name) == ".avro" && !bytes.HasPrefix(content, []byte("Obj\x01")) && bytes.Contains(content, []byte(`"fields"`))
}

func namedAsContract(name string) bool {
	base := strings.ToLower(path.Base(name))
	return format.IsSchemaFile(name) || format.IsData(name) && (strings.HasPrefix(base, "asyncapi.") || strings.Contains(base, ".asyncapi."))
}

// recognise judges a file. It returns it parsed if it has a role, or is wanted anyway.
func recognise(name string, content []byte, wanted bool) (role, *document.File) {
	const head = 64 << 10
	if len(content) > document.MaxFileSize {
		if namedAsContract(name) || format.IsData(name) && contractHeader.Match(content[:head]) {
			return broken, document.TooLarge(name)
		}
		return unrelated, document.TooLarge(name)
	}
	text, findings := document.Decode(name, content)
	promising := namedAsContract(name) || isAvroText(name, content) || manual.IsMarkdown(name) && frontMatter(text) != nil ||
		format.IsData(name) && slices.ContainsFunc(contractKeywords, func(word []byte) bool { return bytes.Contains(text, word) })
	if !promising && !wanted {
		return unrelated, nil
	}
	file := document.ParseText(catalog.Position{File: name, Line: 1}, document.SyntaxOf(name), text)
	file.Findings.Add(findings...)
	found := unrelated
	if promising {
		found = roleOf(file, text)
	}
	if found == unrelated && !wanted {
		return unrelated, nil
	}
	return found, file
}

func roleOf(file *document.File, text []byte) role {
	if manual.IsMarkdown(file.Path) {
		switch {
		case eventcatalog.Is(file):
			return contractRole
		case eventOrFlowKey.Match(frontMatter(text)):
			return markedMarkdown
		}
		return unrelated
	}
	for each := file; each != nil; each = each.Next {
		if asyncapi.Is(each) {
			return contractRole
		}
	}
	if file.Root == nil && len(file.Findings) == 0 && namedAsContract(file.Path) {
		file.Findings.Add(catalog.Errorf(catalog.RuleSyntax, catalog.Position{File: file.Path, Line: 1}, "The file is empty.").
			WithFix("Restore its content, or delete it."))
	}
	switch {
	case file.Root != nil && bare.Is(file):
		return schemaRole
	case file.Root == nil && len(file.Findings) > 0 && (namedAsContract(file.Path) || contractHeader.Match(text)):
		return broken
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
