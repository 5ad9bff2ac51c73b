package live

import (
	"context"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/support/memo"
)

// ErrNoHistory reports that a catalog lies in no checkout, or in one without a commit.
var ErrNoHistory = history.ErrNoCommits

// Repository is all that a site asks of git. It is safe for concurrent use.
type Repository struct {
	// ctx is the site's. Work that several requests share must outlive each of them.
	ctx  context.Context
	site *Site

	eventHistorySlots memo.Slots
	previews          *memo.Cache[previewKey, *preview]
	reviews           *memo.Cache[reviewKey, *Review]
	branches          *memo.Cache[catalog.Digest, []Branch]

	// archiving lets one archive be read at a time, each from the work tree's last.
	archiving    sync.Mutex
	lastArchive  *history.Archive
	cacheWarning sync.Once
}

func newRepository(ctx context.Context, site *Site) *Repository {
	return &Repository{
		ctx: ctx, site: site, eventHistorySlots: memo.NewSlots(maxConcurrentEventHistories),
		previews: memo.NewCache[previewKey, *preview](maxPreviews, memo.NewSlots(maxConcurrentPreviews)),
		reviews:  memo.NewCache[reviewKey, *Review](maxReviews, memo.NewSlots(maxReviews)),
		branches: memo.NewCache[catalog.Digest, []Branch](1, memo.NewSlots(1)),
	}
}

// Repository returns the site's way to branches, previews and reviews.
func (s *Site) Repository() *Repository { return s.repository }

// splitRef returns the source and the ref of a name such as billing:main. No
// ref holds a colon, so one without is the root's.
func splitRef(name string) (source, ref string) {
	if source, ref, found := strings.Cut(name, ":"); found {
		return source, ref
	}
	return "", name
}

func joinRef(source, ref string) string {
	if source == "" {
		return ref
	}
	return source + ":" + ref
}

// HeadOf returns the name of what is on show of the repository that a ref belongs to.
func HeadOf(name string) string {
	source, _ := splitRef(name)
	return joinRef(source, "HEAD")
}

// loadOptions returns those for loading a commit, without what an edition withholds.
func (r *Repository) loadOptions(today *Edition) load.Options {
	options := r.site.options.Load.WithExclusionsOf(today.Snapshot.Config)
	options.Progress = nil
	return options
}
