// Package logic decides whether some JSON value satisfies one formula and
// breaks another, and finds such a value. A formula is a JSON Schema reduced to
// and, or, not and a few kinds of test.
//
// To compare two schemas, search for a value that satisfies the writer and breaks
// the reader. The search takes one JSON type at a time, builds a candidate from
// the simple tests, and branches only on a choice that the candidate gets wrong.
//
// The search is sound in both directions: Unsatisfiable is a proof, Found comes with a
// value, and all else is Undecided.
package logic

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
)

// Op is what a formula tests.
type Op uint8

// The operations. Those after Opaque are about one kind of value, given by
// Kinds, and hold for every other.
const (
	And Op = iota
	Or
	// One holds if exactly one of Parts does.
	One
	Not
	// Is holds for a value of one of Kinds.
	Is
	// OneOfValues holds for one of Values.
	OneOfValues
	// Opaque stands for a schema of which only the name, in Text, is known.
	Opaque
	// Above and Below bound a number by Number, exclusively if Strict.
	Above
	Below
	Multiple
	// AtLeast and AtMost bound the size of a string, array or object by Count.
	AtLeast
	AtMost
	// Matches holds for a text in which the pattern Text is found.
	Matches
	// HasFormat holds for a value of the format Text. Without a Test, any value
	// may be taken to have that format, or not to.
	HasFormat
	// Has holds for an object with the member Text.
	Has
	// Member holds if the member Text is missing or satisfies Parts[0].
	Member
	// Members holds if every member whose name satisfies Parts[1] satisfies Parts[0].
	Members
	// Items holds if the items from index From up to, but without, Count satisfy Parts[0].
	Items
	// Some holds if at least Count items satisfy Parts[0].
	Some
	Unique
)

// Unbounded is a Count that sets no limit.
const Unbounded = math.MaxInt32

// Formula is a test of a JSON value. A Solver makes them, so that equal ones are identical.
type Formula struct {
	Op          Op
	Kinds       Kinds
	Strict      bool
	Parts       []*Formula
	Text        string
	Number      *big.Rat
	From, Count int
	Values      []*Value
	// Test checks a text for Matches and HasFormat.
	Test func(string) bool

	id     int
	listed map[valueKey]bool
}

// Make returns the one formula that equals f.
func (s *Solver) Make(f Formula) *Formula {
	neutral := func(part *Formula) bool { return part.Op == f.Op && len(part.Parts) == 0 && part.Text == "" }
	if (f.Op == And || f.Op == Or) && slices.ContainsFunc(f.Parts, neutral) {
		f.Parts = slices.DeleteFunc(slices.Clone(f.Parts), neutral)
	}
	if f.Op <= One && len(f.Parts) == 1 {
		return f.Parts[0]
	}
	values := make([]string, len(f.Values))
	for i, value := range f.Values {
		values[i] = value.String()
	}
	slices.Sort(values)
	s.key = f.appendKey(s.key[:0], values)
	if known := s.formulas[string(s.key)]; known != nil {
		return known
	}
	made := new(f)
	made.id, made.Parts = len(s.formulas), slices.Clone(f.Parts)
	if f.Op == OneOfValues {
		made.listed = make(map[valueKey]bool, len(values))
		for _, value := range f.Values {
			made.listed[value.key()] = true
		}
	}
	s.formulas[string(s.key)] = made
	return made
}

// appendKey writes all that tells a formula from others, given its values as sorted texts.
func (f *Formula) appendKey(key []byte, values []string) []byte {
	ids := make([]int, 0, 8)
	for _, part := range f.Parts {
		ids = append(ids, part.id)
	}
	if f.Op != Members {
		slices.Sort(ids)
	}
	key = strconv.AppendBool(key, f.Strict)
	for _, n := range [...]int{int(f.Op), int(f.Kinds), f.From, f.Count, len(ids), len(values)} {
		key = binary.AppendVarint(key, int64(n))
	}
	for _, id := range ids {
		key = binary.AppendVarint(key, int64(id))
	}
	for _, value := range values {
		key = appendText(key, value)
	}
	if key = appendText(key, f.Text); f.Number != nil {
		key = append(key, f.Number.String()...)
	}
	return key
}

func appendText(key []byte, text string) []byte {
	return append(binary.AppendVarint(key, int64(len(text))), text...)
}

// Forward returns a stand-in, known by name, for a formula that contains
// itself. Its Parts are to be set to that formula alone.
func (s *Solver) Forward(name string) *Formula { return s.Make(Formula{Op: And, Text: name}) }

// All returns the formula that holds if all parts do. With none, it always holds.
func (s *Solver) All(parts ...*Formula) *Formula { return s.Make(Formula{Op: And, Parts: parts}) }

// Any returns the formula that holds if any part does. With none, it never holds.
func (s *Solver) Any(parts ...*Formula) *Formula { return s.Make(Formula{Op: Or, Parts: parts}) }

// Not returns the opposite of a formula.
func (s *Solver) Not(f *Formula) *Formula { return s.Make(Formula{Op: Not, Parts: []*Formula{f}}) }

// Is returns the formula that holds for values of some kinds.
func (s *Solver) Is(kinds Kinds) *Formula { return s.Make(Formula{Op: Is, Kinds: kinds}) }

// Names returns the formula that holds for these texts alone.
func (s *Solver) Names(names []string) *Formula {
	values := make([]*Value, len(names))
	for i, name := range names {
		values[i] = Text(name)
	}
	return s.Make(Formula{Op: OneOfValues, Values: values})
}

// Never reports whether the formula is the one that nothing satisfies.
func (f *Formula) Never() bool { return f.Op == Or && len(f.Parts) == 0 }

// literal is a formula that is to hold, or else to fail.
type literal struct {
	*Formula
	holds bool
	// reader marks what stems from the formula that is to be broken.
	reader bool
}

// part returns the literal for one of the formula's parts, with the same sign.
func (l literal) part(i int) literal { return literal{l.Parts[i], l.holds, l.reader} }

func (l literal) opposite() literal { return literal{l.Formula, !l.holds, l.reader} }

func mustHold(f *Formula) literal { return literal{Formula: f, holds: true} }
