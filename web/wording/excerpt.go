package wording

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"eventbook/catalog"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/support/textutil"
)

// MaxLeadLength is how many letters make about two lines at the top of a page.
const MaxLeadLength = 260

// markupFactor bounds the Markdown that is read for an excerpt. Markup takes room
// too, but not this much, and a description can be a book.
const markupFactor = 16

// FirstWords returns the start of a Markdown text, as plain words on one line.
func FirstWords(text string, letters int) string {
	text = textutil.Truncate(text, markupFactor*letters)
	plain := manual.PlainText(paragraphs(text))
	if plain == "" && text != "" {
		plain = manual.PlainText(cmp.Or(listItems(text), text))
	}
	words := strings.Join(strings.Fields(plain), " ")
	short := textutil.Truncate(words, letters)
	// Cutting between words reads better, in a script that has spaces.
	if space := strings.LastIndexByte(short, ' '); short != words && space > len(short)/2 {
		return short[:space] + " …"
	}
	return short
}

// HasProse reports whether a Markdown text has sentences, and not only tables, lists or code.
func HasProse(text string) bool {
	return paragraphs(textutil.Truncate(text, markupFactor*MaxLeadLength)) != ""
}

// paragraphs leaves out the headings, tables, lists and code of a Markdown
// text, which make no sense when they are run together.
func paragraphs(text string) string {
	// Most texts are one line, and have nothing to leave out.
	if !strings.Contains(strings.TrimSpace(text), "\n") {
		return text
	}
	source := []byte(text)
	var kept []byte
	for block := manual.Parse(source).FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() == ast.KindParagraph {
			kept = appendParagraph(kept, block.Lines().Value(source))
		}
	}
	return string(kept)
}

// listItems returns the outer items of a Markdown text's lists, each as a paragraph.
func listItems(text string) string {
	source := []byte(text)
	var kept []byte
	for block := manual.Parse(source).FirstChild(); block != nil; block = block.NextSibling() {
		for item := block.FirstChild(); item != nil && item.Kind() == ast.KindListItem; item = item.NextSibling() {
			if first := item.FirstChild(); first != nil && (first.Kind() == ast.KindTextBlock || first.Kind() == ast.KindParagraph) {
				kept = appendParagraph(kept, first.Lines().Value(source))
			}
		}
	}
	return string(kept)
}

// appendParagraph ends the last paragraph with a stop, or it would read as the start of the next one.
func appendParagraph(kept, paragraph []byte) []byte {
	if last, _ := utf8.DecodeLastRune(bytes.TrimSpace(kept)); unicode.IsLetter(last) || unicode.IsDigit(last) {
		kept = append(bytes.TrimSpace(kept), ".\n\n"...)
	}
	return append(append(kept, paragraph...), "\n\n"...)
}

// Excerpt returns the start of a Markdown text, for a list or a card.
func Excerpt(markdown string) string {
	const maxExcerptLength = 220
	return FirstWords(markdown, maxExcerptLength)
}

// EventSummary returns what an event means, as a line of plain text.
func EventSummary(event *catalog.Event) string {
	for _, text := range []string{event.Message.Summary, event.Contract.Meaning.Get(), event.Message.Description} {
		// A summary that repeats the title would stand right below it.
		if text != "" && !SameWords(text, event.Title()) {
			return FirstWords(text, MaxLeadLength)
		}
	}
	return ""
}

// SameWords reports whether two texts differ only in letter case, spacing and punctuation.
func SameWords(a, b string) bool {
	// Texts of very different lengths need not be folded, and one may be a book.
	return len(a) <= 2*len(b) && len(b) <= 2*len(a) && textutil.SameName(a, b)
}

// ManualBody returns the text of a manual, which may be nil.
func ManualBody(m *catalog.Manual) string {
	if m == nil {
		return ""
	}
	return m.Body
}

// ServiceExcerpt returns the start of the first thing that describes a service.
func ServiceExcerpt(s *catalog.Service) string {
	return Excerpt(cmp.Or(s.Summary, s.Description, ManualBody(s.Manual)))
}

// DomainExcerpt returns the start of the first thing that describes a domain.
func DomainExcerpt(d *catalog.Domain) string { return Excerpt(cmp.Or(d.Summary, ManualBody(d.Manual))) }
