package live

import (
	"context"
	"errors"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/history"
	"eventbook/catalog/support/memo"
)

const (
	// maxEventHistories is how many events' histories an edition keeps.
	maxEventHistories = 256
	// maxConcurrentEventHistories is how many a site reads at the same time.
	maxConcurrentEventHistories = 4
	// partialArchivePoll is how often a request that waits for history looks at what has been read.
	partialArchivePoll = 50 * time.Millisecond
)

// editionHistory is the committed history plus what one edition has not committed.
type editionHistory struct {
	*committedHistory
	// ctx is the site's.
	ctx      context.Context
	worktree *memo.Task[*history.WorktreeHistory]
	// events holds the histories of the events that have been looked at.
	events *memo.Cache[eventHistoryKey, *EventHistory]
}

// eventHistoryKey tells a history that was read for one event from one that is taken from
// the archive. Only the archive knows of an earlier event with the same id.
type eventHistoryKey struct {
	id          string
	fromArchive bool
}

// EventHistory is an event's timeline, with the matrix of its versions.
type EventHistory struct {
	*history.Timeline
	// Grid is empty when it takes more than maxLoadsForInlineMatrix old states from git, which
	// an event's page does not wait for. WithMatrix then has it.
	Grid change.VersionMatrix
}

const maxLoadsForInlineMatrix = 2

// WithMatrix returns the history with its matrix, however long that takes.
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
// Like WorktreeHistory and EventHistory it waits no longer than ctx, while the reading goes on.
func (e *Edition) Archive(ctx context.Context) (*history.Archive, error) {
	if e.history == nil {
		return nil, ErrNoHistory
	}
	return e.history.archive.Wait(ctx)
}

// EnoughOfArchive is Archive, except that it returns the latest part of one that is still being read as soon as that is enough.
func (e *Edition) EnoughOfArchive(ctx context.Context, isEnough func(*history.Archive) bool) (*history.Archive, error) {
	var judged *history.Archive
	for {
		if part := e.PartialArchive(); part != nil && part != judged && part.Unread > 0 {
			if judged = part; isEnough(part) {
				return part, nil
			}
		}
		briefly, cancel := context.WithTimeout(ctx, partialArchivePoll)
		archive, err := e.Archive(briefly)
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) || ctx.Err() != nil {
			return archive, err
		}
	}
}

// PartialArchive returns the latest part of an Archive that is still being read, or nil.
func (e *Edition) PartialArchive() *history.Archive {
	if e.history == nil || !e.history.opened.Finished() {
		return nil
	}
	if h, err := e.history.opened.Wait(e.history.ctx); err == nil {
		return h.PartialArchive()
	}
	return nil
}

// WorktreeHistory returns the history up to this very edition, or ErrNoHistory. It
// comes long before the archive, and knows more once that is read.
func (e *Edition) WorktreeHistory(ctx context.Context) (*history.WorktreeHistory, error) {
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
	return e.history.events.Get(ctx, eventHistoryKey{id, e.HistoryRead()}, func() (*EventHistory, error) {
		ctx := e.history.ctx
		worktree, err := e.WorktreeHistory(ctx)
		if err != nil {
			return nil, err
		}
		timeline, err := worktree.Timeline(ctx, id)
		if err != nil {
			return nil, err
		}
		return newEventHistory(ctx, timeline)
	})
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
