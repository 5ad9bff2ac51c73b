package historypage

import (
	"net/http"
	"net/url"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/web/live"
	"eventbook/web/view"
	"eventbook/web/wording"
)

// An event's own page shows at most this many of each.
const (
	MaxVersions = 8
	MaxEntries  = 5
	maxChanges  = 5
)

// The page of its history shows this many.
const (
	maxVersionsInHistory = 100
	entriesPerPage       = 25
	MaxChangesInHistory  = 40
)

// MaxPickerVersions is the most versions in the picker.
const MaxPickerVersions = 20

// History is an event's history as one page shows it.
type History struct {
	*view.Portal
	*live.EventHistory
	// versions and changes are the most rows of versions, and changes to an entry.
	versions, changes int
}

// Summary returns a history as the event's own page shows it.
func Summary(p *view.Portal, past *live.EventHistory) History {
	return History{p, past, MaxVersions, maxChanges}
}

// HistoryPage lists an event's versions, and pages through its changelog.
func HistoryPage(p *view.Portal, event *catalog.Event, past *live.EventHistory, query url.Values) view.Page {
	entries, pager := view.Paginate(past.Entries, entriesPerPage, query)
	pager.Fragment = "changelog"
	h := History{p, past, maxVersionsInHistory, MaxChangesInHistory}
	return view.Page{Title: "History of " + event.Title(), Side: p.EventNav(event), Body: h.page(event, entries, pager)}
}

// NoVersionPage says that an event lacks a version, and offers those that it has.
func NoVersionPage(p *view.Portal, timeline *history.Timeline, version string) view.Page {
	h := History{Portal: p, EventHistory: &live.EventHistory{Timeline: timeline}, versions: maxVersionsInHistory}
	return view.Page{Title: h.title(), Status: http.StatusNotFound, Body: h.noVersion(version)}
}

func (h History) title() string {
	if h.Latest != nil {
		return h.Latest.Title()
	}
	return h.Last().Entry.Title
}

// EventPath returns the path of the event, which may be gone.
func (h History) EventPath() string { return catalog.PagePath("events", h.ID) }

// LastChange says when and by whom the event last changed.
func (h History) LastChange() string {
	i := slices.IndexFunc(h.Entries, (*history.Entry).Committed)
	switch {
	case len(h.Entries) == 0:
		return ""
	case i < 0:
		return "Not committed yet"
	case h.isShallowStart(h.Entries[i]):
		return "Unchanged since " + wording.CommitDate(h.Entries[i].Commit).Long() + " or before"
	}
	text := "Last changed on " + wording.CommitDate(h.Entries[i].Commit).Long() + " by " + h.Entries[i].Commit.Author
	if i > 0 {
		text += ", and has changes that are not committed"
	}
	return text
}

// isShallowStart reports whether an entry is merely where a shallow clone's history begins.
func (h History) isShallowStart(entry *history.Entry) bool { return entry.StartsShallowClone() }

// heading says in a few words what an entry did.
func (h History) heading(entry *history.Entry) string {
	switch {
	case h.isShallowStart(entry):
		return wording.Join(" ", "Oldest state in this clone", inBrackets(entry.Version))
	case entry.Kind == history.Added:
		return wording.Join(" as ", "Added", wording.Version(entry.Version))
	case entry.Kind == history.NewVersion:
		return "Version " + wording.VersionLabel(entry.Version)
	case entry.Kind == history.VersionRemoved:
		return "Version " + wording.VersionLabel(entry.Version) + " withdrawn"
	case entry.Kind == history.Removed:
		return "Removed"
	case entry.FormerID != "":
		return "Renamed"
	}
	return wording.Join(" in ", "Edited", wording.Version(entry.Version))
}

// Before returns the highest version below one.
func (h History) Before(s history.State) (found history.State, ok bool) {
	for _, other := range h.Versions {
		if catalog.CompareVersions(other.Version, s.Version) < 0 && (!ok || catalog.CompareVersions(other.Version, found.Version) > 0) {
			found, ok = other, true
		}
	}
	return found, ok
}

func inBrackets(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}
