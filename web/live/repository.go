package live

import (
	"context"
	"errors"
	"slices"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/change"
	"eventbook/catalog/git"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
)

// ErrNoHistory reports that a catalog lies in no checkout, or in one without a commit.
var ErrNoHistory = errors.New("this catalog is not in a git repository with commits")

// Repository is all that a site asks of git. It is safe for concurrent use.
type Repository struct {
	// ctx is the site's. Work that several requests share must outlive each of them.
	ctx  context.Context
	site *Site
	// checkout is nil without git.
	checkout *git.Checkout

	storySlots chan struct{}
	previews   *memo[previewKey, *preview]
	reviews    *memo[reviewKey, *change.Report]
	branches   *memo[catalog.Digest, []Branch]

	// archiving lets one archive be read at a time, each from the work tree's last.
	archiving sync.Mutex
	archive   *history.Archive
}

func newRepository(ctx context.Context, site *Site) *Repository {
	r := &Repository{
		ctx: ctx, site: site, storySlots: make(chan struct{}, storiesAtOnce),
		previews: newMemo[previewKey, *preview](mostPreviews, make(chan struct{}, previewsAtOnce)),
		reviews:  newMemo[reviewKey, *change.Report](mostReviews, make(chan struct{}, mostReviews)),
		branches: newMemo[catalog.Digest, []Branch](1, make(chan struct{}, 1)),
	}
	if site.folder != nil {
		r.checkout = site.folder.Checkout
	}
	return r
}

// Repository returns the site's way to branches, previews and reviews.
func (s *Site) Repository() *Repository { return s.repository }

// origin says what is checked out.
func (r *Repository) origin(ctx context.Context) Origin {
	if r.checkout == nil {
		return Origin{}
	}
	head := r.checkout.Head(ctx)
	return Origin{Commit: head.Commit, Branch: head.Branch, EditURL: r.checkout.EditURL(ctx, head.Branch)}
}

// options returns those for loading a commit, without what an edition withholds.
func (r *Repository) options(today *Edition) load.Options {
	options := r.site.options.Load.Withholding(today.Snapshot.Config)
	options.Progress = nil
	return options
}

// past is the history up to one commit. Editions of the work tree share it
// until HEAD moves, so that saving a file reads nothing again.
type past struct {
	commit  string
	exclude catalog.Patterns
	history *task[*history.History]
	archive *task[*history.Archive]
}

// attach gives an edition its history, of which nothing is read yet. Current
// is the work tree's edition so far, or nil before the first.
func (r *Repository) attach(e, current *Edition, workTree bool) {
	e.stories = newMemo[string, *Story](mostStories, r.storySlots)
	if e.origin.Commit == "" {
		return
	}
	options := r.options(e)
	if !workTree {
		options = r.options(current)
	}
	var p *past
	if current != nil && current.past != nil && current.past.serves(e.origin.Commit, options) {
		p = current.past.past
	} else {
		p = r.newPast(e.origin.Commit, options, e.loaded, workTree)
	}
	snapshot := e.Snapshot
	e.past = &editionPast{past: p, ctx: r.ctx, present: newTask(func() (*history.Present, error) {
		h, err := p.history.wait(r.ctx)
		if err != nil {
			return nil, err
		}
		return h.Until(snapshot), nil
	})}
}

func (p *past) serves(commit string, options load.Options) bool {
	return p.commit == commit && slices.Equal(p.exclude, options.Exclude) && !p.history.failed() && !p.archive.failed()
}

func (r *Repository) newPast(commit string, options load.Options, loaded *load.Result, workTree bool) *past {
	p := &past{commit: commit, exclude: options.Exclude}
	p.history = newTask(func() (*history.History, error) { return history.Open(r.ctx, r.checkout, commit, options, loaded) })
	p.archive = newTask(func() (*history.Archive, error) {
		archive, err := r.readAll(p, workTree)
		if err != nil && r.ctx.Err() == nil {
			r.site.options.Logger.Error("cannot read the history", "commit", commit, "error", err)
		}
		return archive, err
	})
	return p
}

func (r *Repository) readAll(p *past, workTree bool) (*history.Archive, error) {
	h, err := p.history.wait(r.ctx)
	if err != nil {
		return nil, err
	}
	r.archiving.Lock()
	defer r.archiving.Unlock()
	archive, err := h.ReadAll(r.ctx, r.archive)
	if err == nil && workTree {
		r.archive = archive
	}
	return archive, err
}
