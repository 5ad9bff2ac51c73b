package cloudevents

import (
	"regexp"
	"strings"
)

var placeholder = regexp.MustCompile(`\{[^{}]*\}|<[^<>]*>`)

// Template is an attribute's value as a contract declares it. A part in braces
// or angle brackets, as in /depots/{depot}, varies from event to event.
type Template string

// Variables returns the variable parts, with their brackets.
func (t Template) Variables() []string { return placeholder.FindAllString(string(t), -1) }

// Fill returns the value with a text in place of each variable part.
func (t Template) Fill(text string) string {
	return placeholder.ReplaceAllLiteralString(string(t), text)
}

// Matcher returns a function that reports whether a value fits the template.
func (t Template) Matcher() func(string) bool {
	fixed := placeholder.Split(string(t), -1)
	for i := range fixed {
		fixed[i] = regexp.QuoteMeta(fixed[i])
	}
	pattern, err := regexp.Compile("^" + strings.Join(fixed, ".+") + "$")
	if len(fixed) == 1 || err != nil {
		return func(value string) bool { return value == string(t) }
	}
	return pattern.MatchString
}
