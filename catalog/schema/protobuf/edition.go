package protobuf

import (
	"regexp"
	"strings"
)

var (
	edition2024 = regexp.MustCompile(`(?m)^\s*edition\s*=\s*["']202(4)["']`)
	// newKeywords matches "import option", and "export" or "local" before a type.
	newKeywords = regexp.MustCompile(`(?m)(?:^|[;{}])\s*(?:import\s+(option)\s*["']|(export|local)\s+(?:message|enum)\s+\w)`)
)

// asEdition2023 rewrites a file of edition 2024, which the parser does not know.
// What that edition adds concerns visibility and generated code, never a
// payload, so it is blanked out, and every position stays as it is.
func asEdition2023(text string) string {
	if !strings.Contains(text, "edition") {
		return text
	}
	edition := edition2024.FindStringSubmatchIndex(text)
	if edition == nil {
		return text
	}
	rewritten := []byte(text)
	rewritten[edition[2]] = '3'
	for _, match := range newKeywords.FindAllStringSubmatchIndex(text, -1) {
		start, end := max(match[2], match[4]), max(match[3], match[5])
		copy(rewritten[start:end], strings.Repeat(" ", end-start))
	}
	return string(rewritten)
}
