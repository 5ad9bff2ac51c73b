package manual

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"eventbook/catalog"
)

// The parser's time grows with the square of these two, so a text past either
// is shown as it is written.
const (
	// MaxNesting is the most quote and list markers that may open one line.
	MaxNesting = 100
	// MaxMarks is the most links and emphasis marks in one paragraph.
	MaxMarks = 4000
)

// parse returns the tree of a text, which for one past the limits is a block of code.
func parse(source []byte) ast.Node {
	if firstLineOverLimit(source) == 0 {
		return markdownParser().Parse(text.NewReader(source))
	}
	root, block := ast.NewDocument(), ast.NewCodeBlock()
	block.Lines().Append(text.NewSegment(0, len(source)))
	root.AppendChild(root, block)
	return root
}

// Check reports a manual that is shown as it is written, since it is past the limits.
func Check(m *catalog.Manual) catalog.Findings {
	line := firstLineOverLimit([]byte(m.Body))
	if line == 0 {
		return nil
	}
	return catalog.Findings{catalog.Errorf(catalog.RuleLimit, catalog.Position{File: m.At.File, Line: m.At.Line + line - 1},
		"The text is shown unformatted: it passes the limit of %d nested quotes and lists, or of %d links and emphasis marks in a paragraph.",
		MaxNesting, MaxMarks)}
}

// firstLineOverLimit returns the number of the first line that passes a limit, or 0.
func firstLineOverLimit(source []byte) int {
	number, marks := 0, 0
	for line := range bytes.Lines(source) {
		number++
		content := bytes.TrimLeft(line, " \t>-+*.)0123456789")
		opening := bytes.TrimLeft(line[:len(line)-len(content)], " \t")
		// A list item, a table row and a blank line each start afresh.
		if len(bytes.TrimSpace(content)) == 0 || content[0] == '|' || len(bytes.Trim(opening, "> ")) > 0 {
			marks = 0
		}
		marks += inlineMarks(content)
		nesting := bytes.Count(opening, []byte(">"))
		// Digits and spaces alone, such as a row of measurements, open nothing.
		for _, marker := range []string{"- ", "+ ", "* ", ". ", ") "} {
			nesting += bytes.Count(opening, []byte(marker))
		}
		if nesting > MaxNesting || marks > MaxMarks {
			return number
		}
	}
	return 0
}

func inlineMarks(line []byte) (n int) {
	for _, mark := range []string{"](", "*", "~", " _", "_ "} {
		n += bytes.Count(line, []byte(mark))
	}
	return n
}
