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

// ShownGaps returns the gaps to spell out, and a sentence that counts the rest, or "".
// Those that both sides have are not the change's doing, so one stands for them all.
func (r *Report) ShownGaps() (shown []Gap, rest string) {
	var old []Gap
	for _, gap := range r.Gaps {
		if gap.Before && gap.After {
			old = append(old, gap)
		} else {
			shown = append(shown, gap)
		}
	}
	if len(old) > 1 {
		rest = "Both sides have " + catalog.Count(len(old)-1, "more such fault") + ", which a check without a base lists."
	}
	return append(shown, old[:min(len(old), 1)]...), rest
}

// MayHideHits reports whether a gap is a whole file, in which a subscriber may lie whom one of the changes hits.
func (r *Report) MayHideHits(gap Gap) bool {
	hits := func(c Change) bool { return c.Event != "" && (c.Class != Safe || c.Kind == Deprecated) }
	return gap.After && gap.HidesFile() && slices.ContainsFunc(r.Events, func(e Event) bool { return slices.ContainsFunc(e.Changes, hits) })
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
	cause, found := faults[pair.Before.Message.At.File]
	for _, party := range pair.Before.Publishers {
		if !found {
			cause, found = faults[party.Use.At.File]
		}
	}
	return cause, found
}

// newBrokenReference returns a reference that leads nowhere now, if more do than before.
// To count them keeps an old one from seeming new when its file moves.
func newBrokenReference(before, after catalog.Findings) (catalog.Finding, bool) {
	hidesNothing := func(f catalog.Finding) bool { return f.Severity != catalog.Error || !f.HidesDefinition() }
	before, after = slices.DeleteFunc(slices.Clone(before), hidesNothing), slices.DeleteFunc(slices.Clone(after), hidesNothing)
	if len(after) <= len(before) {
		return catalog.Finding{}, false
	}
	for _, f := range after {
		if !slices.ContainsFunc(before, func(old catalog.Finding) bool { return old.Message == f.Message }) {
			return f, true
		}
	}
	return after[len(after)-1], true
}

func (fs changeList) allSafe() bool {
	return !slices.ContainsFunc(fs, func(f *pendingChange) bool { return f.Class != Safe })
}

// gapBehind returns the new error that makes a pair's changes untrustworthy.
// What a broken file or reference hides would otherwise be listed as removed.
func gapBehind(pair Pair, fs changeList, readErrors map[string]catalog.Finding) (catalog.Finding, bool) {
	if pair.Before == nil {
		return catalog.Finding{}, false
	}
	if pair.After == nil || pair.withdrawn() {
		return readErrorBehind(pair, readErrors)
	}
	if cause, broken := newBrokenReference(pair.Before.Findings, pair.After.Findings); broken && !fs.allSafe() {
		return cause, true
	}
	// The error of a reference in a channel or an operation is the file's, and not the event's.
	withdraws := func(f *pendingChange) bool { return f.Part == Contract && f.Before != "" && f.After == "" }
	if slices.ContainsFunc(fs, withdraws) {
		for _, at := range ownPositions(pair.After) {
			if cause := readErrors[at.File]; cause.Rule == catalog.RuleReference {
				return cause, true
			}
		}
	}
	return catalog.Finding{}, false
}

// unreadable is the change of something whose file cannot be read. Nothing exempts it.
func unreadable(what string, cause catalog.Finding) *pendingChange {
	f := new(changeList).add(location{part: Contract, oldPos: cause.Position, newPos: cause.Position}, Breaking, EventUnreadable,
		"%s cannot be compared, because %s can no longer be read in full. %s", what, cause.File, cause.Message)
	f.Fails = true
	return f
}
