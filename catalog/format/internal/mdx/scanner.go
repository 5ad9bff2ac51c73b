package mdx

import (
	"html"
	"regexp"
	"strings"
)

// lookaheadFactor bounds the search for closing marks to a multiple of the
// text's length, so that a text of unclosed ones takes linear time. Once that
// is spent, such marks are plain text.
const lookaheadFactor = 64

type scanner struct {
	rest string
	// line is the number of lines before rest.
	line      int
	lookahead int
	// absent gives, for a mark, the length of an ending of the text that lacks it.
	absent map[string]int
}

func newScanner(text string) scanner {
	return scanner{rest: text, lookahead: lookaheadFactor * len(text), absent: map[string]int{}}
}

func (s *scanner) skip(length int) {
	length = min(length, len(s.rest))
	s.line += strings.Count(s.rest[:length], "\n")
	s.rest = s.rest[length:]
}

// lengthThrough returns the length of an ending of the text up to the end of a mark,
// or 0 when it has none.
func (s *scanner) lengthThrough(text, mark string) int {
	if s.lookahead <= 0 || len(text) <= s.absent[mark] {
		return 0
	}
	i := strings.Index(text, mark)
	if i < 0 {
		s.lookahead, s.absent[mark] = s.lookahead-len(text), len(text)
		return 0
	}
	s.lookahead -= i
	return i + len(mark)
}

// literalLength returns the length of the text that is copied as it stands: an
// escape, a code span, or all up to the next mark.
func (s *scanner) literalLength() int {
	switch s.rest[0] {
	case '\\':
		if len(s.rest) > 1 && s.rest[1] != '\n' {
			return 2
		}
	case '`':
		ticks := s.rest[:len(s.rest)-len(strings.TrimLeft(s.rest, "`"))]
		after := s.rest[len(ticks):]
		if span := s.lengthThrough(after, ticks); !strings.Contains(after[:span], "\n\n") && !strings.Contains(after[:span], "\n```") {
			return len(ticks) + span
		}
		return len(ticks)
	}
	if i := strings.IndexAny(s.rest[1:], "\n\\`<{["); i >= 0 {
		return 1 + i
	}
	return len(s.rest)
}

// expressionLength returns the length of the {expression} that starts a text, or 0.
func (s *scanner) expressionLength(text string) int {
	depth := 0
	for i := 0; i < len(text) && text[0] == '{' && s.lookahead > 0; i++ {
		s.lookahead--
		switch mark := text[i]; {
		case mark == '{':
			depth++
		case mark == '}':
			if depth--; depth == 0 {
				return i + 1
			}
		case mark == '\\':
			i++
		case mark == '`':
			i += s.lengthThrough(text[i+1:], "`")
		case mark == '"' || mark == '\'':
			// A quote that is not closed on its line is an apostrophe.
			if quoted := s.lengthThrough(text[i+1:], text[i:i+1]); !strings.Contains(text[i+1:i+1+quoted], "\n") {
				i += quoted
			}
		case strings.HasPrefix(text[i:], "/*"):
			i += s.lengthThrough(text[i+1:], "*/")
		}
	}
	return 0
}

// tag is an opening, closing or empty JSX tag.
type tag struct {
	name           string
	closing, empty bool
	attributes     []attribute
	length         int
}

// attribute holds a text or, with computed, the source of an expression.
type attribute struct {
	name, value string
	computed    bool
}

var (
	tagStart      = regexp.MustCompile(`^<(/?)([A-Za-z][\w.-]*)?`)
	attributeName = regexp.MustCompile(`^([A-Za-z_][\w:.-]*)(\s*=\s*)?`)
	bareValue     = regexp.MustCompile(`^[\w.%-]+`)
)

func (t tag) isComponent() bool { return t.name == "" || t.name[0] <= 'Z' }

// tag reads the tag that starts the rest, without moving on.
func (s *scanner) tag() (t tag, ok bool) {
	start := tagStart.FindStringSubmatch(s.rest)
	t = tag{name: start[2], closing: start[1] != ""}
	text := s.rest[len(start[0]):]
	for s.lookahead > 0 {
		next := strings.TrimLeft(text, " \t\n")
		if t.name == "" && next != text {
			break
		}
		if t.empty = strings.HasPrefix(next, "/>"); t.empty || strings.HasPrefix(next, ">") {
			t.length = len(s.rest) - len(next) + strings.IndexByte(next, '>') + 1
			return t, true
		}
		a, length := s.attribute(next)
		if length == 0 || t.name == "" {
			break
		}
		s.lookahead -= len(text) - len(next) + length
		t.attributes, text = append(t.attributes, a), next[length:]
	}
	return t, false
}

func (s *scanner) attribute(text string) (a attribute, length int) {
	name := attributeName.FindStringSubmatch(text)
	if name == nil {
		return attribute{computed: true}, s.expressionLength(text)
	}
	a.name, text = name[1], text[len(name[0]):]
	switch {
	case name[2] == "" || text == "":
		return a, len(name[0])
	case text[0] == '{':
		if length = s.expressionLength(text); length > 0 {
			a.value, a.computed = strings.TrimSpace(text[1:length-1]), true
		}
	case text[0] == '"' || text[0] == '\'':
		if length = s.lengthThrough(text[1:], text[:1]); length > 0 {
			a.value, length = html.UnescapeString(text[1:length]), length+1
		}
	default:
		a.value = bareValue.FindString(text)
		length = len(a.value)
	}
	if length == 0 {
		return a, 0
	}
	return a, len(name[0]) + length
}
