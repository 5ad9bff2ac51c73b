package catalog

import (
	"fmt"
	"strings"
)

// Sides names the two schemas of a comparison. Each name follows "the", as in "the old schema".
type Sides struct{ Reader, Writer string }

// Reason is one cause of an incompatibility. It keeps its wording apart from
// the values that it quotes, so that a caller can name the two sides as it likes.
type Reason struct {
	// Path is a field path, as in Row.Path; "" is the whole payload.
	Path string
	// Message is the sentence with the sides called "reader" and "writer".
	Message string

	format string
	values []any
}

// Reasonf returns a reason. In the format, {reader} and {writer} stand for the names of the sides.
func Reasonf(path, format string, values ...any) Reason {
	reason := Reason{Path: path, format: format, values: make([]any, len(values))}
	for i, value := range values {
		// Keeping the text instead of the value lets a schema's nodes be freed.
		if named, ok := value.(fmt.Stringer); ok {
			value = named.String()
		}
		reason.values[i] = value
	}
	reason.Message = reason.Sentence(Sides{Reader: "reader", Writer: "writer"})
	return reason
}

// Sentence returns the reason with other names for the two sides.
func (r Reason) Sentence(sides Sides) string {
	escape := func(name string) string { return strings.ReplaceAll(name, "%", "%%") }
	names := strings.NewReplacer("{reader}", escape(sides.Reader), "{writer}", escape(sides.Writer))
	return fmt.Sprintf(names.Replace(r.format), r.values...)
}
