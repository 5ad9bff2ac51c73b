package live

import (
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/history"
	"eventbook/catalog/support/memo"
)

const (
	// maxEventHistories is how many events' stories an edition keeps.
	maxEventHistories = 256
	// maxConcurrentEventHistories is how many a site reads at the same time.
	maxConcurrentEventHistories = 4
)

// editionHistory is the history of an edition's repositories.
type editionHistory struct {
	ctx      context.Context
	sources  []sourceHistory
	worktree *memo.Task[history.WorktreeHistories]
	archive  *memo.Task[*history.Archive]
}

func newEditionHistory(ctx context.Context, sources []sourceHistory, joined bool) *editionHistory {
	p := &editionHistory{ctx: ctx, sources: sources, archive: sources[0].archive}
	p.worktree = memo.NewTask(func() (history.WorktreeHistories, error) {
		return collectResults(ctx, sources, func(s sourceHistory) *memo.Task[*history.WorktreeHistory] { return s.worktree })
	})
	if joined {
		p.archive = memo.NewTask(func() (*history.Archive, error) {
			if _, err := collectResults(ctx, sources, func(s sourceHistory) *memo.Task[*history.Archive] { return s.archive }); err != nil {
				return nil, err
			}
			presents, err := p.worktree.Wait(ctx)
			return presents.Archive(), err
		})
	}
	return p
}

// collectResults returns a result of each source. One that fails hides no other, unless all do.
func collectResults[T any](ctx context.Context, sources []sourceHistory, of func(sourceHistory) *memo.Task[T]) (values []T, err error) {
	for _, s := range sources {
		var value T
		if value, err = of(s).Wait(ctx); err == nil {
			values = append(values, value)
		}
	}
	if values == nil {
		return nil, err
	}
	return values, ctx.Err()
}

// sourceHistory returns a source's history, which is zero if it has none. The edition may be nil.
func (e *Edition) sourceHistory(source string) sourceHistory {
	if e != nil && e.history != nil {
		if i := slices.IndexFunc(e.history.sources, func(s sourceHistory) bool { return s.source == source }); i >= 0 {
			return e.history.sources[i]
		}
	}
	return sourceHistory{}
}

// EventHistory is an event's timeline, with the matrix of its versions.
type EventHistory struct {
	*history.Timeline
	// Grid is empty when it takes more than maxLoadsForInlineMatrix old states from git, which
	// an event's page does not wait for. Whole then has it.
	Grid change.VersionMatrix
}

const maxLoadsForInlineMatrix = 2

// WithMatrix returns the story with its matrix, however long that takes.
func (s *EventHistory) WithMatrix(ctx context.Context) (*EventHistory, error) {
	if s.MatrixLoads() <= maxLoadsForInlineMatrix {
		return s, nil
	}
	grid, err := s.Matrix(ctx)
	return &EventHistory{s.Timeline, grid}, err
}

// readHistory starts to read the whole history in the background.
func (e *Edition) readHistory() {
	if e.history != nil && !e.starting {
		e.history.archive.Start()
	}
}

// HasHistory reports whether the edition comes from a git repository with commits.
func (e *Edition) HasHistory() bool { return e.history != nil }

// HistoryRead reports whether Archive answers at once.
func (e *Edition) HistoryRead() bool { return e.history == nil || e.history.archive.Finished() }

// Archive returns the committed history of the whole catalog, or ErrNoHistory.
// Like Present and Story it waits no longer than ctx, while the reading goes on.
func (e *Edition) Archive(ctx context.Context) (*history.Archive, error) {
	if e.history == nil {
		return nil, ErrNoHistory
	}
	return e.history.archive.Wait(ctx)
}

// PartialArchive returns the latest part of an Archive that is still being read, or nil.
// Several repositories are read in turn, so there a part would have gaps.
func (e *Edition) PartialArchive() *history.Archive {
	if e.history == nil || len(e.history.sources) > 1 || !e.history.sources[0].history.Finished() {
		return nil
	}
	if h, err := e.history.sources[0].history.Wait(e.history.ctx); err == nil {
		return h.PartialArchive()
	}
	return nil
}

// WorktreeHistory returns the history up to this very edition, or ErrNoHistory. It
// comes long before the archive, and knows more once that is read.
func (e *Edition) WorktreeHistory(ctx context.Context) (history.WorktreeHistories, error) {
	if e.history == nil {
		return nil, ErrNoHistory
	}
	return e.history.worktree.Wait(ctx)
}

// EventHistory returns that of the event which has an id, or had it last. It works
// without git too, for the versions that lie side by side.
func (e *Edition) EventHistory(ctx context.Context, id string) (*EventHistory, error) {
	if e.history == nil {
		return eventHistoryWithoutGit(ctx, e.Snapshot.Event(id))
	}
	return e.eventHistories.Get(ctx, id, func() (*EventHistory, error) {
		timeline, err := e.timeline(e.history.ctx, id)
		if err != nil {
			return nil, err
		}
		return newEventHistory(e.history.ctx, timeline)
	})
}

// timeline waits only for the repository that an event comes from, unless the event is gone.
func (e *Edition) timeline(ctx context.Context, id string) (*history.Timeline, error) {
	event := e.Snapshot.Event(id)
	if event == nil {
		present, err := e.WorktreeHistory(ctx)
		if err != nil {
			return nil, err
		}
		return present.Timeline(ctx, id)
	}
	for _, file := range append([]string{event.Message.At.File}, event.Service.Files...) {
		if s := e.sourceHistory(catalog.SourceOf(file)); s.committedHistory != nil {
			present, err := s.worktree.Wait(ctx)
			if err != nil {
				return nil, err
			} else if present.Has(id) {
				return present.Timeline(ctx, id)
			}
		}
	}
	return history.TimelineOf(event), nil
}

func eventHistoryWithoutGit(ctx context.Context, event *catalog.Event) (*EventHistory, error) {
	if event == nil {
		return nil, ErrNoHistory
	}
	return newEventHistory(ctx, history.TimelineOf(event))
}

func newEventHistory(ctx context.Context, timeline *history.Timeline) (*EventHistory, error) {
	if timeline.MatrixLoads() > maxLoadsForInlineMatrix {
		return &EventHistory{Timeline: timeline}, nil
	}
	grid, err := timeline.Matrix(ctx)
	return &EventHistory{timeline, grid}, err
}
