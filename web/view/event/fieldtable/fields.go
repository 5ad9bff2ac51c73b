package fieldtable

import (
	"cmp"
	"fmt"
	"strings"

	"eventbook/catalog"
)

// maxIndent is the level past which rows are no longer moved to the right.
// Deeper ones show their whole path.
const maxIndent = 7

// Fields is a field table, or a part of one.
type Fields struct {
	catalog.Table
	// Prefix starts the rows' anchors: catalog.FieldAnchor or catalog.HeaderAnchor.
	Prefix string
	// Top is the depth of the outermost rows.
	Top int
	// Roles names, by anchor, the promises that rest on a field.
	Roles map[string][]string
	// Since says, by path, when a field came that was not there from the start.
	Since map[string]string
	// Indexed reports that the fields have pages of their own. Those of a shared
	// schema, or of an event's past, may be in no event today.
	Indexed bool
}

// Line is a row in its place on the page.
type Line struct {
	*catalog.Row
	ID    string
	Level int
	// Opens holds the alternatives that start with this row, outermost first.
	Opens []AlternativeLine
	// SameAsID is the anchor of the row that Row.SameAs names.
	SameAsID string
	// Replacement is the anchor of the field that replaces this one.
	Replacement string
	// Since is empty for a field that came with its parent.
	Since string
}

// AlternativeLine is the heading above the fields of one alternative.
type AlternativeLine struct {
	catalog.Alternative
	Level int
}

// Lines indents each row below its parent and below the alternatives that hold it.
func (f Fields) Lines() []Line {
	lines := make([]Line, len(f.Rows))
	anchors := make(map[string]string, len(f.Rows))
	// trail holds the latest line at each depth: the parents, then the sibling.
	var trail []*Line
	for i := range f.Rows {
		row := &f.Rows[i]
		depth := min(row.Depth-f.Top, len(trail))
		start, shared := 0, 0
		if depth > 0 {
			start = trail[depth-1].Level + 1
		}
		if depth < len(trail) {
			shared = sharedAlternatives(trail[depth].Within, row.Within)
		}
		line := &lines[i]
		*line = Line{Row: row, ID: row.Anchor(f.Prefix), Level: start + len(row.Within)}
		if since := f.Since[row.Path]; depth == 0 || since != f.Since[trail[depth-1].Path] {
			line.Since = since
		}
		for n := shared; n < len(row.Within); n++ {
			line.Opens = append(line.Opens, AlternativeLine{row.Within[n], start + n})
		}
		trail = append(trail[:depth], line)
		path := catalog.PlainPath(row.Path)
		anchors[path] = cmp.Or(anchors[path], line.ID)
	}
	for i := range lines {
		lines[i].link(anchors)
	}
	return lines
}

func sharedAlternatives(a, b []catalog.Alternative) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// link finds the rows that this one refers to. A replacement may be named as a sibling.
func (l *Line) link(anchors map[string]string) {
	if l.SameAs != "" {
		l.SameAsID = anchors[catalog.PlainPath(l.SameAs)]
	}
	if name := l.Deprecation().ReplacedBy.Get(); name != "" {
		sibling := strings.TrimSuffix(l.Path, l.Name) + name
		l.Replacement = cmp.Or(anchors[catalog.PlainPath(sibling)], anchors[catalog.PlainPath(name)], anchors[catalog.DataField+"."+catalog.PlainPath(name)])
	}
}

// Deprecation returns that of the field, which is zero for most.
func (l *Line) Deprecation() catalog.Deprecation {
	if l.Contract == nil {
		return catalog.Deprecation{}
	}
	return l.Contract.Deprecation
}

func (l *Line) label() string {
	if l.Level > maxIndent {
		return l.Path
	}
	return cmp.Or(l.Name, `""`)
}

func indent(level int) string { return fmt.Sprintf("in%d", min(level, maxIndent)) }

// Title counts the alternative among its kind, as in "Alternative 1 of 3".
func (a AlternativeLine) Title() string {
	return fmt.Sprintf("Alternative %d of %d", a.Index+1, a.Of)
}

// RootField returns a schema's root in the form that Schema takes.
func RootField(schema catalog.Schema) *catalog.Field {
	return &catalog.Field{Type: schema.Root(), Description: schema.Root().Description, At: schema.Position()}
}
