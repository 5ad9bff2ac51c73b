package manual

import (
	"regexp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Source is a Markdown file, split into its front matter and the rest.
type Source struct {
	// Matter is a mapping, or nil when there is none that can be read.
	Matter *document.Node
	Body   string
	// At is where Body starts.
	At       catalog.Position
	Findings catalog.Findings
}

var startsWithKey = regexp.MustCompile(`^(\s*#.*\n)*\s*["']?[\w$-]+["']?[ \x{a0}]*:`)

// Split separates a file's front matter from its body. A rule that opens a
// text is told from front matter by the key that does not follow it.
func Split(file *document.File) Source {
	text := file.Root.Str()
	s := Source{Body: text, At: catalog.Position{File: file.Path, Line: 1}}
	s.Findings.Add(file.Findings...)
	open := skipBlankLines(text, 0)
	start := lineEnd(text, open)
	fence := strings.TrimSpace(text[open:start])
	if fence != "---" && fence != "+++" {
		return s
	}
	first := catalog.Position{File: file.Path, Line: 1 + strings.Count(text[:start], "\n")}
	end, closed := closingFence(text, start, fence)
	keyed := startsWithKey.MatchString(text[start:end])
	switch {
	case !closed && keyed:
		first.Line--
		s.Findings.Add(catalog.Errorf(catalog.RuleSyntax, first, "The front matter is never closed, so none of its keys is read.").
			WithFix("End it with a line of three dashes."))
		return s
	case !closed:
		return s
	case fence == "---":
		parsed := document.ParseText(first, document.YAML, []byte(text[start:end]))
		if parsed.Root.Kind() == document.Object {
			s.Matter = parsed.Root
		} else if !keyed && (parsed.Root != nil || parsed.Findings != nil) {
			return s
		}
		s.Findings.Add(parsed.Findings...)
	}
	end = lineEnd(text, end)
	s.Body, s.At.Line = text[end:], 1+strings.Count(text[:end], "\n")
	return s
}

func closingFence(text string, offset int, fence string) (end int, closed bool) {
	for line := range strings.Lines(text[offset:]) {
		if bare := strings.TrimRight(line, " \t\n"); bare == fence || bare == "..." {
			return offset, true
		}
		offset += len(line)
	}
	return offset, false
}
