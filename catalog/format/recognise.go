package format

import (
	"bytes"
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/driver"
)

// headerSize is how much of an oversized file is searched for a format's header.
const headerSize = 64 << 10

// Recognition is what a file's name and content say about it.
type Recognition struct {
	// Format is nil for a file in none of the formats, and for a broken one.
	Format *driver.Format
	// Rival is a format that takes the file from Format if its reader makes something of it, or nil.
	Rival *driver.Format
	// Broken reports that the file was plainly meant as a contract, but cannot
	// be parsed. File's findings say why.
	Broken bool
	// File is the parsed file. It is nil if no format had a reason to parse it.
	File *document.File
	// WhyNot explains a file that has no Format although it looks like a contract.
	WhyNot string
}

// Recognise judges a file by its name and content.
func Recognise(name string, content []byte) Recognition {
	candidates := slices.DeleteFunc(slices.Clone(formats), func(f *driver.Format) bool { return f.Path(name) == driver.Never })
	named := NamedAsContract(name)
	if len(content) > document.MaxFileSize {
		return Recognition{Broken: named || hasHeader(candidates, content[:headerSize]), File: document.TooLarge(name)}
	}
	text, findings := document.Decode(name, content)
	if !named && !hasKeyword(candidates, text) {
		return Recognition{WhyNot: whyNotInFence(name, text)}
	}
	file := document.ParseText(catalog.Position{File: name, Line: 1}, document.SyntaxOf(name), text)
	file.Findings.Add(findings...)
	if file.Root != nil {
		for _, f := range candidates {
			if f.Is(file) {
				return Recognition{Format: f, Rival: rivalFor(f, candidates, file), File: file}
			}
		}
		return Recognition{File: file, WhyNot: cmp.Or(whyNot(candidates, file), whyNotInFence(name, text))}
	}
	if named && len(file.Findings) == 0 {
		file.Findings.Add(catalog.Errorf(catalog.RuleSyntax, catalog.Position{File: name, Line: 1}, "The file is empty.").
			WithFix("Restore its content, or delete it."))
	}
	// The schema of a test or a tool is only listed as not read, unless an event uses it.
	// So is a template, which need not parse before it is filled in.
	if bare.IsUnrelatedPath(name) || bare.IsTemplatePath(name) {
		candidates = slices.DeleteFunc(candidates, func(f *driver.Format) bool { return f == &bare.Format })
		named = named && !driver.HasExtension(name, ".avsc", ".avdl", ".avpr")
	}
	if len(file.Findings) > 0 && (named || hasHeader(candidates, text)) {
		return Recognition{Broken: true, File: file}
	}
	return Recognition{File: file, WhyNot: whyNotParsed(file, text)}
}

// rivalFor returns the format that may take a file from a schema language, or nil.
func rivalFor(taker *driver.Format, candidates []*driver.Format, file *document.File) *driver.Format {
	for _, f := range candidates {
		if taker.Read == nil && f.MayBe != nil && f.MayBe(file) {
			return f
		}
	}
	return nil
}

// hasKeyword starts with the last format, whose words are the commonest. A word that is absent costs a pass through the text.
func hasKeyword(candidates []*driver.Format, text []byte) bool {
	for _, f := range slices.Backward(candidates) {
		if len(f.Keywords) == 0 || slices.ContainsFunc(f.Keywords, func(word string) bool { return bytes.Contains(text, []byte(word)) }) {
			return true
		}
	}
	return false
}

func hasHeader(candidates []*driver.Format, text []byte) bool {
	return slices.ContainsFunc(candidates, func(f *driver.Format) bool { return f.Header != nil && f.Header.Match(text) })
}
