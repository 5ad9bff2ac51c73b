package fieldtable

import (
	"reflect"
	"slices"

	"eventbook/catalog"
)

const (
	// maxUnfoldedLines is the length of the longest table that is shown without folds and a filter.
	maxUnfoldedLines = 40
	// maxOpenLines is how many lines a folded table may show at first, where the top level has fewer.
	maxOpenLines = 16
	// maxUnfoldedValues is the length of the longest list of allowed values that is not folded.
	maxUnfoldedValues = 30
	// minSharedLines is the size from which a repeated type is pointed to. A smaller one is quicker to read again.
	minSharedLines = 3
)

// outline is a table as a page shows it.
type outline struct {
	root *Line
	// large reports that the table has folds and a filter.
	large   bool
	indexed bool
}

func outlineOf(whole *catalog.Field, fields Fields) outline {
	o := outline{root: fields.Lines(whole), indexed: fields.Indexed}
	shareRepeats(o.root)
	if o.large = o.root.shownBelow() > maxUnfoldedLines; o.large {
		fold(o.root)
	}
	return o
}

// shownChildren returns the lines that the page has directly below l.
func (l *Line) shownChildren() []*Line {
	if l.SameAs != nil {
		return nil
	}
	return l.Children
}

// shownBelow counts the lines that the page has below l, at any depth.
func (l *Line) shownBelow() (count int) {
	for _, child := range l.shownChildren() {
		count += 1 + child.shownBelow()
	}
	return count
}

// nextLevel returns the lines that the page has directly below some others.
func nextLevel(lines []*Line) (next []*Line) {
	for _, line := range lines {
		next = append(next, line.shownChildren()...)
	}
	return next
}

// shareRepeats leaves the fields of a type where it is nearest to the top, and
// has its other uses point there.
func shareRepeats(root *Line) {
	first := map[*catalog.Type]*Line{}
	var pointing []*Line
	for level := root.Children; len(level) > 0; level = nextLevel(level) {
		for _, line := range level {
			t := Innermost(line.Field.Type)
			switch {
			case line.SameAs != nil:
				pointing = append(pointing, line)
			case len(line.Children) == 0:
			case first[t] == nil:
				first[t] = line
			case line.shownBelow() >= minSharedLines && slices.EqualFunc(first[t].Children, line.Children, readsTheSame):
				line.SameAs = first[t]
			}
		}
	}
	// A very large table points to earlier rows by itself, which may no longer be shown.
	for _, line := range pointing {
		if shown := first[Innermost(line.Field.Type)]; shown != nil {
			line.SameAs = shown
		}
	}
}

// readsTheSame reports whether two uses of one field or alternative agree in
// all that can depend on their place, such as a manual's keys for one path.
func readsTheSame(a, b *Line) bool {
	if a.Field.Type != b.Field.Type || a.Since != b.Since || !slices.Equal(a.Roles, b.Roles) || !reflect.DeepEqual(a.Field.Contract, b.Field.Contract) {
		return false
	}
	if a.Row != nil && b.Row != nil {
		if a.Row.Required != b.Row.Required || !slices.Equal(a.Row.RequiredWhen, b.Row.RequiredWhen) {
			return false
		}
		if a.Row.SameAs != "" || b.Row.SameAs != "" {
			return true
		}
	}
	return slices.EqualFunc(a.Children, b.Children, readsTheSame)
}

// fold folds all but the top level. Further levels stay open while the table
// is short, and so does an only child: it is a wrapper around what the reader wants.
func fold(root *Line) {
	open, visible := true, 0
	for level := root.Children; len(level) > 0; {
		next := nextLevel(level)
		visible += len(level)
		open = open && (visible+len(next) <= maxOpenLines || len(level) == 1 && visible <= maxOpenLines)
		for _, line := range level {
			line.Folded = !open
		}
		level = next
	}
	openTopAlternatives(root, len(root.Children))
}

// openTopAlternatives opens the alternatives of the whole, whose fields are at the
// top level too. The first is always opened, and others while they fit.
func openTopAlternatives(holder *Line, visible int) int {
	for i, line := range holder.Children {
		if line.Row == nil && (i == 0 || visible+len(line.Children) <= maxUnfoldedLines) {
			line.Folded = false
			visible = openTopAlternatives(line, visible+len(line.Children))
		}
	}
	return visible
}
