package logic

import (
	"encoding/binary"
	"slices"
)

// The limits of a Solver. Past them, it is Undecided.
const (
	// MaxSteps bounds the work of all its searches together.
	MaxSteps = 4_000_000
	// maxDepth bounds the recursion, and maxValueSize the size in bytes of a value.
	maxDepth     = 4000
	maxValueSize = 4 << 20
	callCost     = 500
)

// Verdict is the result of a search.
type Verdict uint8

// The verdicts, from the weakest.
const (
	Unsatisfiable Verdict = iota
	Undecided
	Found
)

// Outcome is a Verdict with the value, if one was Found.
type Outcome struct {
	Verdict Verdict
	Value   *Value
}

// or keeps the better of two outcomes, and reports whether a value is found.
func (o *Outcome) or(other Outcome) bool {
	if other.Verdict > o.Verdict {
		*o = other
	}
	return o.Verdict == Found
}

// Solver makes formulas and searches for values. It is not safe for concurrent use.
type Solver struct {
	declaredOnly bool
	formulas     map[string]*Formula
	goals        map[string]*goalState
	evaluated    map[evaluation]bool
	// refuted lists the goals that were found Unsatisfiable, in order.
	refuted      []string
	steps, depth int
	// key is reused by Make, which mostly finds a formula that exists.
	key []byte
}

type goalState struct {
	Outcome
	open, relied bool
}

// NewSolver returns a Solver. With declaredOnly, a formula cannot be broken by
// a member that the formula to be satisfied does not declare.
func NewSolver(declaredOnly bool) *Solver {
	return &Solver{declaredOnly: declaredOnly, formulas: map[string]*Formula{}, goals: map[string]*goalState{}, evaluated: map[evaluation]bool{}}
}

// Exhausted reports whether the Solver has reached a limit.
func (s *Solver) Exhausted() bool { return s.steps > MaxSteps }

// GiveUp makes every answer from now on Undecided. It is for a Formula's Test that cannot answer.
func (s *Solver) GiveUp() { s.spend(MaxSteps + 1) }

func (s *Solver) spend(steps int) bool {
	s.steps += steps
	return !s.Exhausted()
}

func (s *Solver) enter() bool {
	if s.depth >= maxDepth {
		s.spend(MaxSteps)
	}
	if !s.spend(1) {
		return false
	}
	s.depth++
	return true
}

func (s *Solver) leave() { s.depth-- }

// Counterexample searches for a value that satisfies writer and breaks reader.
func (s *Solver) Counterexample(writer, reader *Formula) Outcome {
	outcome := s.solve(mustHold(writer), literal{Formula: reader, reader: true})
	// A remembered answer costs steps too, so that a caller's own loop ends.
	if !s.spend(callCost) {
		return Outcome{Verdict: Undecided}
	}
	return outcome
}

// solve searches for a value that satisfies all of a goal. A goal that comes up
// within itself is taken to be Unsatisfiable: the smallest value that satisfies it
// cannot hold another that does.
func (s *Solver) solve(goal ...literal) Outcome {
	key := keyOf(goal)
	if known := s.goals[key]; known != nil {
		known.relied = known.relied || known.open
		return known.Outcome
	}
	current, before := &goalState{open: true}, len(s.refuted)
	s.goals[key] = current
	var outcome Outcome
	judged := slices.ContainsFunc(goal, func(l literal) bool { return l.reader })
	// Each try takes back all that it has assumed.
	assumed := map[*Formula]bool{}
	for kind := Strings; kind <= Nulls; kind <<= 1 {
		b := branch{Solver: s, kind: kind, involvesReader: judged, assumed: assumed, members: map[string][]literal{}}
		if outcome.or(b.try(goal, nil)) {
			break
		}
	}
	current.Outcome, current.open = outcome, false
	if outcome.Verdict == Unsatisfiable {
		s.refuted = append(s.refuted, key)
	} else if current.relied {
		// What was refuted meanwhile may rest on this goal being Unsatisfiable.
		for _, doubtful := range s.refuted[before:] {
			delete(s.goals, doubtful)
		}
		s.refuted = s.refuted[:before]
	}
	return outcome
}

func keyOf(goal []literal) string {
	codes := make([]int, len(goal))
	for i, l := range goal {
		codes[i] = l.id << 2
		if l.holds {
			codes[i] |= 1
		}
		if l.reader {
			codes[i] |= 2
		}
	}
	slices.Sort(codes)
	var key []byte
	for _, code := range slices.Compact(codes) {
		key = binary.AppendUvarint(key, uint64(code))
	}
	return string(key)
}
