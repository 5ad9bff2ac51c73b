package live

import (
	"fmt"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git"
)

// past is the history of one source up to one commit. Editions of the work tree
// share it until that moves, so that saving a file reads nothing again.
type past struct {
	commit string
	// setting covers all else that the history depends on.
	setting catalog.Digest
	history *task[*history.History]
	archive *task[*history.Archive]
}

// sourcePast is a past, carried on to what one edition has not committed.
type sourcePast struct {
	*past
	source  string
	present *task[*history.Present]
}

// archiveOf is a source's last archive, which its next one builds on.
type archiveOf struct {
	*history.Archive
	setting catalog.Digest
}

// attach gives an edition its history, of which nothing is read yet. Current
// is the work tree's edition so far, or nil before the first.
func (r *Repository) attach(e, current *Edition, workTree bool) {
	e.stories = newMemo[string, *Story](maxEventHistories, r.storySlots)
	options := r.options(e)
	if !workTree {
		options = r.options(current)
	}
	setting := catalog.DigestOf(options.Exclude...)
	if options.Among = e.view.Joined(); options.Among != nil {
		// References lead further once a source has come, or a mapping.
		setting = catalog.DigestOf(setting.String(), fmt.Sprint(options.Among.Sources(), options.Among.Refs))
	}
	var sources []sourcePast
	for _, part := range e.view.Parts {
		if commit := e.originOf(part.Name).Commit; commit != "" && part.Available {
			options := history.Confine(&part, options)
			p := current.pastOf(part.Name).past
			if p == nil || !p.serves(commit, setting) {
				p = r.newPast(part.Checkout, &past{commit: commit, setting: setting}, options, e.loaded, workTree)
			}
			sources = append(sources, sourcePast{p, part.Name, r.presentOf(p, part, options, e.loaded)})
		}
	}
	if sources != nil {
		e.past = newEditionPast(r.ctx, sources, options.Among != nil)
	}
}

func (p *past) serves(commit string, setting catalog.Digest) bool {
	return p.commit == commit && p.setting == setting && !p.history.failed() && !p.archive.failed()
}

func (r *Repository) newPast(checkout *git.Checkout, p *past, options load.Options, loaded *load.Result, workTree bool) *past {
	p.history = newTask(func() (*history.History, error) { return history.Open(r.ctx, checkout, p.commit, options, loaded) })
	p.archive = newTask(func() (*history.Archive, error) {
		archive, err := r.readAll(p, options.Source, workTree)
		if err != nil && r.ctx.Err() == nil {
			r.site.options.Logger.Error("cannot read the history", "source", options.Source, "commit", p.commit, "error", err)
		}
		return archive, err
	})
	return p
}

func (r *Repository) presentOf(p *past, part source.Part, options load.Options, loaded *load.Result) *task[*history.Present] {
	return newTask(func() (*history.Present, error) {
		h, err := p.history.wait(r.ctx)
		if err != nil {
			return nil, err
		}
		return h.UntilPart(r.ctx, &part, options, loaded)
	})
}

func (r *Repository) readAll(p *past, source string, workTree bool) (*history.Archive, error) {
	r.archiving.Lock()
	defer r.archiving.Unlock()
	h, err := p.history.wait(r.ctx)
	if err != nil {
		return nil, err
	}
	earlier := r.archives[source]
	if earlier.setting != p.setting {
		earlier.Archive = nil
	}
	archive, err := h.ReadAll(r.ctx, earlier.Archive)
	if err == nil && workTree {
		r.archives[source] = archiveOf{archive, p.setting}
	}
	return archive, err
}
