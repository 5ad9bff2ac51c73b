package logic

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// maxStates bounds one search through the product of some patterns.
const maxStates = 20000

// automaton runs a pattern on all texts at once, to find one that it accepts
// or refuses, as wanted.
type automaton struct {
	*syntax.Prog
	wanted bool
}

// threads are the instructions at which an automaton waits. Once the pattern
// has been found, which nothing that follows can undo, they are nil.
type threads []uint32

func newAutomaton(pattern string, wanted bool) (automaton, bool) {
	tree, err := syntax.Parse(GoSyntax(pattern), syntax.Perl)
	if err != nil {
		return automaton{}, false
	}
	program, err := syntax.Compile(tree.Simplify())
	return automaton{program, wanted}, err == nil && !slices.ContainsFunc(program.Inst, func(i syntax.Inst) bool {
		return i.Op == syntax.InstEmptyWidth && syntax.EmptyOp(i.Arg)&^(syntax.EmptyBeginText|syntax.EmptyEndText) != 0 ||
			i.Op == syntax.InstRune && syntax.Flags(i.Arg)&syntax.FoldCase != 0
	})
}

// epsilonClosure follows the instructions that read nothing, at a place in the text.
func (a automaton) epsilonClosure(from threads, place syntax.EmptyOp) threads {
	waiting, seen := threads{}, map[uint32]bool{}
	for todo := append(slices.Clone(from), uint32(a.Start)); len(todo) > 0; {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if seen[at] {
			continue
		}
		seen[at] = true
		switch i := a.Inst[at]; {
		case i.Op == syntax.InstMatch:
			return nil
		case i.Op == syntax.InstAlt || i.Op == syntax.InstAltMatch:
			todo = append(todo, i.Out, i.Arg)
		case i.Op == syntax.InstNop || i.Op == syntax.InstCapture, i.Op == syntax.InstEmptyWidth && syntax.EmptyOp(i.Arg)&^place == 0:
			todo = append(todo, i.Out)
		default:
			waiting = append(waiting, at)
		}
	}
	slices.Sort(waiting)
	return waiting
}

func (a automaton) read(from threads, r rune) threads {
	if from == nil {
		return nil
	}
	var next threads
	for _, at := range from {
		if i := &a.Inst[at]; i.Op >= syntax.InstRune && i.MatchRune(r) {
			next = append(next, i.Out)
		}
	}
	return a.epsilonClosure(next, 0)
}

// alphabet returns one character for each set that the automata tell apart, plain ones first.
func alphabet(automata []automaton) []rune {
	edges := []rune{0, ' ', '0', 'A', 'a', 0xE000}
	var readers []*syntax.Inst
	for _, a := range automata {
		for i := range a.Inst {
			if inst := &a.Inst[i]; inst.Op >= syntax.InstRune {
				readers = append(readers, inst)
				for _, r := range inst.Rune {
					edges = append(edges, r, r+1)
				}
			}
		}
	}
	slices.Sort(edges)
	var plain, others []rune
	seen := map[string]bool{}
	for _, r := range slices.Concat([]rune("a1A-"), slices.Compact(edges)) {
		signature := make([]byte, len(readers))
		for i, inst := range readers {
			if inst.MatchRune(r) {
				signature[i] = 1
			}
		}
		if !utf8.ValidRune(r) || seen[string(signature)] {
			continue
		}
		seen[string(signature)] = true
		if unicode.IsPrint(r) {
			plain = append(plain, r)
		} else {
			others = append(others, r)
		}
	}
	return append(plain, others...)
}

// searchState is a text so far, with where it leaves each automaton.
type searchState struct {
	before  *searchState
	last    rune
	length  int
	threads []threads
}

// shortestText finds the shortest text within the lengths that every automaton treats as wanted.
func (s *Solver) shortestText(automata []automaton, least, most int) (string, Verdict) {
	start := &searchState{}
	for _, a := range automata {
		if !s.spend(len(a.Inst)) {
			return "", Undecided
		}
		start.threads = append(start.threads, a.epsilonClosure(nil, syntax.EmptyBeginText))
	}
	letters, seen := alphabet(automata), map[string]bool{}
	for queue := []*searchState{start}; len(queue) > 0; queue = queue[1:] {
		p := queue[0]
		if p.length >= least && p.accepted(automata) {
			return p.text(), Found
		}
		for i := 0; i < len(letters) && p.length < most; i++ {
			next := &searchState{before: p, last: letters[i], length: p.length + 1}
			for j, a := range automata {
				next.threads = append(next.threads, a.read(p.threads[j], letters[i]))
			}
			key := next.key(least)
			if len(seen) > maxStates || !s.spend(len(key)) {
				return "", Undecided
			} else if !seen[key] && !next.isDeadEnd(automata) {
				seen[key], queue = true, append(queue, next)
			}
		}
	}
	return "", Unsatisfiable
}

func (p *searchState) key(least int) string {
	key := fmt.Append(nil, min(p.length, least))
	for _, waiting := range p.threads {
		key = fmt.Append(key, waiting == nil, waiting)
	}
	return string(key)
}

// isDeadEnd reports whether no continuation can give every automaton its wanted result.
func (p *searchState) isDeadEnd(automata []automaton) bool {
	for i, a := range automata {
		alive := func(at uint32) bool {
			inst := a.Inst[at]
			return inst.Op != syntax.InstEmptyWidth || syntax.EmptyOp(inst.Arg)&syntax.EmptyBeginText == 0
		}
		if found := p.threads[i] == nil; found && !a.wanted || !found && a.wanted && !slices.ContainsFunc(p.threads[i], alive) {
			return true
		}
	}
	return false
}

func (p *searchState) accepted(automata []automaton) bool {
	place := syntax.EmptyEndText
	if p.length == 0 {
		place |= syntax.EmptyBeginText
	}
	for i, a := range automata {
		if found := p.threads[i] == nil || a.epsilonClosure(p.threads[i], place) == nil; found != a.wanted {
			return false
		}
	}
	return true
}

func (p *searchState) text() string {
	text := make([]rune, p.length)
	for ; p.length > 0; p = p.before {
		text[p.length-1] = p.last
	}
	return string(text)
}
