// Package jsonvalue holds what the Avro and Protobuf validators share: parsing a
// JSON payload, and reporting on it without repeating its values.
package jsonvalue

import (
	"fmt"
	"strconv"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// MaxViolations is the most violations that are reported for one payload.
const MaxViolations = 100

// Parse returns a payload's tree, or else the reason why it has none.
func Parse(text []byte) (*document.Node, []catalog.Violation) {
	file := document.Parse("payload.json", text)
	if file.Root != nil && len(file.Findings) == 0 {
		return file.Root, nil
	}
	// The findings' own messages may quote the payload.
	violation := catalog.Violation{Rule: "syntax", Message: "The payload is not valid JSON."}
	switch {
	case file.Root != nil:
		violation.Message = "The payload repeats a key, or is not UTF-8."
	case len(file.Findings) > 0 && file.Findings[0].Rule == catalog.RuleLimit:
		violation = catalog.Violation{Rule: catalog.ViolationLimit, Message: "The payload is too large or too deeply nested."}
	}
	return nil, []catalog.Violation{violation}
}

// Interrupted is the outcome of a check whose context has ended.
func Interrupted() catalog.Violation {
	return catalog.Violation{Rule: catalog.ViolationUnchecked, Message: "The check was stopped before it was finished."}
}

// Report collects violations during a walk over a payload.
type Report struct {
	Violations []catalog.Violation
	path       []byte
}

// Mark is a point in the path to which Leave returns.
type Mark int

// Field steps into a field, or into the value of a map's key.
func (r *Report) Field(name string) Mark {
	mark := Mark(len(r.path))
	if mark > 0 {
		r.path = append(r.path, '.')
	}
	r.path = append(r.path, name...)
	return mark
}

// Item steps into an item of an array.
func (r *Report) Item(index int) Mark {
	mark := Mark(len(r.path))
	r.path = append(strconv.AppendInt(append(r.path, '['), int64(index), 10), ']')
	return mark
}

// Leave steps back out.
func (r *Report) Leave(mark Mark) { r.path = r.path[:mark] }

// Fail reports a violation at the current path, as a sentence.
func (r *Report) Fail(rule, format string, args ...any) {
	if len(r.Violations) < MaxViolations {
		r.Violations = append(r.Violations, catalog.Violation{Path: string(r.path), Rule: rule, Message: fmt.Sprintf(format, args...)})
	}
}

// The sentences that both formats use.
const (
	Missing   = "This field is required, but missing."
	Mismatch  = "The value must be %s, but is %s."
	NotListed = "The value must be one of %s."
)

// Describe names a kind of value in JSON's words, as in "an array".
func Describe(kind document.Kind) string {
	return [...]string{"nothing", "null", "a boolean", "a number", "a string", "an array", "an object"}[kind]
}
