package eventpage

import (
	"slices"
	"strings"
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
	"eventbook/web/view"
	"eventbook/web/wording"
)

// These keep the first screen free for the first fields. Lengths are in letters.
const (
	maxPromiseLength = 230
	// maxPromiseLines is how many lines the stated promises may take before
	// descriptions stay in their own sections.
	maxPromiseLines = 6
)

// passage is a description in its author's words, shown near the top of the page.
type passage struct {
	// Label says what it describes, and From where it was borrowed, if it was.
	Label, From string
	Text, File  string
	// Excerpt stands in for a text that is too long, which is whole in the section Home.
	Excerpt, Home string
}

// topDescriptions says which descriptions are at the top of the page. Plain
// AsyncAPI has nowhere but its descriptions to make promises in.
type topDescriptions struct {
	Lead, Promises []passage
	title          string
	shown          map[string]passage
}

func (v *eventPage) chooseTopDescriptions() topDescriptions {
	w := topDescriptions{title: v.Event.Title(), shown: map[string]passage{}}
	message := v.Message
	file := message.At.File
	w.add(&w.Lead, passage{Text: message.Summary, File: file, Home: "manual"}, wording.MaxLeadLength)
	if meaning := v.Contract.Meaning; meaning != nil {
		w.add(&w.Lead, passage{Text: meaning.Value, File: meaning.At.File, From: meaning.From, Home: "manual"}, wording.MaxLeadLength)
	}
	if len(w.Lead) < 2 {
		w.add(&w.Lead, passage{Text: message.Description, File: file, Home: "manual"}, wording.MaxLeadLength)
	}
	// Generators give an operation its id for a title, which says nothing of the event.
	if len(w.Lead) == 0 && len(v.Publishers) > 0 && !strings.HasPrefix(v.Publishers[0].Use.Operation, v.Publishers[0].Use.Summary) {
		use := v.Publishers[0].Use
		w.add(&w.Lead, passage{Text: use.Summary, File: use.At.File, From: "the operation", Home: "parties"}, wording.MaxLeadLength)
	}
	if root := v.Payload.Root; len(w.Lead) == 0 && root != nil {
		w.add(&w.Lead, passage{Text: root.Type.Description, File: root.At.File, From: "the schema", Home: "fields"}, wording.MaxLeadLength)
	}
	room := maxPromiseLines - len(v.terms)
	for _, p := range v.promiseDescriptions() {
		if len(w.Promises) >= room {
			break
		}
		if sentences, whole := promisingSentences(p.Text); sentences != "" {
			if !whole {
				p.Excerpt = textutil.Truncate(sentences, maxPromiseLength)
			}
			w.add(&w.Promises, p, maxPromiseLength)
		}
	}
	return w
}

// promiseDescriptions returns the texts in which a publisher may have made promises, nearest first.
func (v *eventPage) promiseDescriptions() []passage {
	var all []passage
	for _, party := range view.First(v.Publishers, 1) {
		all = append(all, passage{Label: "The operation", Text: party.Use.Description, File: party.Use.At.File, Home: "parties"})
	}
	for _, channel := range view.First(v.Channels, 1) {
		all = append(all, passage{Label: "The channel", Text: channel.Route.Description, File: channel.Route.At.File, Home: "connection"})
	}
	for _, server := range view.First(v.Servers, 1) {
		all = append(all, passage{Label: "The server", Text: server.Description, File: server.At.File, Home: "connection"})
	}
	return append(all, passage{Label: "The service", Text: v.Service.Description, File: v.Service.At.File, Home: "manual"})
}

func (w *topDescriptions) add(to *[]passage, p passage, longest int) {
	text := strings.TrimSpace(p.Text)
	if _, placed := w.shown[text]; placed || text == "" || w.repeatsTitle(text) {
		return
	}
	if p.Excerpt == "" && (utf8.RuneCountInString(text) > longest || hasBlocks(text)) {
		if p.Excerpt = wording.FirstWords(text, longest); p.Excerpt == "" {
			return
		}
	}
	w.shown[text] = p
	*to = append(*to, p)
}

// notYetShown reports whether a text has yet to be shown whole.
func (w *topDescriptions) notYetShown(text string) bool {
	text = strings.TrimSpace(text)
	p, placed := w.shown[text]
	return text != "" && (!placed || p.Excerpt != "") && !w.repeatsTitle(text)
}

func (w *topDescriptions) repeatsTitle(text string) bool { return wording.SameWords(text, w.title) }

// hasBlocks reports whether a text may be more than one paragraph.
func hasBlocks(text string) bool {
	return slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool {
		line = strings.TrimSpace(line)
		return line == "" || strings.ContainsAny(line[:1], "#|>-<") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "```") || strings.Contains(line, "![")
	})
}

// remainingDescriptions returns the event's descriptions that the head had no room for.
func (v *eventPage) remainingDescriptions() []catalog.Text {
	texts := []catalog.Text{{Value: v.Message.Summary, At: v.Message.At}}
	if v.Contract.Meaning != nil {
		texts = append(texts, *v.Contract.Meaning)
	}
	texts = append(texts, catalog.Text{Value: v.Message.Description, At: v.Message.At})
	texts = slices.CompactFunc(texts, func(a, b catalog.Text) bool { return a.Value == b.Value })
	return slices.DeleteFunc(texts, func(t catalog.Text) bool { return !v.top.notYetShown(t.Value) })
}
