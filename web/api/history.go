package api

import (
	"time"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/history"
	"eventbook/catalog/support/paging"
)

// entriesPerAnswer is the most entries of a history that one answer holds.
const entriesPerAnswer = 200

// History is the past of one event.
type History struct {
	ID      string `json:"id"`
	Removed bool   `json:"removed"`
	// Cut reports that the clone is shallow.
	Cut bool `json:"cut"`
	// Provisional reports that only the event's own files have been followed so far.
	Provisional bool          `json:"provisional,omitzero"`
	Versions    []PastVersion `json:"versions"`
	Matrix      []Reading     `json:"matrix"`
	Breaches    []Breach      `json:"breaches"`
	// Total counts all entries, of which Entries holds one page, the latest first.
	Total   int     `json:"total"`
	Entries []Entry `json:"entries"`
}

// PastVersion is the last state of a version.
type PastVersion struct {
	Version   string `json:"version"`
	URL       string `json:"url"`
	PinnedURL string `json:"pinnedUrl"`
	// Published reports that the files still hold it.
	Published bool `json:"published"`
	// Unraised counts the edits that changed its contract and kept its number.
	Unraised int `json:"unraised"`
}

// Reading says whether a reader of one version reads another. Compatible is null when undecided.
type Reading struct {
	Reader     string `json:"reader"`
	Writer     string `json:"writer"`
	Compatible *bool  `json:"compatible"`
}

// Breach is a promise that two versions do not keep.
type Breach struct {
	Key     string `json:"key"`
	Reader  string `json:"reader"`
	Writer  string `json:"writer"`
	Message string `json:"message"`
}

// Entry is what one commit did to one version. Commit is null for what is not committed.
type Entry struct {
	Kind        history.Kind `json:"kind"`
	Version     string       `json:"version"`
	URL         string       `json:"url"`
	FormerID    string       `json:"formerId,omitempty"`
	Fingerprint string       `json:"fingerprint,omitempty"`
	Commit      *Commit      `json:"commit"`
	Changes     []Change     `json:"changes"`
}

// Commit is one commit.
type Commit struct {
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Author  string    `json:"author"`
	Subject string    `json:"subject"`
}

// Change is one difference, in words.
type Change struct {
	Class   change.Class `json:"class"`
	Kind    change.Kind  `json:"kind"`
	Path    string       `json:"path"`
	Message string       `json:"message"`
}

// NewHistory returns the view of a timeline, with its entries from an offset on.
func NewHistory(t *history.Timeline, grid change.VersionMatrix, offset int, o Options) History {
	page, _ := paging.Cut(t.Entries, offset, entriesPerAnswer)
	view := History{
		ID: t.ID, Removed: t.Latest == nil, Cut: t.Shallow, Provisional: t.Provisional, Total: len(t.Entries),
		Breaches: mapSlice(grid.Breaches, func(b change.Breach) Breach { return Breach(b) }),
		Entries:  mapSlice(page, func(e *history.Entry) Entry { return o.entry(t.ID, e) }),
		Versions: mapSlice(t.Versions, func(s history.State) PastVersion {
			return PastVersion{
				Version: s.Version, URL: o.url(catalog.VersionPath(t.ID, s.Version)), PinnedURL: o.url(catalog.PinnedPath(t.ID, s.Version, s.Pin())),
				Published: s.Event != nil, Unraised: t.EditsWithoutNewVersion(s.Version),
			}
		}),
	}
	for i, row := range grid.Reads {
		for n, verdict := range row {
			reading := Reading{Reader: grid.Versions[i], Writer: grid.Versions[n]}
			if verdict.Declared != catalog.Unknown {
				reading.Compatible = new(verdict.Declared == catalog.Yes)
			}
			view.Matrix = append(view.Matrix, reading)
		}
	}
	return view
}

func (o Options) entry(id string, e *history.Entry) Entry {
	view := Entry{
		Kind: e.Kind, Version: e.Version, URL: o.url(catalog.PinnedPath(id, e.Version, e.Pin)), FormerID: e.FormerID, Fingerprint: e.Fingerprint,
		Changes: mapSlice(e.Changes, func(c change.Change) Change { return Change{c.Class, c.Kind, c.Path, c.Message} }),
	}
	if e.Committed() {
		view.Commit = &Commit{e.Commit.ID, e.Commit.Time, e.Commit.Author, e.Commit.Subject}
	}
	return view
}
