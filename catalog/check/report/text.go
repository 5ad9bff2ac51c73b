package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/source/tree"
)

// excerptWidth is the most characters of a source line that are shown.
const excerptWidth = 120

func (r Result) writeText(out io.Writer) {
	sources := lineCache{files: r.Files, loaded: r.Loaded}
	for _, f := range r.listedFindings() {
		at := r.Folders.resolve(r.Dir, f.Position)
		fmt.Fprintf(out, "%s: %s: %s [%s]\n", StripControl(at.String()), SeverityLabel(f.Severity), StripControl(f.Message), f.Rule)
		if line, column := excerpt(sources.line(f.Position)); line != "" {
			number := strconv.Itoa(f.Line)
			fmt.Fprintf(out, "  %s | %s\n", number, line)
			if column > 0 {
				fmt.Fprintf(out, "  %*s | %*s\n", len(number), "", column, "^")
			}
		}
		fmt.Fprintf(out, "  fix: %s\n", StripControl(f.Fix))
		if link := snippetURL(r.PortalURL, &f); link != "" {
			fmt.Fprintf(out, "  snippet: %s\n", StripControl(link))
		}
		fmt.Fprintln(out)
	}
	if advice := r.countedAdvice(); len(advice) > 0 {
		fmt.Fprintln(out, "Advice, which --advice lists:")
		for _, rule := range advice {
			fmt.Fprintf(out, "%7d  %-26s %s\n", rule.count, rule.ID, StripControl(rule.fix))
		}
		fmt.Fprintln(out)
	}
	if r.Changes != nil {
		r.review(r.Dir).writeText(out)
	}
	r.writeInventory(out)
	fmt.Fprintln(out, r.summary())
}

// lineCache holds the lines of one file at a time, since findings come in file order.
type lineCache struct {
	files  tree.Tree
	loaded catalog.Files
	name   string
	text   *document.Redacted
	// runes is the line of that number, which a minified file asks for again and again.
	number int
	runes  []rune
}

// line returns the line at a position without its credentials, and the position's
// column in that. It returns nothing if the line cannot be read.
func (s *lineCache) line(at catalog.Position) ([]rune, int) {
	if s.text == nil || s.name != at.File {
		var content []byte
		if resolved, _, exists := tree.Resolve(s.files, at.File); exists {
			content, _, _ = s.files.Read(resolved)
		}
		if len(content) > document.MaxFileSize {
			content = nil
		}
		s.name, s.text, s.number, s.runes = at.File, document.SecretsOf(s.loaded, at.File).Redact(at.File, content), 0, nil
	}
	if s.number != at.Line {
		s.number, s.runes = at.Line, []rune(s.text.Line(at.Line))
	}
	return s.runes, s.text.Column(at.Line, at.Column)
}

// excerpt returns the part of a line around a column, and the column within it.
func excerpt(line []rune, column int) (string, int) {
	column = min(column, len(line)+1)
	before, after := "", ""
	if cut := column - excerptWidth/2; len(line) > excerptWidth && cut > 0 {
		before, line, column = "…", line[cut:], column-cut+1
	}
	if len(line) > excerptWidth {
		after, line = "…", line[:excerptWidth]
	}
	return strings.TrimRight(before+StripControl(string(line))+after, " "), column
}
