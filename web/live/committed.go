package live

import (
	"context"
	"fmt"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/support/memo"
)

// commitLog is the log of a view's repositories, which is read on first use. The
// editions of the work tree share it until a commit moves, so saving a file reads nothing again.
type commitLog struct {
	view     *source.View
	log      *memo.Task[*history.Log]
	lastGood *memo.Task[*history.LastGood]
}

// logOf returns the log of a view that has its head filled in, or nil if it has no commits.
// The current edition, which may be nil, may have the same or a similar one.
func (r *Repository) logOf(view *source.View, current *Edition) *commitLog {
	if !history.HasCommits(view) {
		return nil
	}
	var similar *history.Log
	if current != nil && current.history != nil {
		known := current.history.commitLog
		if known.view.SameCommits(view) && !known.log.Failed() {
			return known
		}
		if known.log.Finished() {
			similar, _ = known.log.Wait(r.ctx)
		}
	}
	l := &commitLog{view: view}
	l.log = memo.NewTask(func() (*history.Log, error) { return history.ReadLog(r.ctx, view, similar) })
	l.lastGood = memo.NewTask(func() (*history.LastGood, error) {
		log, err := l.log.Wait(r.ctx)
		if err != nil {
			return nil, err
		}
		return history.NewLastGood(log, r.site.options.Load), nil
	})
	return l
}

// committed returns a file as the latest commit has it, or last had it without
// an error. It returns nil if git cannot tell. The log may be nil.
func (l *commitLog) committed(ctx context.Context, file string, now *load.Result) *load.Result {
	if l == nil {
		return nil
	}
	lastGood, err := l.lastGood.Wait(ctx)
	if err != nil {
		// Reading the history fails in the same way, and logs it.
		return nil
	}
	result, _ := lastGood.Committed(ctx, file, now)
	return result
}

// committedHistory is the history of a log, under one set of filters.
type committedHistory struct {
	*commitLog
	filters string
	opened  *memo.Task[*history.History]
	archive *memo.Task[*history.Archive]
}

// attachHistory gives an edition its history, of which nothing is read yet. The log may be
// nil. Current is the work tree's edition so far, or nil before the first.
func (r *Repository) attachHistory(e *Edition, log *commitLog, current *Edition, workTree bool) {
	if log == nil {
		return
	}
	today := e.Snapshot.Config
	if !workTree {
		today = current.Snapshot.Config
	}
	filters := fmt.Sprintf("%q %q %q", today.Include, today.Exclude, today.PathMappings())
	var committed *committedHistory
	if current != nil && current.history != nil && current.history.isValidFor(log, filters) {
		committed = current.history.committedHistory
	} else {
		committed = &committedHistory{commitLog: log, filters: filters}
		r.prepareHistory(committed, today, e.loaded, workTree)
	}
	e.history = &editionHistory{
		committedHistory: committed, ctx: r.ctx,
		events: memo.NewCache[eventHistoryKey, *EventHistory](maxEventHistories, r.eventHistorySlots),
		worktree: memo.NewTask(func() (*history.WorktreeHistory, error) {
			h, err := committed.opened.Wait(r.ctx)
			if err != nil {
				return nil, err
			}
			return h.WithWorktree(e.Snapshot), nil
		}),
	}
}

func (c *committedHistory) isValidFor(log *commitLog, filters string) bool {
	return c.commitLog == log && c.filters == filters && !c.opened.Failed() && !c.archive.Failed()
}

func (r *Repository) prepareHistory(c *committedHistory, today *catalog.Config, loaded *load.Result, workTree bool) {
	c.opened = memo.NewTask(func() (*history.History, error) {
		log, err := c.log.Wait(r.ctx)
		if err != nil {
			return nil, err
		}
		return history.Open(r.ctx, log, r.site.options.Load, today, loaded)
	})
	c.archive = memo.NewTask(func() (*history.Archive, error) {
		archive, err := r.readAll(c, workTree)
		if err != nil && r.ctx.Err() == nil {
			r.site.options.Logger.Error("cannot read the history", "error", err)
		}
		return archive, err
	})
}

func (r *Repository) readAll(c *committedHistory, workTree bool) (*history.Archive, error) {
	r.archiving.Lock()
	defer r.archiving.Unlock()
	h, err := c.opened.Wait(r.ctx)
	if err != nil {
		return nil, err
	}
	cache, earlier := r.site.options.HistoryCache, r.lastArchive
	if earlier == nil {
		earlier = cache.Read(h)
	}
	// The log and the cache are quickly read. New commits may take long, so search comes first.
	<-r.site.searchable
	archive, err := h.ReadAll(r.ctx, earlier)
	if err != nil || !workTree {
		return archive, err
	}
	r.lastArchive = archive
	if err := cache.Write(h, archive, earlier); err != nil {
		r.cacheWarning.Do(func() { r.site.options.Logger.Warn("cannot keep the history in the cache folder", "error", err) })
	}
	return archive, nil
}
