package web

import (
	"slices"
	"sync"
	"time"

	"eventbook/catalog/check/retire"
	"eventbook/catalog/history"
	"eventbook/web/feed"
)

// calendarRevisions works out, from the history, which entry of a calendar each deprecation is and how new.
type calendarRevisions struct {
	request *request
	// archive is nil without git.
	archive *history.Archive
	// readAt dates what git cannot: it is when the files were last read.
	readAt     time.Time
	firstUse   func() map[string]string
	changelogs map[string]history.Changelog
}

func newCalendarRevisions(r *request, archive *history.Archive) *calendarRevisions {
	readAt := time.Unix(0, r.server.site.Stats().LoadedAt.Load())
	firstUse := sync.OnceValue(func() map[string]string { return firstUses(archive) })
	return &calendarRevisions{r, archive, readAt, firstUse, map[string]history.Changelog{}}
}

// of counts each change to the event as a revision, also one that is not committed.
func (c *calendarRevisions) of(plan *retire.Plan) feed.Revision {
	changelog := c.changelog(plan.Event.ID)
	if len(changelog) == 0 {
		return feed.Revision{Key: plan.Key.String(), Time: c.readAt}
	}
	revision := feed.Revision{Key: c.key(plan, changelog).String(), Sequence: len(changelog) - 1, Counted: true}
	for _, entry := range changelog {
		at := entry.Commit.Time
		if !entry.Committed() {
			at = c.readAt
		}
		if at.After(revision.Time) {
			revision.Time = at
		}
	}
	return revision
}

// key names the event by the id that it had first, whether or not formerly lists that.
func (c *calendarRevisions) key(plan *retire.Plan, changelog history.Changelog) retire.Key {
	key, first := plan.Key, changelog[len(changelog)-1]
	if !slices.ContainsFunc(changelog, func(e *history.Entry) bool { return e.ID == key.Event }) {
		// The files remember an id from before this history.
		return key
	}
	key.Event = first.ID
	if commit, known := c.firstUse()[first.ID]; known && commit != first.Commit.ID {
		// Another event had this id before, and its entries keep it.
		key.Event += "~" + first.Commit.ID
	}
	return key
}

// firstUses returns, for each id, the commit in which an event first had it.
func firstUses(archive *history.Archive) map[string]string {
	commits := map[string]string{}
	for _, entry := range archive.Entries {
		commits[entry.ID] = entry.Commit.ID
	}
	return commits
}

// changelog is empty where the history is not known.
func (c *calendarRevisions) changelog(id string) history.Changelog {
	changelog, known := c.changelogs[id]
	if !known {
		changelog = c.request.changelog(c.archive, id)
		c.changelogs[id] = changelog
	}
	return changelog
}
