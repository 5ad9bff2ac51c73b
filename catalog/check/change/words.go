package change

import (
	"regexp"
	"strings"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// MaxWords is the most words and marks, in both texts together, that are
// matched one by one. Beyond it, all between a common start and end is one change.
const MaxWords = 4000

// SpanOp says which of two texts a span belongs to.
type SpanOp uint8

// The operations.
const (
	Kept SpanOp = iota
	Deleted
	Inserted
)

// TextSpan is a run of words. The kept and deleted spans make up the earlier text,
// and the kept and inserted ones the later, each with its spaces collapsed.
type TextSpan struct {
	Op   SpanOp
	Text string
}

// Scripts without spaces are compared by character.
var token = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[\p{Latin}\p{Greek}\p{Cyrillic}\pN\pM_]+|\pL[\pL\pM]*|.`)

// DiffWords returns the difference between two texts, word by word.
func DiffWords(before, after string) []TextSpan {
	olds, news := tokensOf(before), tokensOf(after)
	start, end := 0, 0
	for start < min(len(olds), len(news)) && olds[start] == news[start] {
		start++
	}
	for start+end < min(len(olds), len(news)) && olds[len(olds)-1-end] == news[len(news)-1-end] {
		end++
	}
	var s spanBuilder
	s.keep(strings.Join(olds[:start], ""))
	s.diff(olds[start:len(olds)-end], news[start:len(news)-end])
	s.flush()
	s.keep(strings.Join(olds[len(olds)-end:], ""))
	return s.done
}

func tokensOf(text string) []string {
	return token.FindAllString(strings.Join(strings.Fields(text), " "), -1)
}

// spanBuilder joins the changes that only a space parts, which read better as one phrase.
type spanBuilder struct {
	done              []TextSpan
	deleted, inserted strings.Builder
}

func (s *spanBuilder) keep(text string) {
	if text != "" {
		s.done = append(s.done, TextSpan{Kept, text})
	}
}

func (s *spanBuilder) flush() {
	for _, span := range [...]TextSpan{{Deleted, s.deleted.String()}, {Inserted, s.inserted.String()}} {
		if span.Text != "" {
			s.done = append(s.done, span)
		}
	}
	s.deleted.Reset()
	s.inserted.Reset()
}

func (s *spanBuilder) diff(olds, news []string) {
	if len(olds)+len(news) > MaxWords {
		s.deleted.WriteString(strings.Join(olds, ""))
		s.inserted.WriteString(strings.Join(news, ""))
		return
	}
	// The library compares characters, so each distinct token is given one.
	codes, tokens := map[string]rune{}, []string(nil)
	encode := func(texts []string) (runes []rune) {
		for _, text := range texts {
			if _, known := codes[text]; !known {
				codes[text], tokens = rune(len(tokens)), append(tokens, text)
			}
			runes = append(runes, codes[text])
		}
		return runes
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0
	for _, diff := range differ.DiffMainRunes(encode(olds), encode(news), false) {
		var text strings.Builder
		for _, code := range diff.Text {
			text.WriteString(tokens[code])
		}
		if diff.Type == diffmatchpatch.DiffEqual && text.String() != " " {
			s.flush()
			s.keep(text.String())
			continue
		}
		if diff.Type != diffmatchpatch.DiffInsert {
			s.deleted.WriteString(text.String())
		}
		if diff.Type != diffmatchpatch.DiffDelete {
			s.inserted.WriteString(text.String())
		}
	}
}
