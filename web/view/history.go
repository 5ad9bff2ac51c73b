package view

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/change"
	"eventbook/catalog/git"
	"eventbook/catalog/history"
	"eventbook/web/live"
)

// The event page shows the first of each pair, and the page of its history the second.
const (
	mostVersions, mostVersionsInHistory = 8, 100
	mostEntries, entriesPerPage         = 5, 25
	mostChanges, mostChangesInHistory   = 5, 40
)

// mostPicked is the most versions in the picker.
const mostPicked = 20

// Past is what a page knows of an event's history.
type Past struct {
	*live.Story
	// State is the one on show, and Pinned reports that its link carries a pin.
	State  history.State
	Pinned bool
	// Reading and Failed say why the story holds only the versions that lie side by side.
	Reading, Failed bool
}

// historyView is a story as one page shows it.
type historyView struct {
	*Portal
	*live.Story
	// versions and changes are the most rows of versions, and changes to an entry.
	versions, changes int
}

// HistoryPage lists an event's versions, and pages through its changelog.
func (p *Portal) HistoryPage(event *catalog.Event, story *live.Story, query url.Values) Page {
	entries, pager := Paginate(story.Trail, entriesPerPage, query)
	pager.Fragment = "changelog"
	h := historyView{p, story, mostVersionsInHistory, mostChangesInHistory}
	return Page{Title: "History of " + event.Title(), Side: p.eventNav(event), Body: h.page(event, entries, pager)}
}

// NoVersionPage says that an event lacks a version, and offers those that it has.
func (p *Portal) NoVersionPage(timeline *history.Timeline, version string) Page {
	h := historyView{Portal: p, Story: &live.Story{Timeline: timeline}, versions: mostVersionsInHistory}
	return Page{Title: h.title(), Status: http.StatusNotFound, Side: p.BrowseNav(), Body: h.noVersion(version)}
}

func (h historyView) title() string {
	if h.Latest != nil {
		return h.Latest.Title()
	}
	return h.Last().Entry.Title
}

func (h historyView) eventPath() string { return catalog.PagePath("events", h.ID) }

// lastChange says when and by whom the event last changed.
func (h historyView) lastChange() string {
	i := slices.IndexFunc(h.Trail, (*history.Entry).Committed)
	switch {
	case len(h.Trail) == 0:
		return ""
	case i < 0:
		return "Not committed yet"
	case h.starts(h.Trail[i]):
		return "Unchanged since " + dayOf(h.Trail[i].Commit).Long() + " or before"
	}
	text := "Last changed on " + dayOf(h.Trail[i].Commit).Long() + " by " + h.Trail[i].Commit.Author
	if i > 0 {
		text += ", and has changes that are not committed"
	}
	return text
}

// starts reports whether an entry is merely where a shallow clone's history begins.
func (h historyView) starts(entry *history.Entry) bool { return h.Cut && entry.Commit.Root() }

// heading says in a few words what an entry did.
func (h historyView) heading(entry *history.Entry) string {
	switch {
	case h.starts(entry):
		return joinStated(" ", "Oldest state in this clone", inBrackets(entry.Version))
	case entry.Kind == history.Added:
		return joinStated(" as ", "Added", entry.Version)
	case entry.Kind == history.Raised:
		return "Version " + versionLabel(entry.Version)
	case entry.Kind == history.Withdrawn:
		return "Version " + versionLabel(entry.Version) + " withdrawn"
	case entry.Kind == history.Removed:
		return "Removed"
	case entry.FormerID != "":
		return "Renamed"
	}
	return joinStated(" in ", "Edited", entry.Version)
}

// told returns the changes that an entry's heading has not told already, the gravest first.
func told(changes []change.Change) []change.Change {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c change.Change) bool {
		return c.Kind == change.EventAdded || c.Kind == change.EventRemoved || c.Kind == change.VersionChanged && c.Class == change.Safe
	})
	order := []change.Class{change.Meaning, change.Breaking, change.Safe}
	slices.SortStableFunc(changes, func(a, b change.Change) int { return slices.Index(order, a.Class) - slices.Index(order, b.Class) })
	return changes
}

// comparison returns the link that compares two states of the event, each given by its path.
func (p *Portal) comparison(base, head string) string {
	name := func(path string) string {
		name, _ := url.PathUnescape(strings.TrimPrefix(path, "/events/"))
		return name
	}
	return p.URL(comparePath(name(base), name(head)))
}

func comparePath(base, head string) string {
	// A query may hold these as they are, and is easier to read that way.
	plain := strings.NewReplacer("%2F", "/", "%40", "@")
	return "/compare?" + plain.Replace(url.Values{"base": {base}, "head": {head}}.Encode())
}

// before returns the highest version below one.
func (h historyView) before(s history.State) (found history.State, ok bool) {
	for _, other := range h.Versions {
		if catalog.CompareVersions(other.Version, s.Version) < 0 && (!ok || catalog.CompareVersions(other.Version, found.Version) > 0) {
			found, ok = other, true
		}
	}
	return found, ok
}

// cell returns the words and the tone of a verdict, judged by declared fields.
func cell(verdict change.Verdict) (words, tone string) {
	switch verdict.Declared {
	case catalog.Yes:
		return "Yes", "valid"
	case catalog.No:
		return "No", "error"
	}
	return "Unknown", "warning"
}

// whyNot returns the first reason of a verdict that is not a yes.
func whyNot(verdict change.Verdict) string {
	if verdict.Declared == catalog.Yes || len(verdict.Reasons) == 0 {
		return ""
	}
	return joinStated(": ", verdict.Reasons[0].Path, verdict.Reasons[0].Message)
}

// promised lists the promises that the matrix is held against.
func (h historyView) promised() (promises []string) {
	if versions := h.Latest.Contract.Replay.Versions.Get(); versions != "" {
		promises = append(promises, "a replay of "+versions)
	}
	if mode := h.Latest.Contract.Compatibility.Get(); mode != "" && mode != "none" {
		promises = append(promises, mode+" compatibility")
	}
	return promises
}

func versionLabel(version string) string { return cmp.Or(version, "unversioned") }

func inBrackets(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

func dayOf(commit git.Commit) catalog.Date { return catalog.DateOf(commit.Time) }

// shortCommit returns as much of a commit's id as people read.
// shortCommit keeps the name of a source that stands before the id.
func shortCommit(id string) string { return id[:min(len(id), strings.Index(id, ":")+1+7)] }
