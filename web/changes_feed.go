package web

import (
	"errors"
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog/history"
	"eventbook/web/feed"
	"eventbook/web/filter"
	"eventbook/web/live"
	"eventbook/web/view"
	"eventbook/web/view/history/historypage"
	"eventbook/web/wording"
)

// maxInFeed is the number of entries after which a feed takes no further commit.
const maxInFeed = 100

func changesFeed(r *request) (*response, error) {
	var list feed.Feed
	archive, err := r.enoughOfArchive(longWait, r.fillsFeed)
	switch {
	case errors.Is(err, live.ErrNoHistory):
		list, err = r.feedWithoutGit(), nil
	case err == nil:
		list, err = r.feedOf(r.changes(archive))
	}
	if err != nil {
		return nil, err
	}
	list.Subtitle = wording.Join(" ", list.Subtitle, r.portal.Catalog().Notices().String())
	body, err := list.Bytes()
	return newResponse(feed.AtomType, body), err
}

// fillsFeed reports whether the latest part of the history gives the feed that the whole will give.
func (r *request) fillsFeed(part *history.Archive) bool {
	batches, isFull := batchesInFeed(r.changes(part))
	return isFull && part.IsFinal(batches[len(batches)-1].Entries[0])
}

// feedBatch is what a feed tells of one commit.
type feedBatch struct {
	history.CommitEntries
	// asWhole is set for a commit that is one item, and not one for each event.
	asWhole bool
}

// batchesInFeed returns the latest commits, up to the one that fills the feed.
func batchesInFeed(changes *filter.Changes) (batches []feedBatch, isFull bool) {
	// Whether a commit is told as a whole must not depend on who subscribes today,
	// or readers would be told of it again.
	large := map[string]bool{}
	for _, batch := range history.GroupByCommit(changes.Archive.Entries) {
		large[batch.Commit.ID] = len(batch.Entries) > historypage.MaxInCommit
	}
	items := 0
	for _, batch := range history.GroupByCommit(changes.Entries) {
		batches = append(batches, feedBatch{batch, large[batch.Commit.ID]})
		if large[batch.Commit.ID] {
			items++
		} else {
			items += len(batch.Entries)
		}
		if items >= maxInFeed {
			return batches, true
		}
	}
	return batches, false
}

// newFeed names a feed by its filters, and by a seed that is this catalog's alone.
func (r *request) newFeed(seed string, scope url.Values, facets []filter.Facet) feed.Feed {
	query := scope.Encode()
	return feed.Feed{
		Key: seed + "?" + query, Title: r.feedTitle("changes", facets), Author: r.portal.Title(),
		URL: r.absoluteURL(view.FilteredPath("/changes.atom", query)), PageURL: r.absoluteURL(view.FilteredPath("/changes", query)),
	}
}

// feedWithoutGit has one entry, because an empty feed would say that nothing has changed.
func (r *request) feedWithoutGit() feed.Feed {
	list := r.newFeed(r.portal.Title(), filter.Scope(r.snapshot, r.query()), nil)
	list.Subtitle = historypage.NoHistory
	list.Items = []feed.Item{{Key: list.Key + "#no-history", Title: "This catalog has no history", URL: list.PageURL, HTML: historypage.NoHistory}}
	return list
}

func (r *request) feedOf(changes *filter.Changes) (feed.Feed, error) {
	list := r.newFeed(changes.Archive.Oldest(), changes.Scope, changes.Facets)
	if changes.Archive.Shallow() {
		list.Subtitle = historypage.ShallowHistory
	}
	if all := changes.Archive.Entries; len(all) > 0 {
		// The earliest change dates a feed that has none of its own.
		list.Updated = all[len(all)-1].Commit.Time
	}
	batches, _ := batchesInFeed(changes)
	for _, batch := range batches {
		items, err := r.feedItems(changes, batch)
		if err != nil {
			return list, err
		}
		list.Items = append(list.Items, items...)
	}
	if len(list.Items) > 0 {
		list.Updated = list.Items[0].Updated
	}
	return list, nil
}

// feedItems returns an item for each event that a commit changes, or one for them all.
func (r *request) feedItems(changes *filter.Changes, batch feedBatch) (items []feed.Item, err error) {
	size := 1
	if batch.asWhole {
		size = len(batch.Entries)
	}
	for entries := range slices.Chunk(batch.ByImpact(), size) {
		news := historypage.NewCommitChanges(r.portal, changes, history.CommitEntries{Commit: batch.Commit, Entries: entries})
		var html strings.Builder
		if err := news.Content(r.origin()).Render(r.context(), &html); err != nil {
			return nil, err
		}
		key := batch.Commit.ID
		if entry := entries[0]; !batch.asWhole {
			key = strings.Join([]string{key, entry.State, entry.ID, entry.Version}, " ")
		}
		items = append(items, feed.Item{
			Key: key, Title: news.Headline(), URL: r.absoluteURL(news.Path()), HTML: html.String(),
			Author: batch.Commit.Author, Updated: batch.Commit.Time, Categories: []string{filter.ImpactWord(entries[0].Impact())},
		})
	}
	return items, nil
}
