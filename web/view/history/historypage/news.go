package historypage

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/history"
	"eventbook/catalog/support/textutil"
	"eventbook/web/filter"
	"eventbook/web/view"
	"eventbook/web/wording"
)

const (
	// MaxInCommit caps the events shown of one commit. The rest have a list of their own.
	MaxInCommit = 10
	// maxInEntry caps the changes shown of one event.
	maxInEntry     = 6
	commitsPerPage = 20
)

// What the page and the feed say of a history that is missing or short.
const (
	NoHistory      = "Changes are read from git, and this catalog is not in a repository with commits."
	ShallowHistory = "This clone is shallow, so earlier changes are missing."
)

// CommitChanges is what one commit did within a scope, the most important first.
type CommitChanges struct {
	history.CommitEntries
	portal  *view.Portal
	changes *filter.Changes
	// shown is the part of Entries that is spelled out, and more counts those left for another page.
	shown []*history.Entry
	more  int
}

// NewCommitChanges returns a commit's news.
func NewCommitChanges(p *view.Portal, changes *filter.Changes, batch history.CommitEntries) CommitChanges {
	batch.Entries = batch.ByImpact()
	shown := view.First(batch.Entries, MaxInCommit)
	return CommitChanges{CommitEntries: batch, portal: p, changes: changes, shown: shown, more: len(batch.Entries) - len(shown)}
}

// alike returns the entries on show, with those together of which there is the same to tell.
// An edit to a shared schema is thus told once.
func (n CommitChanges) alike() (groups [][]*history.Entry) {
	for _, entry := range n.shown {
		if i := slices.IndexFunc(groups, func(group []*history.Entry) bool { return sameNews(group[0], entry) }); i >= 0 {
			groups[i] = append(groups[i], entry)
		} else {
			groups = append(groups, []*history.Entry{entry})
		}
	}
	return groups
}

func sameNews(a, b *history.Entry) bool {
	if a.Service != b.Service || a.Version != b.Version || a.Impact() != b.Impact() || entryAction(a) != entryAction(b) {
		return false
	}
	told := Told(a.Changes)
	return len(told) > 0 && slices.EqualFunc(told, Told(b.Changes), func(x, y change.Change) bool {
		return x.Class == y.Class && x.Message == y.Message && x.Before == y.Before && x.After == y.After
	})
}

// changesOfDay is the commits of one day, in UTC.
type changesOfDay struct {
	date    catalog.Date
	commits []CommitChanges
}

// changesList is one page of /changes.
type changesList struct {
	*filter.Changes
	menus []view.FacetMenu
	pager view.Pager
	days  []changesOfDay
	// commit is set on the list of one commit's events.
	commit string
}

// ChangesPage lists commits by day or, for the parameter commit, all that one did.
func ChangesPage(p *view.Portal, changes *filter.Changes, query url.Values) view.Page {
	list := changesList{Changes: changes, commit: strings.ToLower(query.Get("commit"))}
	batches := history.GroupByCommit(changes.Entries)
	if list.commit == "" {
		list.menus = p.FilterMenus(changes.Facets, len(changes.Entries), changes.Scope)
		batches, list.pager = view.Paginate(batches, commitsPerPage, view.Paged(changes.Scope, query))
		for _, batch := range batches {
			list.add(NewCommitChanges(p, changes, batch))
		}
	} else if i := slices.IndexFunc(batches, func(b history.CommitEntries) bool { return strings.HasPrefix(b.Commit.ID, list.commit) }); i >= 0 {
		news := NewCommitChanges(p, changes, batches[i])
		news.shown, list.pager = view.Paginate(news.Entries, view.PageSize, view.Paged(news.query(), query))
		news.more = 0
		list.add(news)
	}
	return view.Page{Title: "Changes", Side: p.MenuNav(list.menus), Follows: changes.Scope.Encode(), Body: changesBody(p, list)}
}

func (l *changesList) add(news CommitChanges) {
	if date := wording.CommitDate(news.Commit); len(l.days) == 0 || l.days[len(l.days)-1].date != date {
		l.days = append(l.days, changesOfDay{date: date})
	}
	day := &l.days[len(l.days)-1]
	day.commits = append(day.commits, news)
}

func (n CommitChanges) query() url.Values {
	query := maps.Clone(n.changes.Scope)
	query.Set("commit", n.Commit.ID)
	return query
}

func (n CommitChanges) listPath() string {
	// An export has one list of each commit, and not one more for each team.
	if n.portal.Static {
		return "/changes?" + view.FilterQuery("commit", n.Commit.ID)
	}
	return "/changes?" + n.query().Encode()
}

// Path leads to the event if the news is of one that is still there, and else to the commit's list.
func (n CommitChanges) Path() string {
	if event := n.changes.CurrentEvent(n.Entries[0]); event != nil && len(n.Entries) == 1 {
		return event.Path()
	}
	return n.listPath()
}

// Headline is a title for a feed, as in "Breaking: Parcel scanned 2.0.0, new version".
func (n CommitChanges) Headline() string {
	top := n.Entries[0]
	headline := wording.Join(" ", top.Title, top.Version) + ", " + entryAction(top)
	if len(n.Entries) > 1 {
		headline = textutil.Number(len(n.Entries)) + " changes to events, in “" + wording.CommitSubject(n.Commit) + "”"
	}
	return wording.Join(": ", impactLabel(top.Impact()), headline)
}

// countsByAction counts the entries by what was done, as in "Removed: 10 · New event: 9,990".
func (n CommitChanges) countsByAction() string {
	var deeds []string
	counts := map[string]int{}
	for _, entry := range n.Entries {
		deed := entryAction(entry)
		if counts[deed]++; counts[deed] == 1 {
			deeds = append(deeds, deed)
		}
	}
	for i, deed := range deeds {
		deeds[i] = wording.Capitalize(deed) + ": " + textutil.Number(counts[deed])
	}
	return strings.Join(deeds, " · ")
}

// entryAction says in a word or two what a commit did to an event.
func entryAction(entry *history.Entry) string {
	switch {
	case entry.Kind == history.VersionRemoved:
		return "version removed"
	case entry.Kind == history.Removed || entry.Has(change.EventRemoved):
		return "removed"
	case entry.Kind == history.Added || entry.Has(change.EventAdded):
		return "new event"
	case entry.FormerID != "" || entry.Has(change.EventRenamed):
		return "renamed"
	case entry.Kind == history.NewVersion:
		return "new version"
	case entry.Has(change.Deprecated):
		return "deprecation announced"
	case entry.Has(change.SunsetChanged):
		return "sunset moved"
	}
	return "edited"
}

// impactLabel returns the warning for an impact that needs one, or "".
func impactLabel(impact history.Impact) string {
	return map[history.Impact]string{history.Breaks: "Breaking", history.ChangesMeaning: "Meaning changed"}[impact]
}

func impactTone(impact history.Impact) string {
	return map[history.Impact]string{history.Breaks: "error", history.ChangesMeaning: "warning", history.AnnouncesRetirement: "info"}[impact]
}
