package view

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"eventbook/catalog"
	"eventbook/catalog/manual"
)

// These keep the first screen free for the first fields. Lengths are in letters.
const (
	longestLead    = 260
	longestPromise = 230
	// roomForPromises is how many lines the stated promises may take before
	// descriptions stay in their own sections.
	roomForPromises = 6
)

// passage is a description in its author's words, shown near the top of the page.
type passage struct {
	// Label says what it describes, and From where it was borrowed, if it was.
	Label, From string
	Text, File  string
	// Excerpt stands in for a text that is too long, which is whole in the section Home.
	Excerpt, Home string
}

// placedWords says which descriptions are at the top of the page. Plain
// AsyncAPI has nowhere but its descriptions to make promises in.
type placedWords struct {
	Lead, Promises []passage
	placed         map[string]passage
}

func (v *eventView) placeWords() placedWords {
	w := placedWords{placed: map[string]passage{}}
	message := v.Message
	file := message.At.File
	w.add(&w.Lead, passage{Text: message.Summary, File: file, Home: "manual"}, longestLead)
	if meaning := v.Contract.Meaning; meaning != nil {
		w.add(&w.Lead, passage{Text: meaning.Value, File: meaning.At.File, From: meaning.From, Home: "manual"}, longestLead)
	}
	if len(w.Lead) < 2 {
		w.add(&w.Lead, passage{Text: message.Description, File: file, Home: "manual"}, longestLead)
	}
	if len(w.Lead) == 0 && len(v.Publishers) > 0 {
		use := v.Publishers[0].Use
		w.add(&w.Lead, passage{Text: use.Summary, File: use.At.File, From: "the operation", Home: "parties"}, longestLead)
	}
	if root := v.payload.Root; len(w.Lead) == 0 && root != nil {
		w.add(&w.Lead, passage{Text: root.Type.Description, File: root.At.File, From: "the schema", Home: "fields"}, longestLead)
	}
	room := roomForPromises - len(v.promises())
	for _, p := range v.descriptions() {
		if len(w.Promises) < room {
			w.add(&w.Promises, p, longestPromise)
		}
	}
	return w
}

// descriptions returns the texts in which a publisher may have made promises, nearest first.
func (v *eventView) descriptions() []passage {
	var all []passage
	for _, party := range first(v.Publishers, 1) {
		all = append(all, passage{Label: "The operation", Text: party.Use.Description, File: party.Use.At.File, Home: "parties"})
	}
	for _, carriage := range first(v.Channels, 1) {
		all = append(all, passage{Label: "The channel", Text: carriage.Route.Description, File: carriage.Route.At.File, Home: "connection"})
	}
	for _, server := range first(v.servers, 1) {
		all = append(all, passage{Label: "The server", Text: server.Description, File: server.At.File, Home: "connection"})
	}
	return append(all, passage{Label: "The service", Text: v.Service.Description, File: v.Service.At.File, Home: "manual"})
}

func (w *placedWords) add(to *[]passage, p passage, longest int) {
	text := strings.TrimSpace(p.Text)
	if _, placed := w.placed[text]; placed || text == "" {
		return
	}
	if utf8.RuneCountInString(text) > longest || hasBlocks(text) {
		if p.Excerpt = firstWords(text, longest); p.Excerpt == "" {
			return
		}
	}
	w.placed[text] = p
	*to = append(*to, p)
}

// remains reports whether a text has yet to be shown whole.
func (w *placedWords) remains(text string) bool {
	text = strings.TrimSpace(text)
	p, placed := w.placed[text]
	return text != "" && (!placed || p.Excerpt != "")
}

// hasBlocks reports whether a text may be more than one paragraph.
func hasBlocks(text string) bool {
	return slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool {
		line = strings.TrimSpace(line)
		return line == "" || strings.ContainsAny(line[:1], "#|>-<") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "```") || strings.Contains(line, "![")
	})
}

// firstWords returns the start of a Markdown text, as plain words on one line.
func firstWords(text string, letters int) string {
	// Markup takes room too, but not this much, and a description can be a book.
	const markupFactor = 16
	text = shorten(text, markupFactor*letters)
	plain := cmp.Or(manual.PlainText(paragraphs(text)), manual.PlainText(text))
	words := strings.Join(strings.Fields(plain), " ")
	short := shorten(words, letters)
	// Cutting between words reads better, in a script that has spaces.
	if space := strings.LastIndexByte(short, ' '); short != words && space > len(short)/2 {
		return short[:space] + " …"
	}
	return short
}

// paragraphs leaves out the headings, tables, lists and code of a Markdown
// text, which make no sense when they are run together.
func paragraphs(text string) string {
	source := []byte(text)
	var kept []byte
	for block := manual.Parse(source).FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() == ast.KindParagraph {
			kept = append(append(kept, block.Lines().Value(source)...), "\n\n"...)
		}
	}
	return string(kept)
}

// ownWords returns the event's descriptions that the head had no room for.
func (v *eventView) ownWords() []catalog.Text {
	texts := []catalog.Text{{Value: v.Message.Summary, At: v.Message.At}}
	if v.Contract.Meaning != nil {
		texts = append(texts, *v.Contract.Meaning)
	}
	texts = append(texts, catalog.Text{Value: v.Message.Description, At: v.Message.At})
	texts = slices.CompactFunc(texts, func(a, b catalog.Text) bool { return a.Value == b.Value })
	return slices.DeleteFunc(texts, func(t catalog.Text) bool { return !v.words.remains(t.Value) })
}
