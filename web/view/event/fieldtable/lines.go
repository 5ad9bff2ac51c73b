package fieldtable

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"eventbook/catalog"
)

// Fields is a field table, or a part of one.
type Fields struct {
	catalog.Table
	// Prefix starts the rows' anchors, as catalog.FieldAnchor does.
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

// Line is a field, or the heading of an alternative, with the lines below it.
type Line struct {
	// Row is nil for a heading, and for the root of a table.
	Row *catalog.Row
	// Alternative is set for a heading.
	Alternative catalog.InnerType
	// Field is the row's, or the alternative as a field without a name.
	Field    *catalog.Field
	Parent   *Line
	Children []*Line
	// Level is 0 for the outermost lines, and -1 for the root.
	Level int

	// ID is the row's anchor, and Replacement that of the field that replaces it.
	ID, Replacement string
	Roles           []string
	// Since is empty for a field that came with its parent.
	Since string

	// SameAs is the line whose children stand for this one's.
	SameAs *Line
	// Folded reports that the children are hidden until the reader asks for them.
	Folded bool
}

// Lines returns the root of the table's lines, given the value that has the fields.
func (f Fields) Lines(whole *catalog.Field) *Line {
	root := &Line{Field: whole, Level: -1}
	byPath := make(map[string]*Line, len(f.Rows))
	// parents holds the root, and then the latest field at each depth.
	parents := []*Line{root}
	for i := range f.Rows {
		row := &f.Rows[i]
		depth := min(row.Depth-f.Top, len(parents)-1)
		line := &Line{Row: row, Field: &row.Field, ID: row.Anchor(f.Prefix)}
		line.Roles = f.Roles[line.ID]
		if since := f.Since[row.Path]; depth == 0 || since != f.Since[parents[depth].Row.Path] {
			line.Since = since
		}
		parents[depth].heading(row.Within).add(line)
		parents = append(parents[:depth+1], line)
		path := catalog.PlainPath(row.Path)
		byPath[path] = cmp.Or(byPath[path], line)
	}
	for line := range root.Descendants() {
		if line.Row != nil {
			line.link(byPath)
		}
	}
	return root
}

func (l *Line) add(child *Line) {
	child.Parent, child.Level = l, l.Level+1
	l.Children = append(l.Children, child)
}

// heading returns the line below l for a chain of alternatives, and adds those that are missing.
func (l *Line) heading(within []catalog.InnerType) *Line {
	for _, alternative := range within {
		if n := len(l.Children); n == 0 || l.Children[n-1].Alternative != alternative {
			field := alternative.Field()
			field.At = l.Field.At
			l.add(&Line{Alternative: alternative, Field: field})
		}
		l = l.Children[len(l.Children)-1]
	}
	return l
}

// link finds the rows that this one refers to. A replacement may be named as a sibling.
func (l *Line) link(byPath map[string]*Line) {
	if l.Row.SameAs != "" {
		l.SameAs = byPath[catalog.PlainPath(l.Row.SameAs)]
	}
	name := l.Deprecation().ReplacedBy.Get()
	if name == "" {
		return
	}
	for _, path := range []string{strings.TrimSuffix(l.Row.Path, l.Row.Name) + name, name, catalog.DataField + "." + name} {
		if replacement := byPath[catalog.PlainPath(path)]; replacement != nil {
			l.Replacement = replacement.ID
			return
		}
	}
}

// Descendants yields the lines below l, in the order of the table.
func (l *Line) Descendants() iter.Seq[*Line] {
	return func(yield func(*Line) bool) { l.yieldDescendants(yield) }
}

func (l *Line) yieldDescendants(yield func(*Line) bool) bool {
	for _, child := range l.Children {
		if !yield(child) || !child.yieldDescendants(yield) {
			return false
		}
	}
	return true
}

// Deprecation returns that of the field, which is zero for most.
func (l *Line) Deprecation() catalog.Deprecation {
	if l.Field.Contract == nil {
		return catalog.Deprecation{}
	}
	return l.Field.Contract.Deprecation
}

// Details returns those of the line's value, without the alternatives that have headings of their own.
func (l *Line) Details() catalog.Details {
	details := l.Field.Details()
	details.Inner = l.withoutHeadings(details.Inner)
	return details
}

func (l *Line) withoutHeadings(all []catalog.InnerDetails) (kept []catalog.InnerDetails) {
	for _, inner := range all {
		hasHeading := slices.ContainsFunc(l.Children, func(child *Line) bool {
			other := child.Alternative
			return other.Type == inner.Type && other.Index == inner.Index && other.Of == inner.Of && other.Case == inner.Case
		})
		if !hasHeading {
			inner.Inner = l.withoutHeadings(inner.Inner)
			kept = append(kept, inner)
		}
	}
	return catalog.Informative(kept)
}

// Presence says in a word whether the field is there.
func (l *Line) Presence() string {
	switch {
	case l.Row.Required:
		return "always"
	case len(l.Row.RequiredWhen) > 0:
		return "depends"
	}
	return "optional"
}

// RequiredWhen returns the sentence that goes with the presence "depends". Names and values stand between backticks.
func (l *Line) RequiredWhen() string {
	if len(l.Row.RequiredWhen) == 0 {
		return ""
	}
	return "Required when " + strings.Join(l.Row.RequiredWhen, ", or when ") + "."
}

// Title names a line apart from its table: a field by its path, and a heading by that of its field too.
func (l *Line) Title() string {
	if l.Row != nil {
		return l.Row.Path
	}
	title := strings.ReplaceAll(l.Alternative.Title(), "`", "")
	if l.Level > 0 {
		return l.Parent.Title() + ", " + title
	}
	return title
}

// Distinction tells a heading from the other alternatives, which matters most when
// they are folded: "where `kind` is `mail`", or else "with `sacks`". It may be empty.
func (l *Line) Distinction() string {
	// The work grows with the square of the number of alternatives.
	const maxCompared = 200
	if l.Alternative.Of < 2 || l.Alternative.Of > maxCompared {
		return ""
	}
	onlyHere := ""
	for _, field := range l.Field.Type.Fields {
		values := field.Type.Enum
		if len(values) == 1 && !l.sharesField(field.Name, values) {
			return "where `" + field.Name + "` is `" + values[0].JSON.Text() + "`"
		}
		if onlyHere == "" && l.Field.Type.Name == "" && field.Required && !l.sharesField(field.Name, nil) {
			onlyHere = "with `" + field.Name + "`"
		}
	}
	return onlyHere
}

// sharesField reports whether another alternative has a field, with these values if any are given.
func (l *Line) sharesField(name string, values []catalog.Value) bool {
	return slices.ContainsFunc(l.Parent.Children, func(other *Line) bool {
		if other == l || other.Row != nil {
			return false
		}
		field := other.Field.Type.Field(name)
		return field != nil && (values == nil || slices.Equal(field.Type.Enum, values))
	})
}
