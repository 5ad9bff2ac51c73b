package history

import (
	"eventbook/catalog"
	"eventbook/catalog/load"
)

// EntriesBetween returns the entries of a commit that leads from one whole catalog to another.
func EntriesBetween(before, after *catalog.Snapshot) []*Entry {
	return newEntries(pairsBetween(before, after), before, after)
}

// ConfirmEvery makes a small catalog's walk confirm itself as seldom as a large one's does.
func (h *History) ConfirmEvery(commits int) {
	h.stretchFor = func(*load.Result) int { return commits }
}

// AllEntries also returns those that Entries leaves out.
func (a *Archive) AllEntries() []*Entry { return a.read.Entries }
