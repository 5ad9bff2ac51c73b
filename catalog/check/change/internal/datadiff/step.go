// Package datadiff compares two documents as plain data, through their
// references. It knows no contract format, so it finds every difference but
// those of layout: the order of keys and of list items, the spelling of
// numbers, the wrapping of text, and where a referenced definition is kept.
package datadiff

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog/document"
)

// Step is one place in both documents. A difference is the Step at which they part.
type Step struct {
	// Parent is nil for the two roots.
	Parent *Step
	// Key is a member's key, or a list item's name or index. NewKey differs from
	// it for a member that is renamed.
	Key, NewKey string
	// Item reports that the step is an item of a list.
	Item bool
	// Old and New are the values, after following references. One is nil for
	// something that is added or removed.
	Old, New *document.Node
	// OldSlot and NewSlot are the values as they are written, which may be references.
	OldSlot, NewSlot *document.Node
	// Renamed marks a difference in the key alone.
	Renamed bool
}

// Steps returns the steps from the roots down to this one.
func (s *Step) Steps() (steps []*Step) {
	for ; s != nil; s = s.Parent {
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}

// Path spells the way from the root, as in "servers.prod.security[0].type".
func (s *Step) Path() string { return PathOf(s.Steps()[1:]) }

// PathOf spells a run of steps.
func PathOf(steps []*Step) string {
	var path strings.Builder
	for _, step := range steps {
		switch {
		case step.Item:
			path.WriteString("[" + step.Key + "]")
		case path.Len() > 0:
			path.WriteString("." + step.Key)
		default:
			path.WriteString(step.Key)
		}
	}
	return path.String()
}

// Values returns the two sides of a difference as text. A missing side is "".
func (s *Step) Values() (before, after string) {
	if s.Renamed {
		return s.Key, s.NewKey
	}
	before, after = text(s.Old), text(s.New)
	if before == after {
		// The two differ in type alone, as 1 and "1" do.
		return string(s.Old.JSON()), string(s.New.JSON())
	}
	return before, after
}

func text(n *document.Node) string {
	if n.Kind() == document.String {
		return cmp.Or(strings.TrimSpace(n.Text), `""`)
	}
	return string(n.JSON())
}

// IsDefinitionKey reports whether the values under a key exist to be referred to.
func IsDefinitionKey(key string) bool {
	return key == "components" || key == "definitions" || key == "$defs"
}

// inDefinitions reports whether the step lies where a document keeps its definitions.
func (s *Step) inDefinitions() bool {
	for ; s != nil; s = s.Parent {
		if IsDefinitionKey(s.Key) && s.Parent != nil && s.Parent.Key != "properties" {
			return true
		}
	}
	return false
}
