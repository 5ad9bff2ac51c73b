package lint

import (
	"slices"

	"eventbook/catalog"
)

// dropUnprovenAbsences drops the current rule's findings, which start at an index,
// if they miss something that may lie in a missing source, or in a file which another source cannot read.
// That file has its own finding, and only its owner can mend it.
func (a *ruleRun) dropUnprovenAbsences(from int) {
	if !a.rule.reportsAbsence || len(a.notes) == from {
		return
	}
	snapshot := a.snapshot()
	unreadable := a.scope.unreadableSources.Get(func() []string { return sourcesWithUnreadableFiles(snapshot) })
	kept := slices.DeleteFunc(a.notes[from:], func(n *rawFinding) bool {
		return slices.ContainsFunc(unreadable, func(source string) bool { return source != catalog.SourceOf(n.File) })
	})
	a.notes = a.notes[:from+len(kept)]
}

// missingSource stands for a source of which nothing is read. No file lies in it.
const missingSource = "/"

func sourcesWithUnreadableFiles(snapshot *catalog.Snapshot) (sources []string) {
	for _, finding := range snapshot.Findings {
		if finding.Rule == catalog.RuleSource && finding.Severity == catalog.Error {
			return []string{missingSource}
		}
		if source := catalog.SourceOf(finding.File); finding.HidesFile() && !slices.Contains(sources, source) {
			sources = append(sources, source)
		}
	}
	return sources
}
