package live

import (
	"fmt"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git"
	"eventbook/catalog/support/memo"
)

// committedHistory is the history of one source up to one commit. Editions of the work tree
// share it until that moves, so that saving a file reads nothing again.
type committedHistory struct {
	commit string
	// setting covers all else that the history depends on.
	setting catalog.Digest
	history *memo.Task[*history.History]
	archive *memo.Task[*history.Archive]
}

// sourceHistory is a past, carried on to what one edition has not committed.
type sourceHistory struct {
	*committedHistory
	source   string
	worktree *memo.Task[*history.WorktreeHistory]
}

// lastArchive is a source's last archive, which its next one builds on.
type lastArchive struct {
	*history.Archive
	setting catalog.Digest
}

// attachHistory gives an edition its history, of which nothing is read yet. Current
// is the work tree's edition so far, or nil before the first.
func (r *Repository) attachHistory(e, current *Edition, workTree bool) {
	e.eventHistories = memo.NewCache[string, *EventHistory](maxEventHistories, r.eventHistorySlots)
	options := r.loadOptions(e)
	if !workTree {
		options = r.loadOptions(current)
	}
	setting := catalog.DigestOf(options.Exclude...)
	if options.Sources = e.view.Joined(); options.Sources != nil {
		// References lead further once a source has come, or a mapping.
		setting = catalog.DigestOf(setting.String(), fmt.Sprint(options.Sources.Sources(), options.Sources.Refs))
	}
	var sources []sourceHistory
	for _, part := range e.view.Parts {
		if commit := e.originOf(part.Name).Commit; commit != "" && part.Available {
			options := history.PartOptions(&part, options)
			p := current.sourceHistory(part.Name).committedHistory
			if p == nil || !p.isValidFor(commit, setting) || current.view.Part(part.Name).Checkout != part.Checkout {
				p = r.newCommittedHistory(part.Checkout, &committedHistory{commit: commit, setting: setting}, options, e.loaded, workTree)
			}
			sources = append(sources, sourceHistory{p, part.Name, r.newWorktreeHistory(p, part, options, e.loaded)})
		}
	}
	if sources != nil {
		e.history = newEditionHistory(r.ctx, sources, options.Sources != nil)
	}
}

func (p *committedHistory) isValidFor(commit string, setting catalog.Digest) bool {
	return p.commit == commit && p.setting == setting && !p.history.Failed() && !p.archive.Failed()
}

func (r *Repository) newCommittedHistory(checkout *git.Checkout, p *committedHistory, options load.Options, loaded *load.Result, workTree bool) *committedHistory {
	p.history = memo.NewTask(func() (*history.History, error) { return history.Open(r.ctx, checkout, p.commit, options, loaded) })
	p.archive = memo.NewTask(func() (*history.Archive, error) {
		archive, err := r.readAll(p, options.Source, workTree)
		if err != nil && r.ctx.Err() == nil {
			r.site.options.Logger.Error("cannot read the history", "source", options.Source, "commit", p.commit, "error", err)
		}
		return archive, err
	})
	return p
}

func (r *Repository) newWorktreeHistory(p *committedHistory, part source.Part, options load.Options, loaded *load.Result) *memo.Task[*history.WorktreeHistory] {
	return memo.NewTask(func() (*history.WorktreeHistory, error) {
		h, err := p.history.Wait(r.ctx)
		if err != nil {
			return nil, err
		}
		return h.WithWorktreeOf(r.ctx, &part, options, loaded)
	})
}

func (r *Repository) readAll(p *committedHistory, source string, workTree bool) (*history.Archive, error) {
	r.archiving.Lock()
	defer r.archiving.Unlock()
	h, err := p.history.Wait(r.ctx)
	if err != nil {
		return nil, err
	}
	earlier := r.archives[source]
	if earlier.setting != p.setting {
		earlier.Archive = nil
	}
	archive, err := h.ReadAll(r.ctx, earlier.Archive)
	if err == nil && workTree {
		r.archives[source] = lastArchive{archive, p.setting}
	}
	return archive, err
}
