package mdx

import (
	"slices"
	"strings"
)

// The limits on what every line of a component's content repeats.
const (
	// maxNesting is the depth past which components have no effect on their content.
	maxNesting = 24
	maxIndent  = 16
)

// openComponent is an open component.
type openComponent struct {
	name string
	// quoted marks an alert, and titled a component that began with a heading.
	quoted, titled bool
	// prefix starts every line of its content.
	prefix string
	// margin is the indentation of its first line of content, or -1 before that.
	// MDX ignores it, where Markdown would see code.
	margin int
	// closer is written at its end.
	closer string
	steps  int
}

// outputLine is a line of the result.
type outputLine struct {
	prefix, text string
	code         bool
	// omitted marks the place of a component that has no equivalent.
	omitted bool
}

// writer gathers the result. Its methods take the number of the source line,
// and pad the result to that length, so that text keeps its place.
type writer struct {
	lines  []outputLine
	frames []openComponent
	// indent and pending make the line that is being written.
	indent  string
	pending strings.Builder
	// titled reports that the component that is about to be pushed wrote a heading.
	titled bool
}

func (w *writer) top() *openComponent {
	if len(w.frames) == 0 {
		return &openComponent{}
	}
	return &w.frames[len(w.frames)-1]
}

// dedent returns a line's indentation without the open component's margin.
func (w *writer) dedent(indent string, blank bool) string {
	f := w.top()
	if f.margin < 0 && !blank {
		f.margin = len(indent)
	}
	return indent[min(max(f.margin, 0), len(indent)):]
}

func (w *writer) add(l outputLine) {
	l.prefix = w.top().prefix
	w.lines = append(w.lines, l)
}

func (w *writer) afterBlank() bool { return len(w.lines) == 0 || w.lines[len(w.lines)-1].text == "" }

func (w *writer) startsIndentedCode(indent string) bool {
	if len(w.frames) > 0 || len(indent) < 4 && indent != "\t" {
		return false
	}
	// Only what follows a paragraph at the margin is code; after a list item it is the item's.
	const lookBack = 3
	for _, l := range slices.Backward(w.lines[max(0, len(w.lines)-lookBack):]) {
		if l.text != "" {
			return l.code && l.text[0] <= ' ' || w.afterBlank() && !strings.ContainsAny(l.text[:1], " \t-*+0123456789<")
		}
	}
	return false
}

func (w *writer) pad(number int) {
	for len(w.lines) < number {
		w.add(outputLine{})
	}
}

// blank writes a blank line, unless it can be saved to make up for an added one.
func (w *writer) blank(number int) {
	w.separate()
	w.pad(number + 1)
}

// separate ends the current block.
func (w *writer) separate() {
	if w.flush(); !w.afterBlank() {
		w.add(outputLine{})
	}
}

func (w *writer) code(text string) { w.add(outputLine{text: text, code: true}) }

func (w *writer) write(number int, text string) {
	if w.pending.Len() == 0 {
		if text = strings.TrimLeft(text, " \t"); text != "" {
			w.pad(number)
		}
	}
	w.pending.WriteString(text)
}

func (w *writer) flush() {
	if w.pending.Len() == 0 {
		return
	}
	// A code span may run over several lines.
	for text := range strings.SplitSeq(w.indent+w.pending.String(), "\n") {
		w.add(outputLine{text: text})
	}
	w.pending.Reset()
	w.indent = ""
}

// block writes a line of its own.
func (w *writer) block(number int, text string) {
	w.flush()
	w.pad(number)
	w.add(outputLine{text: safeIndent(w.indent) + text})
}

// safeIndent keeps the indentation that puts a block into a list item, but none that would make it code.
func safeIndent(indent string) string {
	if len(indent) > 3 || strings.Contains(indent, "\t") {
		return ""
	}
	return indent
}

func (w *writer) omit(number int) {
	if w.pending.Len() > 0 {
		return
	}
	if w.pad(number + 1); len(w.lines) > 0 {
		w.lines[len(w.lines)-1].omitted = true
	}
}

func (w *writer) push(f openComponent) {
	f.titled, w.titled = w.titled, false
	if len(w.frames) == maxNesting {
		return
	}
	f.prefix, f.margin = w.top().prefix, -1
	if w.pending.Len() == 0 {
		if len(f.prefix) < maxIndent {
			f.prefix += safeIndent(w.indent)
		}
		w.indent = ""
	}
	if f.quoted {
		f.prefix += "> "
	}
	w.frames = append(w.frames, f)
}

// pop closes the innermost open component of a name, with all that is open within it.
func (w *writer) pop(number int, name string) {
	if !slices.ContainsFunc(w.frames, func(f openComponent) bool { return f.name == name }) {
		return
	}
	for closed := false; !closed; {
		f := *w.top()
		w.write(number, f.closer)
		if f.quoted || f.titled {
			w.flush()
		}
		indent := f.prefix
		w.frames, closed = w.frames[:len(w.frames)-1], f.name == name
		if f.quoted || f.titled {
			w.separate()
		} else if w.indent == "" && f.margin < 0 {
			w.indent = strings.TrimPrefix(indent, w.top().prefix)
		}
	}
}

// nextStepNumber numbers the steps of the open component.
func (w *writer) nextStepNumber() int {
	f := w.top()
	f.steps++
	return f.steps
}

// headingDepth returns how many of the open components began with a heading.
func (w *writer) headingDepth() (n int) {
	for _, f := range w.frames {
		if f.titled {
			n++
		}
	}
	return n
}

func (w *writer) finish() string {
	dropEmptySections(w.lines)
	var out strings.Builder
	for _, l := range w.lines {
		if l.text == "" {
			l.prefix = strings.TrimRight(l.prefix, " \t")
		}
		out.WriteString(l.prefix + l.text + "\n")
	}
	if text := strings.TrimRight(out.String(), "\n"); text != "" {
		return text + "\n"
	}
	return ""
}
