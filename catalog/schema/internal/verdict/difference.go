package verdict

import (
	"fmt"

	"eventbook/catalog"
)

// Aspect is the part of a schema that a Difference lies in.
type Aspect uint8

// The aspects.
const (
	// TypeName is the full name of a record, a message or an enum.
	TypeName Aspect = iota
	// Interpretation is an attribute that tells readers what a value stands for.
	Interpretation
	// Reservation is a reserved number or name.
	Reservation
	// Presence is whether a field that is not set can be told from its zero value.
	Presence
	// Membership is the oneof that a field belongs to.
	Membership
	// NewMember is a field that did not exist, in a oneof that did.
	NewMember
	// Order is that of fields, symbols or the members of a union, where the bytes follow it.
	Order
	// Unread marks a type that neither version can read in full, and whose text is the same. It is no change.
	Unread
)

// Difference is a change between two versions of a schema that its field table does not show.
type Difference struct {
	// Path is a field path, as in Row.Path; "" is the whole payload.
	Path     string
	Aspect   Aspect
	Breaking bool
	// Predicate is the rest of a sentence whose subject is the field.
	Predicate     string
	Before, After string
	// Related holds the paths of other fields whose readers the change hits.
	Related []string
	// Was and At are set where the format knows a closer position than the field's.
	Was, At catalog.Position
}

// WithValues records the two values that differ.
func (d *Difference) WithValues(before, after string) *Difference {
	d.Before, d.After = before, after
	return d
}

// Differ collects differences while two type graphs are walked. T identifies a type.
type Differ[T comparable] struct {
	Found   []*Difference
	settled map[[2]T]bool
}

// Add records a difference.
func (d *Differ[T]) Add(path string, aspect Aspect, breaking bool, format string, args ...any) *Difference {
	difference := &Difference{Path: path, Aspect: aspect, Breaking: breaking, Predicate: fmt.Sprintf(format, args...)}
	d.Found = append(d.Found, difference)
	return difference
}

// Visit runs compare unless the pair is being compared further out, or is known
// to be the same. A pair that differs is reported at each of its paths, until
// there are MaxReasons differences, and from then on only at its first.
func (d *Differ[T]) Visit(old, now T, compare func()) {
	pair, before := [2]T{old, now}, len(d.Found)
	if settled, visited := d.settled[pair]; settled || visited && before >= MaxReasons {
		return
	}
	if d.settled == nil {
		d.settled = map[[2]T]bool{}
	}
	d.settled[pair] = true
	compare()
	d.settled[pair] = len(d.Found) == before
}
