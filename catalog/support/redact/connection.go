package redact

import (
	"regexp"
	"strings"
)

var (
	passwordName = regexp.MustCompile(`(password|passwd|passphrase|pwd)$`)
	// bracedValue matches a value that ODBC or JDBC quotes with braces, in which }} stands for }.
	bracedValue = regexp.MustCompile(`^\{(?:[^{}\r\n]|\}\})(?:[^}\r\n]|\}\})*\}`)
	// bracedVariable matches what stands in braces to be filled in: a number, a few letters, or words that say what belongs there.
	bracedVariable = regexp.MustCompile(`^\{(\d{1,2}|[A-Za-z]{1,3}|[A-Z]+(_[A-Z0-9]+)+|[*.…]+|` +
		`(?i:[a-z_ .:-]*(pass|pw|secret|key|token|cred|value|your)[a-z_ .:()\[\]'-]*\d?))\}$`)
	// spacedValue matches a value of several words, up to the semicolon before the next setting or the end.
	spacedValue = regexp.MustCompile(`^([^\s;"'\x60={<$][^;"\x60=\r\n]* [^;"\x60=\r\n]*);( ?[A-Za-z][\w ]*=|["'\x60\r\n]|$)`)
)

// connectionPassword finds the password at an offset of a connection string, such as
// Server=db;Pwd={k7;Qz}, if it is in braces or has spaces.
func (p parameter) connectionPassword(text string, start int) (edit Edit, found bool) {
	if p.inQuery || p.spaced || !passwordName.MatchString(p.name) {
		return Edit{}, false
	}
	rest := text[start:min(len(text), start+maxLoginLength)]
	if value := bracedValue.FindString(rest); value != "" && (p.afterSemicolon || strings.HasPrefix(rest[len(value):], ";")) {
		return Edit{start, start + len(value), Hidden}, !bracedVariable.MatchString(value)
	}
	if match := spacedValue.FindStringSubmatch(rest); match != nil && p.afterSemicolon && !codeExpression.MatchString(match[1]) {
		return Edit{start, start + len(match[1]), Hidden}, IsSecret(strings.ReplaceAll(strings.TrimSpace(match[1]), " ", "_"), Prose)
	}
	return Edit{}, false
}
