package history

import "eventbook/catalog"

// EntriesBetween returns the entries of a commit that leads from one whole catalog to another.
func EntriesBetween(before, after *catalog.Snapshot) []*Entry {
	return newEntries(pairsBetween(before, after), before, after)
}

// AllEntries also returns those that Entries leaves out.
func (a *Archive) AllEntries() []*Entry { return a.read.Entries }
