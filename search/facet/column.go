// Package facet filters a list by the properties of its items, and counts the
// values of each property for a menu. Search and the portal's lists both use it.
//
// Items are known by their position in the list.
package facet

import (
	"slices"
	"strings"
)

// Value is one value of a property: the id by which a filter names it, and a label for people.
type Value struct{ ID, Label string }

// Column holds the values of one property for every item. Values that differ
// only in letter case are one, in the spelling that was added first.
type Column struct {
	Name   string
	Values []Value
	// cells holds indexes into Values. Those of item i are cells[starts[i]:starts[i+1]].
	cells, starts []int32
	// indexes finds a value by each spelling that was added, and in lower case.
	indexes map[string]int32
}

// NewColumn returns an empty column with room for a number of items.
func NewColumn(name string, items int) *Column {
	return &Column{Name: name, starts: make([]int32, 1, items+1), indexes: map[string]int32{}}
}

// Add gives the current item a value, unless the id is empty.
func (c *Column) Add(id, label string) {
	if id != "" {
		c.cells = append(c.cells, c.Intern(id, label))
	}
}

// EndItem moves on to the next item.
func (c *Column) EndItem() {
	start := int(c.starts[len(c.starts)-1])
	// An item that has a value twice counts once.
	own := c.cells[start:]
	slices.Sort(own)
	c.cells = c.cells[:start+len(slices.Compact(own))]
	c.starts = append(c.starts, int32(len(c.cells)))
}

// Intern returns the index of a value, which it adds to Values if it is new.
func (c *Column) Intern(id, label string) int32 {
	if index, found := c.indexes[id]; found {
		return index
	}
	index, found := c.Find(id)
	if !found {
		index = int32(len(c.Values))
		c.Values = append(c.Values, Value{id, label})
		c.indexes[strings.ToLower(id)] = index
	}
	c.indexes[id] = index
	return index
}

// Find returns the index of the value with an id, in any letter case.
func (c *Column) Find(id string) (index int32, found bool) {
	index, found = c.indexes[strings.ToLower(id)]
	return index, found
}

// Of returns the values of an item, as indexes into Values.
func (c *Column) Of(item int32) []int32 { return c.cells[c.starts[item]:c.starts[item+1]] }

// Having marks the items that have one of the chosen values.
func (c *Column) Having(chosen []bool) []bool {
	having := make([]bool, len(c.starts)-1)
	for item := range having {
		having[item] = slices.ContainsFunc(c.Of(int32(item)), func(index int32) bool { return chosen[index] })
	}
	return having
}
