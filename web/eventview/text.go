package eventview

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/support/textutil"
)

// Style says how a Span is printed, where the format allows.
type Style int

// The styles.
const (
	Plain Style = iota
	Strong
	Code
	// Link leads to the page with the escaped path Span.Path.
	Link
	// Day is the date Span.Date, spelled out.
	Day
	// Quiet is a remark, such as where a fact came from.
	Quiet
	// Aside explains the value before it.
	Aside
	// Tag is a word that classifies the value before it.
	Tag
	// Choice is a value from a fixed set, as it is written in a file.
	Choice
	// Field is the path of a field. Span.Path is the anchor of its row, or empty.
	Field
	// Prose is an author's Markdown, from the file Span.Path.
	Prose
)

// Span is a run of words in one style. It holds its own spaces.
type Span struct {
	Style Style
	Text  string
	// Path is where the span leads, or where it is from, as its style says.
	Path string
	Date catalog.Date
}

// Text is a few sentences that are worded once, and printed as HTML, Markdown or plain text.
type Text []Span

// String returns the text without its markup.
func (t Text) String() string {
	var out strings.Builder
	for _, span := range t {
		if span.Style == Prose {
			out.WriteString(strings.TrimSpace(manual.PlainText(span.Text)))
		} else {
			out.WriteString(span.Text)
		}
	}
	return out.String()
}

// then returns the text with more after it, and a space between.
func (t Text) then(more ...Span) Text {
	if len(t) == 0 || len(more) == 0 {
		return slices.Concat(t, more)
	}
	return slices.Concat(t, Text{plain(" ")}, more)
}

func plain(text string) Span      { return Span{Text: text} }
func strong(text string) Span     { return Span{Style: Strong, Text: text} }
func code(text string) Span       { return Span{Style: Code, Text: text} }
func link(text, path string) Span { return Span{Style: Link, Text: text, Path: path} }
func day(date catalog.Date) Span  { return Span{Style: Day, Text: date.Long(), Date: date} }

// from says where a derived fact came from. It is empty for one that is written out.
func from(source string) Text {
	if source == "" {
		return nil
	}
	return Text{{Style: Quiet, Text: "(from " + source + ")"}}
}

// prose returns a fact in its author's words, which is empty if it is not stated.
func prose(fact *catalog.Text) Text {
	if fact == nil {
		return nil
	}
	return Text{{Style: Prose, Text: fact.Value, Path: fact.At.File}}.then(from(fact.From)...)
}

// listed returns names as in "a, b and c", or "a, b, c and 2 more".
func listed(names Text, limit int) (text Text) {
	if more := len(names) - limit; more > 0 {
		names = append(names[:limit:limit], plain(textutil.Number(more)+" more"))
	}
	for i, name := range names {
		switch {
		case i == 0:
		case i == len(names)-1:
			text = append(text, plain(" and "))
		default:
			text = append(text, plain(", "))
		}
		text = append(text, name)
	}
	return text
}
