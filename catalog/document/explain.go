package document

import (
	"bytes"
	"strings"

	"eventbook/catalog"
)

// explain adds the likely fix to a syntax error, from the line that it is on.
func explain(finding catalog.Finding, text []byte, number int) catalog.Finding {
	var line string
	for candidate := range bytes.Lines(text) {
		if number--; number == 0 {
			line = string(candidate)
			break
		}
	}
	content := strings.TrimLeft(line, " \t")
	switch {
	case bytes.Contains(text, []byte("\n<<<<<<< ")):
		return finding.WithFix("Resolve the merge conflict in this file.")
	case strings.ContainsAny(line, "“”"):
		return finding.WithFix("Replace the curly quotes with straight ones.")
	case strings.Contains(line, "\u00a0"):
		return finding.WithFix("Replace the non-breaking spaces with plain ones.")
	case strings.HasPrefix(content, "//") || strings.HasPrefix(content, "/*"):
		return finding.WithFix("Remove the comment.")
	case strings.Contains(finding.Message, "YAML") && strings.Contains(line[:len(line)-len(content)], "\t"):
		return finding.WithFix("Indent with spaces, not tabs.")
	case strings.Contains(finding.Message, "cannot start any token") || strings.Contains(finding.Message, "unknown anchor") ||
		strings.Contains(finding.Message, "scanning an alias"):
		return finding.WithFix("Put quotes around a text that starts with a sign such as @, * or %%.")
	case strings.Contains(finding.Message, "mapping values are not allowed"):
		return finding.WithFix("Check the indentation, and put quotes around a value that holds \": \".")
	}
	return finding
}
