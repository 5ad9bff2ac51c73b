package change

import (
	"maps"
	"slices"

	"eventbook/catalog"
)

// Gap is a file, or a part of one, that cannot be read on one side or both, and so is not compared.
type Gap struct {
	// Finding is the later side's where both have one.
	catalog.Finding
	Before, After bool
}

// Side says in words where the file cannot be read.
func (g Gap) Side() string {
	switch {
	case g.Before && g.After:
		return "on either side"
	case g.Before:
		return "on the old side"
	}
	return "on the new side"
}

// hidesPart reports whether a finding means that some definition is unread.
func hidesPart(f catalog.Finding) bool {
	return f.Hides() || f.Rule == catalog.RuleUnsupported
}

// fault identifies a finding across an edit that moves its line.
type fault struct{ file, message string }

func faultOf(f catalog.Finding) fault {
	if f.HidesFile() {
		return fault{file: f.File}
	}
	return fault{f.File, f.Message}
}

func gapsOf(before, after catalog.Findings) []Gap {
	gaps := map[fault]Gap{}
	for _, f := range slices.Backward(before) {
		if hidesPart(f) {
			gaps[faultOf(f)] = Gap{Finding: f, Before: true}
		}
	}
	for _, f := range slices.Backward(after) {
		if hidesPart(f) {
			gaps[faultOf(f)] = Gap{Finding: f, Before: gaps[faultOf(f)].Before, After: true}
		}
	}
	return slices.SortedFunc(maps.Values(gaps), func(a, b Gap) int { return a.Compare(b.Finding) })
}

// freshFaults returns by file the first new fault that can make an event vanish.
func freshFaults(before, after *catalog.Snapshot) map[string]catalog.Finding {
	known, fresh := map[fault]bool{}, map[string]catalog.Finding{}
	for _, f := range before.Findings {
		known[faultOf(f)] = true
	}
	for _, f := range slices.Backward(after.Findings) {
		if !known[faultOf(f)] && (hidesPart(f) || f.Severity == catalog.Error && f.Rule == catalog.RuleStructure) {
			fresh[f.File] = f
		}
	}
	return fresh
}

// lostTo returns the fault that makes an event look removed.
func lostTo(pair Pair, faults map[string]catalog.Finding) (catalog.Finding, bool) {
	if pair.After != nil && !pair.withdrawn() {
		return catalog.Finding{}, false
	}
	cause, found := faults[pair.Before.Message.At.File]
	for _, party := range pair.Before.Publishers {
		if !found {
			cause, found = faults[party.Use.At.File]
		}
	}
	return cause, found
}

// unread is the change of an event whose file cannot be read. Nothing exempts it.
func unread(event *catalog.Event, cause catalog.Finding) *finding {
	f := new(findings).add(place{part: Contract, was: cause.Position, at: cause.Position}, Breaking, EventUnreadable,
		"the event cannot be compared, because %s can no longer be read in full. %s", cause.File, cause.Message)
	f.Event, f.Version, f.Fails = event.ID, event.Version(), true
	return f
}
