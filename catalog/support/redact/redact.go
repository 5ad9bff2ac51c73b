// Package redact finds the credentials in a text and removes them: the user and
// password of a URL, and parameters such as ?token= or SharedAccessKey=.
//
// It is the only place that knows what a credential looks like. The loader
// applies it to every file as it is parsed, so no view has to.
package redact

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// Hidden replaces a secret value.
const Hidden = "hidden"

// Mode says how much benefit of the doubt a text gets.
type Mode int

const (
	// Prose is for text that may show how to write a URL. It keeps a user name
	// that has no password, and obvious samples such as user:password@.
	Prose Mode = iota
	// Strict is for text that says where to connect. It keeps only variables, such as {password}.
	Strict
)

// Edit replaces the bytes from Start up to End. It never spans a line break.
type Edit struct {
	Start, End int
	With       string
}

// Text returns a text without its credentials.
func Text(text string, mode Mode) string { return Apply(text, Find(text, mode)) }

// Find returns the edits that remove a text's credentials, as Merge returns them.
// It also finds those that are written with JSON or percent escapes.
func Find(text string, mode Mode) []Edit {
	edits := InCodeBlocks(text)
	if !mayHoldCredential(text) {
		return edits
	}
	edits = append(edits, findUnescaped(text, mode)...)
	if plain := unescape(text); len(plain.escapes) > 0 {
		for _, edit := range findUnescaped(plain.text, mode) {
			edits = append(edits, Edit{plain.originalOffset(edit.Start), plain.originalOffset(edit.End), edit.With})
		}
	}
	return Merge(edits)
}

// mayHoldCredential rules out most texts. It runs for every key and value of every file.
func mayHoldCredential(text string) bool {
	for i := range len(text) {
		switch text[i] {
		case '@', '=', '\\', '%':
			return true
		}
	}
	return hasFixedFormMark(text)
}

func findUnescaped(text string, mode Mode) []Edit {
	return slices.Concat(findUserInfo(text, mode), findParameters(text, mode), findFixedForms(text))
}

// Merge sorts edits, and joins those that overlap.
func Merge(edits []Edit) []Edit {
	slices.SortFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	var merged []Edit
	for _, edit := range edits {
		if last := len(merged) - 1; last >= 0 && edit.Start < merged[last].End {
			merged[last].End = max(merged[last].End, edit.End)
		} else {
			merged = append(merged, edit)
		}
	}
	return merged
}

// Apply makes edits, which must be sorted and must not overlap.
func Apply(text string, edits []Edit) string {
	if len(edits) == 0 {
		return text
	}
	var out strings.Builder
	copied := 0
	for _, edit := range edits {
		out.WriteString(text[copied:edit.Start])
		out.WriteString(edit.With)
		copied = edit.End
	}
	out.WriteString(text[copied:])
	return out.String()
}

var (
	// variablePattern matches {name}, ${NAME}, {{ name }}, <name>, $NAME, %NAME%, %s and a row of stars or dots.
	variablePattern = regexp.MustCompile(`^(\$?\{\{?[^{}]*\}?\}|<[^<>]*>|\$[A-Z_]+|%[A-Z_]+%|%s|[*.…]+)$`)
	samplePattern   = regexp.MustCompile(`(?i)^((your|my)[-_]?)?((access|api|auth|client)[-_]?)?(pass|passwd|password|pwd?|secret|token|key|guest|x+)([-_]?here)?$`)
)

// IsSecret reports whether a value that stands where a credential belongs must be removed.
func IsSecret(value string, mode Mode) bool {
	if value == "" || value == Hidden || variablePattern.MatchString(value) {
		return false
	}
	return mode == Strict || !samplePattern.MatchString(value)
}

var variableName = regexp.MustCompile(`\{([^{}]+)\}`)

// SecretVariables returns the names of the variables that stand for a
// credential in a URL, as p does in amqp://{user}:{p}@{host}.
func SecretVariables(url string) []string {
	// Each variable is filled with letters of the same length, so that offsets hold.
	filled := variableName.ReplaceAllStringFunc(url, func(variable string) string { return strings.Repeat("v", len(variable)) })
	edits := Find(filled, Strict)
	var names []string
	for _, match := range variableName.FindAllStringSubmatchIndex(url, -1) {
		for len(edits) > 0 && edits[0].End <= match[0] {
			edits = edits[1:]
		}
		if len(edits) > 0 && edits[0].Start <= match[0] {
			names = append(names, url[match[2]:match[3]])
		}
	}
	return names
}
