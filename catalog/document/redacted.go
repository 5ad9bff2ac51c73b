package document

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog/support/redact"
)

// maxNamedSecrets bounds how many values that are secret by their key are looked for in a file's text.
const maxNamedSecrets = 1000

// Redacted is a file's own text without its credentials, for downloads and quotations.
type Redacted struct {
	content []byte
	lines   []string
	// edits is by the index of a line.
	edits map[int][]redact.Edit
	// unparsed reports that the file is not the YAML or JSON that it should be.
	unparsed bool
	// rewritten is the file as JSON. It is set only if a credential is written in
	// a way that cannot be cut from the text, such as over two lines.
	rewritten []byte
}

// Redact finds the credentials in a file's content, those in comments too.
func Redact(name string, content []byte) *Redacted { return Secrets(nil).Redact(name, content) }

// Redact is the function of that name for a file that also holds these secrets.
func (s Secrets) Redact(name string, content []byte) *Redacted {
	text, _ := Decode(name, content)
	file := Parse(name, content)
	r := &Redacted{content: content, lines: strings.Split(string(text), "\n"), edits: map[int][]redact.Edit{}}
	for part := file; part != nil; part = part.Next {
		r.unparsed = r.unparsed || part.CutShort || part.Root == nil && len(part.Findings) > 0
	}

	removals := removeCredentials(file)
	strictLines := map[int]bool{}
	for _, removal := range removals {
		if removal.mode == redact.Strict {
			strictLines[int(removal.node.Line)-1] = true
		}
	}
	r.hideValues(removals)
	allCut := r.hideValues(s.removeFrom(file.Root))
	if len(removals) > 0 {
		r.hideInCodeBlocks(string(text))
	}
	for i, line := range r.lines {
		mode := redact.Prose
		if strictLines[i] || r.unparsed || rootRegion(name) == connectionRegion {
			mode = redact.Strict
		}
		if edits := append(redact.Find(line, mode), r.edits[i]...); len(edits) > 0 {
			r.edits[i] = redact.Merge(edits)
		}
	}

	if !allCut {
		r.rewritten = asJSON(file)
	} else if len(removals) > 0 && SyntaxOf(name) != Text {
		if again := Parse(name, r.text()); again.Root == nil || len(removeCredentials(again)) > 0 {
			r.rewritten = asJSON(file)
		}
	}
	return r
}

// hideValues adds an edit for each value that is secret by its key, if it is on the line of that key.
// It reports whether all were.
func (r *Redacted) hideValues(removals []removal) bool {
	count, cut := 0, 0
	for _, removal := range removals {
		i := int(removal.node.Line) - 1
		if removal.value == "" || i >= len(r.lines) || count == maxNamedSecrets {
			continue
		}
		count++
		line := r.lines[i]
		from := min(byteOffset(line, int(removal.node.Column))+len(removal.node.Key), len(line))
		if at := strings.Index(line[from:], removal.value); at >= 0 {
			r.edits[i] = append(r.edits[i], redact.Edit{Start: from + at, End: from + at + len(removal.value), With: cmp.Or(removal.with, redact.Hidden)})
			cut++
		}
	}
	return cut == len(removals)
}

// hideInCodeBlocks adds the edits that no line shows by itself.
func (r *Redacted) hideInCodeBlocks(text string) {
	i, start := 0, 0
	for _, edit := range redact.InCodeBlocks(text) {
		for edit.Start > start+len(r.lines[i]) {
			i, start = i+1, start+len(r.lines[i])+1
		}
		r.edits[i] = append(r.edits[i], redact.Edit{Start: edit.Start - start, End: edit.End - start, With: edit.With})
	}
}

// byteOffset returns where a column starts. Columns count characters from 1.
func byteOffset(line string, column int) int {
	for offset := range line {
		if column--; column <= 0 {
			return offset
		}
	}
	return len(line)
}

func (r *Redacted) text() []byte {
	lines := make([]string, len(r.lines))
	for i, line := range r.lines {
		lines[i] = redact.Apply(line, r.edits[i])
	}
	return []byte(strings.Join(lines, "\n"))
}

func asJSON(file *File) []byte {
	var documents [][]byte
	for ; file != nil; file = file.Next {
		value := jsontext.Value(file.Root.AppendJSON(nil))
		// Text that cannot be indented is valid as it is.
		_ = value.Indent(jsontext.WithIndent("  "))
		documents = append(documents, append(value, '\n'))
	}
	return bytes.Join(documents, []byte("---\n"))
}

// Content returns the whole file, which is unchanged to the byte if it has
// nothing to hide. It reports false for a file that cannot be parsed, since
// some credentials are known only by where they stand.
func (r *Redacted) Content() ([]byte, bool) {
	switch {
	case r.unparsed:
		return nil, false
	case r.rewritten != nil:
		return r.rewritten, true
	case len(r.edits) == 0:
		return r.content, true
	}
	return r.text(), true
}

// Line returns a line, counted from 1, or "" if there is none that can be quoted.
func (r *Redacted) Line(number int) string {
	if number < 1 || number > len(r.lines) || r.rewritten != nil {
		return ""
	}
	return redact.Apply(r.lines[number-1], r.edits[number-1])
}

// Column returns where a column of the file's own line has moved to in the result of Line.
func (r *Redacted) Column(number, column int) int {
	edits := r.edits[number-1]
	if len(edits) == 0 || column < 1 {
		return column
	}
	line := r.lines[number-1]
	offset := byteOffset(line, column)
	for _, edit := range edits {
		switch {
		case edit.End <= offset:
			column += utf8.RuneCountInString(edit.With) - utf8.RuneCountInString(line[edit.Start:edit.End])
		case edit.Start < offset:
			column -= utf8.RuneCountInString(line[edit.Start:offset])
		}
	}
	return column
}
