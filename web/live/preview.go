package live

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git"
)

const (
	// maxPreviews is how many commits are kept loaded, and maxConcurrentPreviews how many load at a time.
	maxPreviews           = 8
	maxConcurrentPreviews = 2
	// maxPreviewEvents bounds their memory, counted in events. The three sides of a
	// review are kept whatever they weigh.
	maxPreviewEvents = 10000
	minPreviewsKept  = 3
	// sharedEventsPerOwn events that a preview shares with the work tree weigh as much as one of its own.
	sharedEventsPerOwn = 5
)

type previewKey struct {
	commit  string
	exclude catalog.Digest
	// rest stands for the other sources, if there are any.
	rest catalog.Digest
}

type preview struct {
	*Edition
	weight int
}

// NamedCommit is a commit with the name that led to it. A source's name and a colon stand before both.
type NamedCommit struct {
	// Name is spelled as git does, so each tilde in it is a step back.
	Name   string
	Commit string
}

// Resolve finds the commit of a branch, a tag, HEAD, or a commit id on one of them, or
// of an ancestor such as main~2. For any other name the error is git.ErrUnknownRef.
func (r *Repository) Resolve(ctx context.Context, name string) (NamedCommit, error) {
	current := r.site.Current()
	source, ref := splitRef(name)
	part := current.view.Part(source)
	switch {
	case part == nil || source != "" && (part.Checkout == nil || !part.Available):
		return NamedCommit{}, git.ErrUnknownRef
	case part.Checkout == nil:
		return NamedCommit{}, ErrNoHistory
	}
	commit, err := commitOf(ctx, part, ref)
	// A tilde may be a slash or a step back, so the longest name that is a ref wins.
	base := ref
	for range maxAncestrySteps {
		step := lastAncestryStep.FindString(base)
		if !errors.Is(err, git.ErrUnknownRef) || step == "" {
			break
		}
		base = strings.TrimSuffix(base, step)
		if commit, err = commitOf(ctx, part, base); err == nil {
			// Every ancestor of a published commit is published too.
			commit, err = part.Checkout.Revision(ctx, commit+ref[len(base):])
			break
		}
	}
	return NamedCommit{joinRef(source, withSlashes(base)+ref[len(base):]), joinRef(source, commit)}, err
}

func commitOf(ctx context.Context, part *source.Part, ref string) (string, error) {
	if ref == "HEAD" && part.Committed {
		return part.Commit, nil
	}
	return part.Checkout.PublishedCommit(ctx, withSlashes(ref))
}

// withSlashes spells a ref as git does. No ref holds a tilde, so it can stand for a slash where a proxy would decode %2F.
func withSlashes(ref string) string { return strings.ReplaceAll(ref, "~", "/") }

// maxAncestrySteps is the most steps such as ~2 or ^ that a name may end in.
const maxAncestrySteps = 8

var lastAncestryStep = regexp.MustCompile(`[~^][0-9]*$`)

// Preview returns the edition of a commit that Resolve has given. It shares with
// the work tree's edition all that both have parsed and indexed.
func (r *Repository) Preview(ctx context.Context, commit string) (*Edition, error) {
	current := r.site.Current()
	key := previewKey{commit: commit, exclude: catalog.DigestOf(current.Snapshot.Config.Exclude...)}
	if len(current.view.Parts) > 1 {
		key.rest = current.Snapshot.Digest
	}
	found, err := r.previews.Get(ctx, key, func() (*preview, error) { return r.loadPreview(commit, current) })
	if err != nil {
		return nil, err
	}
	r.previews.Trim(minPreviewsKept, maxPreviewEvents, func(p *preview) int { return p.weight })
	return found.Edition, nil
}

func (r *Repository) loadPreview(commit string, current *Edition) (*preview, error) {
	source, commit := splitRef(commit)
	if part := current.view.Part(source); part == nil || part.Checkout == nil {
		return nil, git.ErrUnknownRef
	}
	view, err := current.view.At(r.ctx, source, commit)
	if err != nil {
		return nil, err
	}
	log := r.logOf(view, current)
	loaded, err := load.Repaired(r.ctx, view.Tree(), r.loadOptions(current), current.loaded, func(file string, now *load.Result) (*load.Result, error) {
		return log.committed(r.ctx, file, now), nil
	})
	if err != nil {
		return nil, err
	}
	e := newEdition(loaded, view)
	e.reports.checker = new(lint.Checker)
	e.prepareIndex(r.ctx, r.site.Current)
	r.attachHistory(e, log, current, false)
	return &preview{e, previewWeight(e.Snapshot, current.Snapshot)}, nil
}

func previewWeight(snapshot, current *catalog.Snapshot) int {
	own := 0
	for _, event := range snapshot.Events {
		if other := current.Event(event.ID); other == nil || other.Message != event.Message {
			own++
		}
	}
	return own + (len(snapshot.Events)-own)/sharedEventsPerOwn
}
