package mdwriter

import (
	"strings"

	"github.com/yuin/goldmark/ast"

	"eventbook/catalog/format/manual"
)

const maxHeadingLevel = 6

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// nestProse returns an author's Markdown with its outermost headings at a level.
// A text that leaves a block open, and so would swallow all that follows, is
// returned as a quotation, whose end closes it.
func nestProse(text string, level int) string {
	text = lineEndings.Replace(strings.TrimSpace(text))
	if !strings.Contains(text, "\n") && strings.IndexAny(text, "#`~<") != 0 {
		return text
	}
	const probe = "\n\n***\n"
	source := []byte(text + probe)
	root := manual.Parse(source)
	closed := false
	var headings []*ast.Heading
	top := maxHeadingLevel
	for block := root.FirstChild(); block != nil; block = block.NextSibling() {
		if heading, ok := block.(*ast.Heading); ok && heading.Lines().Len() > 0 {
			headings, top = append(headings, heading), min(top, heading.Level)
		}
		// Footnotes are gathered after the last block.
		closed = block.Kind() == ast.KindThematicBreak || closed && block.Lines().Len() == 0
	}
	text = shiftHeadings(text, headings, level-top)
	if !closed {
		return "> " + strings.ReplaceAll(text, "\n", "\n> ")
	}
	return text
}

// shiftHeadings moves the headings of a text by a number of levels.
func shiftHeadings(text string, headings []*ast.Heading, by int) string {
	var out strings.Builder
	done := 0
	lineEnd := func(from int) int {
		line, _, _ := strings.Cut(text[from:], "\n")
		return from + len(line)
	}
	for _, heading := range headings {
		from, to := heading.Lines().At(0).Start, heading.Lines().At(heading.Lines().Len()-1).Stop
		start, end := strings.LastIndexByte(text[:from], '\n')+1, lineEnd(to-1)
		if underlined := !strings.Contains(text[start:from], "#"); underlined {
			end = lineEnd(min(end+1, len(text)))
		}
		out.WriteString(text[done:start] + strings.Repeat("#", min(heading.Level+by, maxHeadingLevel)) + " ")
		out.WriteString(strings.ReplaceAll(text[from:to], "\n", " "))
		done = end
	}
	return out.String() + text[done:]
}
