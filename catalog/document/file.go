package document

import (
	"bytes"
	"path"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"eventbook/catalog"
	"eventbook/catalog/support/memo"
)

// The limits on what is parsed.
const (
	// MaxFileSize is the size in bytes of the largest file that is read.
	MaxFileSize = 32 << 20
	// MaxDepth is the deepest nesting of lists and mappings.
	MaxDepth = 200
	// MaxNodes is the most values that one file may hold.
	MaxNodes = 1_000_000
	// MaxAliasNodes and MaxAliasBytes bound what a file's YAML aliases expand to.
	MaxAliasNodes = 1_000_000
	MaxAliasBytes = 64 << 20
)

// File is one parsed file.
type File struct {
	Path string
	// Root is nil when the file is empty or cannot be parsed. For a file whose
	// syntax is Text, such as a .proto, it is the whole text.
	Root *Node
	// Next is the next document of a YAML file that holds several.
	Next     *File
	Findings catalog.Findings
	// CutShort reports that parsing failed in this document, or in the one that would be next.
	CutShort bool
	// Serial is set for the file of a Packed.
	Serial Serial

	// indexes speeds up Get on large objects, each known by its first member.
	indexes map[*Node]map[string]int
	// hasIDs reports whether any object has a key that gives it an id.
	hasIDs bool
	// aliased reports that nodes share their items, which packing would undo.
	aliased bool
	// packed is what the file was unpacked from, if it was, and nodes then holds them all.
	packed *Packed
	nodes  []Node
	scopes memo.Value[*scopes]
	// derived holds the results of Derived, by their type.
	derived memo.Map[reflect.Type, any]
}

// Syntax is how a file is parsed.
type Syntax uint8

// The syntaxes.
const (
	YAML Syntax = iota
	JSON
	Text
	AvroIDL
	// XML is for files of plain data. Other XML, such as a schema, is Text.
	XML
)

// SyntaxOf tells a file's syntax from its name.
func SyntaxOf(name string) Syntax {
	name = strings.ToLower(name)
	if strings.HasSuffix(name, "-meta.xml") {
		return XML
	}
	switch path.Ext(name) {
	case ".avdl":
		return AvroIDL
	case ".object", ".flow", ".flowdefinition":
		return XML
	case ".json", ".avsc", ".avpr", ".avro", ".jsonschema":
		return JSON
	case ".proto", ".md", ".mdx", ".markdown", ".txt", ".xsd", ".xml", ".raml", ".trigger", ".thrift", ".fbs", ".capnp", ".html":
		return Text
	}
	return YAML
}

// Parse reads a file's content. What is wrong with it is in the result's Findings.
func Parse(name string, content []byte) *File {
	if len(content) > MaxFileSize {
		return TooLarge(name)
	}
	text, findings := Decode(name, content)
	file := ParseText(catalog.Position{File: name, Line: 1}, SyntaxOf(name), text)
	file.Findings.Add(findings...)
	return file
}

// TooLarge returns the stand-in for a file past MaxFileSize.
func TooLarge(name string) *File {
	finding := catalog.Errorf(catalog.RuleLimit, catalog.Position{File: name, Line: 1},
		"The file is larger than the limit of %d MiB.", MaxFileSize>>20)
	return &File{Path: name, Findings: catalog.Findings{finding.WithFix("Split it, and join the parts with $ref.")}}
}

// ParseText reads text that starts on a line of a file, such as front matter.
func ParseText(start catalog.Position, syntax Syntax, text []byte) *File {
	b := &builder{file: &File{Path: start.File}, firstLine: start.Line}
	first := b.file
	// JSON is YAML, but the YAML parser refuses some of its escapes and folds others.
	if syntax == YAML && bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) && jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) {
		syntax = JSON
	}
	// The YAML library builds its whole tree before ours can count a value.
	if syntax != Text && len(text) > MaxNodes && estimateValueCount(text) > MaxNodes {
		b.fail(catalog.Errorf(catalog.RuleLimit, start, "The file has more than the limit of %d lines and list items.", MaxNodes).
			WithFix("Split it, and join the parts with $ref."))
		return first
	}
	switch syntax {
	case YAML:
		b.parseYAML(text)
	case JSON:
		b.parseJSON(withoutAvroComments(start.File, text))
	case AvroIDL:
		b.parseAvroIDL(text)
	case XML:
		b.parseXML(text)
	case Text:
		first.Root = &Node{Type: String, Text: string(text), File: first, Line: int32(start.Line), Column: 1}
	}
	return first
}

// estimateValueCount returns an upper bound on the values in a text, by counting its separators.
func estimateValueCount(text []byte) (count int) {
	for _, mark := range []string{"\n", ",", "[", "{", "- -"} {
		count += bytes.Count(text, []byte(mark))
	}
	return count
}

// Decode returns a file's content as UTF-8 with plain line feeds.
func Decode(name string, content []byte) ([]byte, catalog.Findings) {
	// This decoder replaces what it cannot read, and so never fails.
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), content)
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	replacement := []byte("\uFFFD")
	before, _, replaced := bytes.Cut(text, replacement)
	if !replaced || bytes.Contains(content, replacement) {
		return text, nil
	}
	at := catalog.Position{File: name, Line: 1 + bytes.Count(before, []byte("\n"))}
	finding := catalog.Errorf(catalog.RuleSyntax, at, "This line is not UTF-8, so some of its characters cannot be read.")
	return text, catalog.Findings{finding.WithFix("Save the file as UTF-8.")}
}
