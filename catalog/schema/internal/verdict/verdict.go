// Package verdict holds what the Avro and Protobuf comparisons share: walking
// two type graphs side by side, and gathering reasons and a witness.
package verdict

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// The limits of one comparison.
const (
	// MaxReasons is the number of reasons after which a comparison stops.
	MaxReasons = 200
	// MaxWitness is the size in bytes of the largest payload that is given as proof.
	MaxWitness = 16 << 10
)

// Path is a point in the writer's payload. The nil Path is the whole.
type Path struct {
	parent *Path
	step   string
	wrap   func(catalog.JSON) catalog.JSON
}

// Below returns a path within this one. The step is ".name", "[]", "{}" or
// nothing, and wrap builds this path's value around the inner one.
func (p *Path) Below(step string, wrap func(catalog.JSON) catalog.JSON) *Path {
	return &Path{p, step, wrap}
}

func (p *Path) text() string {
	var steps []string
	for ; p != nil; p = p.parent {
		steps = append(steps, p.step)
	}
	slices.Reverse(steps)
	return strings.TrimPrefix(strings.Join(steps, ""), ".")
}

// Walk compares a reader's types with a writer's. T identifies a type.
type Walk[T comparable] struct {
	// writer confirms witnesses. It is nil when the writer's schema is broken.
	writer  catalog.Validator
	result  catalog.Compatibility
	settled map[[2]T]bool
}

// New starts a comparison with what a schema writes.
func New[T comparable](writer catalog.Schema) *Walk[T] {
	validator, _ := writer.Validator()
	return &Walk[T]{writer: validator, result: catalog.Compatibility{Answer: catalog.Yes}, settled: map[[2]T]bool{}}
}

// Visit runs compare unless the pair is being compared further out, or has
// been found to agree. A pair that disagrees is reported at each of its paths.
func (w *Walk[T]) Visit(reader, writer T, compare func()) {
	pair, before := [2]T{reader, writer}, len(w.result.Reasons)
	if w.settled[pair] || before >= MaxReasons {
		return
	}
	w.settled[pair] = true
	compare()
	w.settled[pair] = len(w.result.Reasons) == before
}

// Break records that the reader fails at a path. Value, which may be empty, is
// what the writer can put there to show it. The format is that of catalog.Reasonf.
func (w *Walk[T]) Break(at *Path, value catalog.JSON, format string, args ...any) {
	w.result.Answer = catalog.No
	if !w.add(at, format, args) || w.result.Counterexample != "" || w.writer == nil || value == "" {
		return
	}
	for ; at != nil && len(value) <= MaxWitness; at = at.parent {
		value = at.wrap(value)
	}
	if len(value) <= MaxWitness && len(w.writer.Validate([]byte(value))) == 0 {
		w.result.Counterexample = value
	}
}

// Undecided records that nothing can be said of a path.
func (w *Walk[T]) Undecided(at *Path, format string, args ...any) {
	w.add(at, format, args)
	if w.result.Answer == catalog.Yes {
		w.result.Answer = catalog.Unknown
	}
}

func (w *Walk[T]) add(at *Path, format string, args []any) bool {
	if len(w.result.Reasons) >= MaxReasons {
		return false
	}
	w.result.Reasons = append(w.result.Reasons, catalog.Reasonf(at.text(), format, args...))
	return true
}

// Result returns the verdict. It is never Yes unless both schemas were read whole.
func (w *Walk[T]) Result(whole bool) catalog.Compatibility {
	if !whole && w.result.Answer == catalog.Yes {
		w.Undecided(nil, "One of the schemas cannot be read in full.")
	}
	w.result.Reasons = slices.CompactFunc(w.result.Reasons, func(a, b catalog.Reason) bool {
		return a.Path == b.Path && a.Message == b.Message
	})
	return w.result
}
