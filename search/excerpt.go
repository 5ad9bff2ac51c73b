package search

import (
	"math/bits"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A snippet is about snippetLength bytes, of which snippetLead precede the match.
const (
	snippetLength = 180
	snippetLead   = 40
)

// matchSpan is a stretch of a text that matches.
type matchSpan struct {
	start, end int
	words      wordSet
}

// spans returns the matches in a text, in order and apart.
func (h *highlighter) spans(text string) []matchSpan {
	var spans []matchSpan
	h.tokens = h.splitter.Append(h.tokens[:0], text)
	for _, token := range h.tokens {
		next := matchSpan{token.Start, token.End, h.marks[hashTerm(token.Term)].words}
		if next.words == 0 {
			continue
		}
		for len(spans) > 0 && spans[len(spans)-1].end >= next.start {
			last := spans[len(spans)-1]
			next = matchSpan{min(last.start, next.start), max(last.end, next.end), last.words | next.words}
			spans = spans[:len(spans)-1]
		}
		spans = append(spans, next)
	}
	return spans
}

// excerpt returns the stretch of a text that has most of the query's words, on one line.
func (h *highlighter) excerpt(text string) []Fragment {
	text = oneLine(text)
	spans := h.spans(text)
	start, end := snippetWindow(text, spans)
	var fragments []Fragment
	if start > 0 {
		fragments = appendFragment(fragments, "…", false)
	}
	for _, s := range spans {
		if s.end > start && s.start < end {
			fragments = appendFragment(fragments, text[start:max(s.start, start)], false)
			fragments = appendFragment(fragments, text[max(s.start, start):min(s.end, end)], true)
			start = min(s.end, end)
		}
	}
	fragments = appendFragment(fragments, text[start:end], false)
	if end < len(text) {
		fragments = appendFragment(fragments, "…", false)
	}
	return fragments
}

// oneLine joins the lines of a text, and sets apart those that end in a word,
// such as headings and the rows of a table.
func oneLine(text string) string {
	var parts []string
	for line := range strings.Lines(strings.ToValidUTF8(text, "\uFFFD")) {
		fields := strings.Fields(line)
		if len(parts) > 0 && len(fields) > 0 {
			if last, _ := utf8.DecodeLastRuneInString(parts[len(parts)-1]); !unicode.IsPunct(last) {
				parts = append(parts, "·")
			}
		}
		parts = append(parts, fields...)
	}
	return strings.Join(parts, " ")
}

func snippetWindow(text string, spans []matchSpan) (start, end int) {
	most := 0
	for n, first := range spans {
		var held wordSet
		for next := n; next < len(spans) && spans[next].start < first.start+snippetLength-2*snippetLead; next++ {
			held |= spans[next].words
		}
		if count := bits.OnesCount32(uint32(held)); count > most {
			start, most = first.start-snippetLead, count
		}
	}
	if start = min(start, len(text)-snippetLength); start < snippetLead {
		start = 0
	}
	start, end = breakNear(text, start), breakNear(text, start+snippetLength)
	return start, start + len(strings.TrimRightFunc(text[start:end], unicode.IsSpace))
}

// breakNear returns the start of a word soon after a position, or else of a character.
func breakNear(text string, at int) int {
	if at == 0 || at >= len(text) {
		return min(at, len(text))
	}
	if space := strings.IndexByte(text[at-1:min(at+snippetLead/2, len(text))], ' '); space >= 0 {
		return at + space
	}
	for !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

func appendFragment(fragments []Fragment, text string, match bool) []Fragment {
	if last := len(fragments) - 1; last >= 0 && fragments[last].Match == match {
		fragments[last].Text += text
	} else if text != "" {
		fragments = append(fragments, Fragment{text, match})
	}
	return fragments
}
