package document

import (
	"bytes"
	"regexp"
	"strings"

	"eventbook/catalog"
)

// keyBeforeNonBreakingSpace matches a key whose colon a non-breaking space follows. The parser
// takes that line for text, and stumbles over a later one.
var keyBeforeNonBreakingSpace = regexp.MustCompile(`(?m)^[ -]*[\w$.-]+:\x{a0}`)

// explainSyntaxError puts a syntax error into an author's words, where the line that it is
// on shows the cause. Number is that line's within the text.
func explainSyntaxError(finding catalog.Finding, text []byte, number int) catalog.Finding {
	var line string
	before := 0
	for candidate := range bytes.Lines(text) {
		if number--; number == 0 {
			line = string(candidate)
			break
		}
		before += len(candidate)
	}
	content := strings.TrimLeft(line, " \t")
	verdict, _, _ := strings.Cut(finding.Message, ":")
	because := func(cause, fix string) catalog.Finding {
		finding.Message, finding.Fix = verdict+": "+cause+".", fix
		return finding
	}
	says := func(words string) bool { return strings.Contains(finding.Message, words) }
	switch glued := keyBeforeNonBreakingSpace.FindIndex(text[:before+len(line)]); {
	case bytes.HasPrefix(text, []byte("<<<<<<< ")) || bytes.Contains(text, []byte("\n<<<<<<< ")):
		return because("the file holds the markers of a merge conflict", "Resolve the merge conflict in this file.")
	case strings.HasPrefix(content, "```"):
		return because("the line is a Markdown code fence", "Remove the lines of backticks.")
	case says("YAML") && strings.Contains(line[:len(line)-len(content)], "\t"):
		return because("the line is indented with a tab", "Indent with spaces, not tabs.")
	case glued != nil:
		finding.Line, finding.Column = finding.Line-bytes.Count(text[min(glued[0], before):before], []byte("\n")), 0
		return because("a non-breaking space follows the key", "Replace it with a plain space.")
	case strings.ContainsAny(line, "“”"):
		return finding.WithFix("Replace the curly quotes with straight ones.")
	case strings.Contains(line, "\u00a0"):
		return finding.WithFix("Replace the non-breaking spaces with plain ones.")
	case strings.HasPrefix(content, "//") || strings.HasPrefix(content, "/*"):
		return because("the format has no comments of this kind", "Remove the comment.")
	case says("cannot start any token") || says("unknown anchor") || says("scanning an alias"):
		return finding.WithFix("Put quotes around a text that starts with a sign such as @, * or %%.")
	case says("mapping values are not allowed"):
		return finding.WithFix("Check the indentation, and put quotes around a value that holds \": \".")
	}
	return finding
}
