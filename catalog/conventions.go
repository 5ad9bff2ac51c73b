package catalog

import (
	"regexp"
	"strings"
)

// Conventions are the house rules in eventbook.yaml, to which a review holds what is new.
type Conventions struct {
	// Event, Channel and Field say how those are named. Each is nil if any name will do.
	Event, Channel, Field *Naming
	// Headers lists those that every new event must declare.
	Headers []string
	// Guideline is the URL of the house's own guideline, or "".
	Guideline string
}

// Naming is a rule for names: a named case, or a regular expression.
type Naming struct {
	// Case is the Name of one of NameCases. If it is empty, Pattern holds.
	Case string
	// Pattern is as it was written.
	Pattern string
}

// Regexp compiles the pattern. One without an anchor of its own must match the whole name.
func (n *Naming) Regexp() (*regexp.Regexp, error) {
	compiled, err := regexp.Compile(n.Pattern)
	if err != nil || strings.HasPrefix(n.Pattern, "^") || strings.HasSuffix(n.Pattern, "$") {
		return compiled, err
	}
	return regexp.Compile("^(?:" + n.Pattern + ")$")
}

// NameCase is a way to write the words of a name.
type NameCase struct {
	Name, Separator string
	// First is the case of the first word, and Rest that of the others.
	First, Rest WordCase
}

// WordCase says which letters of a word are capitals.
type WordCase uint8

// The cases of a word.
const (
	LowerCase WordCase = iota
	Capitalized
	UpperCase
)

// NameCases lists the cases that a convention can name.
func NameCases() []NameCase {
	return []NameCase{
		{Name: "PascalCase", First: Capitalized, Rest: Capitalized},
		{Name: "camelCase", Rest: Capitalized},
		{Name: "snake_case", Separator: "_"},
		{Name: "kebab-case", Separator: "-"},
		{Name: "dot.case", Separator: "."},
		{Name: "SCREAMING_SNAKE_CASE", Separator: "_", First: UpperCase, Rest: UpperCase},
	}
}
