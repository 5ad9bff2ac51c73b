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

// hidesDefinition reports whether a finding means that some definition is unread.
func hidesDefinition(f catalog.Finding) bool {
	return f.HidesDefinition() || f.Rule == catalog.RuleUnsupported
}

// findingKey identifies a finding across an edit that moves its line.
type findingKey struct{ file, message string }

func findingKeyOf(f catalog.Finding) findingKey {
	if f.HidesFile() {
		return findingKey{file: f.File}
	}
	return findingKey{f.File, f.Message}
}

func gapsOf(before, after catalog.Findings) []Gap {
	gaps := map[findingKey]Gap{}
	for _, f := range slices.Backward(before) {
		if hidesDefinition(f) {
			gaps[findingKeyOf(f)] = Gap{Finding: f, Before: true}
		}
	}
	for _, f := range slices.Backward(after) {
		if hidesDefinition(f) {
			gaps[findingKeyOf(f)] = Gap{Finding: f, Before: gaps[findingKeyOf(f)].Before, After: true}
		}
	}
	return slices.SortedFunc(maps.Values(gaps), func(a, b Gap) int { return a.Compare(b.Finding) })
}

// newReadErrors returns by file the first new fault that can make an event vanish.
func newReadErrors(before, after *catalog.Snapshot) map[string]catalog.Finding {
	known, fresh := map[findingKey]bool{}, map[string]catalog.Finding{}
	for _, f := range before.Findings {
		known[findingKeyOf(f)] = true
	}
	for _, f := range slices.Backward(after.Findings) {
		if !known[findingKeyOf(f)] && (hidesDefinition(f) || f.Severity == catalog.Error && f.Rule == catalog.RuleStructure) {
			fresh[f.File] = f
		}
	}
	return fresh
}

// readErrorBehind returns the fault that makes an event look removed.
func readErrorBehind(pair Pair, faults map[string]catalog.Finding) (catalog.Finding, bool) {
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

// unreadableChange is the change of an event whose file cannot be read. Nothing exempts it.
func unreadableChange(event *catalog.Event, cause catalog.Finding) *pendingChange {
	f := new(changeList).add(location{part: Contract, oldPos: cause.Position, newPos: cause.Position}, Breaking, EventUnreadable,
		"the event cannot be compared, because %s can no longer be read in full. %s", cause.File, cause.Message)
	f.Event, f.Version, f.Fails = event.ID, event.Version(), true
	return f
}
