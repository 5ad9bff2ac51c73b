package live

import (
	"context"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/git"
	"eventbook/catalog/lint"
	"eventbook/catalog/load"
	"eventbook/catalog/tree"
)

const (
	// mostPreviews is how many commits are kept loaded, and previewsAtOnce how many load at a time.
	mostPreviews   = 8
	previewsAtOnce = 2
	// previewEvents bounds their memory, counted in events. The two sides of a
	// review are kept whatever they weigh.
	previewEvents = 10000
	previewsKept  = 2
	// sharedPerOwn events that a preview shares with the work tree weigh as much as one of its own.
	sharedPerOwn = 5
)

type previewKey struct {
	commit  string
	exclude catalog.Digest
}

type preview struct {
	*Edition
	weight int
}

// Commit returns the commit of a branch, a tag, HEAD, or a commit id on one of
// them. For any other name the error is git.ErrUnknownRef.
func (r *Repository) Commit(ctx context.Context, name string) (string, error) {
	if r.checkout == nil {
		return "", ErrNoHistory
	}
	// No ref holds a tilde, so it can stand for a slash where a proxy would decode %2F.
	return r.checkout.Published(ctx, strings.ReplaceAll(name, "~", "/"))
}

// Preview returns the edition of a commit that Commit has given. It shares with
// the work tree's edition all that both have parsed and indexed.
func (r *Repository) Preview(ctx context.Context, commit string) (*Edition, error) {
	current := r.site.Current()
	key := previewKey{commit, catalog.DigestOf(current.Snapshot.Config.Exclude...)}
	found, err := r.previews.get(ctx, key, func() (*preview, error) { return r.loadPreview(commit, current) })
	if err != nil {
		return nil, err
	}
	r.previews.trim(previewsKept, previewEvents, func(p *preview) int { return p.weight })
	return found.Edition, nil
}

func (r *Repository) loadPreview(commit string, current *Edition) (*preview, error) {
	origin := make(chan Origin, 1)
	go func() { origin <- r.originOf(commit) }()
	files, err := tree.Commit(r.ctx, r.checkout, commit)
	if err != nil {
		return nil, err
	}
	loaded, err := load.Load(r.ctx, files, r.options(current), current.loaded)
	if err != nil {
		return nil, err
	}
	e := newEdition(loaded, <-origin)
	e.check.checker = new(lint.Checker)
	e.wantIndex = sync.OnceFunc(func() { go e.buildIndex(r.ctx, r.site.Current()) })
	r.attach(e, current, false)
	return &preview{e, weight(e.Snapshot, current.Snapshot)}, nil
}

// originOf lets a commit's files be edited if it is the tip of a branch.
func (r *Repository) originOf(commit string) Origin {
	refs, _ := r.checkout.Refs(r.ctx)
	i := slices.IndexFunc(refs, func(ref git.Ref) bool { return !ref.Tag && ref.Tip.ID == commit })
	if i < 0 {
		return Origin{Commit: commit}
	}
	branch := strings.TrimPrefix(refs[i].Name, "origin/")
	return Origin{Commit: commit, Branch: branch, EditURL: r.checkout.EditURL(r.ctx, branch)}
}

func weight(snapshot, current *catalog.Snapshot) int {
	own := 0
	for _, event := range snapshot.Events {
		if other := current.Event(event.ID); other == nil || other.Message != event.Message {
			own++
		}
	}
	return own + (len(snapshot.Events)-own)/sharedPerOwn
}
