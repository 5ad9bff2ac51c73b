package change

import (
	"maps"
	"slices"

	"eventbook/catalog"
)

// Gap is a file that cannot be read on one side or both, so that what it holds is not compared.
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

// unreadable returns the first fault of each file that is not read, or not in full.
func unreadable(snapshot *catalog.Snapshot) map[string]catalog.Finding {
	faults := map[string]catalog.Finding{}
	for _, f := range slices.Backward(snapshot.Findings) {
		if f.Severity == catalog.Error && (f.Rule == catalog.RuleSyntax || f.Rule == catalog.RuleLimit) {
			faults[f.File] = f
		}
	}
	return faults
}

func gapsOf(before, after *catalog.Snapshot) []Gap {
	gaps := map[string]Gap{}
	for file, fault := range unreadable(before) {
		gaps[file] = Gap{Finding: fault, Before: true}
	}
	for file, fault := range unreadable(after) {
		gaps[file] = Gap{Finding: fault, Before: gaps[file].Before, After: true}
	}
	return slices.SortedFunc(maps.Values(gaps), func(a, b Gap) int { return a.Compare(b.Finding) })
}

// lostTo returns the fault that makes an event look removed.
func lostTo(pair Pair, faults map[string]catalog.Finding) (catalog.Finding, bool) {
	if pair.After != nil && !pair.withdrawn() {
		return catalog.Finding{}, false
	}
	fault, found := faults[pair.Before.Message.At.File]
	for _, party := range pair.Before.Publishers {
		if !found {
			fault, found = faults[party.Use.At.File]
		}
	}
	return fault, found
}

// unread is the change of an event whose file cannot be read. Nothing exempts it.
func unread(event *catalog.Event, fault catalog.Finding) *finding {
	f := new(findings).add(place{part: Contract, was: fault.Position, at: fault.Position}, Breaking, EventUnreadable,
		"the event cannot be compared, because %s can no longer be read. %s", fault.File, fault.Message)
	f.Event, f.Version, f.Fails = event.ID, event.Version(), true
	return f
}
