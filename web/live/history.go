package live

import (
	"context"

	"eventbook/catalog"
	"eventbook/catalog/change"
	"eventbook/catalog/history"
)

const (
	// mostStories is how many events' stories an edition keeps.
	mostStories = 256
	// storiesAtOnce is how many a site reads at the same time.
	storiesAtOnce = 4
)

// editionPast is a past, carried on to what one edition has not committed.
type editionPast struct {
	*past
	ctx     context.Context
	present *task[*history.Present]
}

// Story is an event's timeline, with the matrix of its versions.
type Story struct {
	*history.Timeline
	Grid change.Grid
}

// readHistory starts to read the whole history in the background.
func (e *Edition) readHistory() {
	if e.past != nil {
		e.past.archive.start()
	}
}

// HasHistory reports whether the edition comes from a git repository with commits.
func (e *Edition) HasHistory() bool { return e.past != nil }

// HistoryRead reports whether Archive answers at once.
func (e *Edition) HistoryRead() bool { return e.past == nil || e.past.archive.finished() }

// Archive returns the committed history of the whole catalog, or ErrNoHistory.
// Like Present and Story it waits no longer than ctx, while the reading goes on.
func (e *Edition) Archive(ctx context.Context) (*history.Archive, error) {
	if e.past == nil {
		return nil, ErrNoHistory
	}
	return e.past.archive.wait(ctx)
}

// Present returns the history up to this very edition, or ErrNoHistory. It
// comes long before the archive, and knows more once that is read.
func (e *Edition) Present(ctx context.Context) (*history.Present, error) {
	if e.past == nil {
		return nil, ErrNoHistory
	}
	return e.past.present.wait(ctx)
}

// Story returns that of the event which has an id, or had it last. It works
// without git too, for the versions that lie side by side.
func (e *Edition) Story(ctx context.Context, id string) (*Story, error) {
	if e.past == nil {
		return storyWithoutGit(ctx, e.Snapshot.Event(id))
	}
	return e.stories.get(ctx, id, func() (*Story, error) {
		present, err := e.Present(e.past.ctx)
		if err != nil {
			return nil, err
		}
		timeline, err := present.Timeline(e.past.ctx, id)
		if err != nil {
			return nil, err
		}
		return storyOf(e.past.ctx, timeline)
	})
}

func storyWithoutGit(ctx context.Context, event *catalog.Event) (*Story, error) {
	if event == nil {
		return nil, ErrNoHistory
	}
	return storyOf(ctx, history.Of(event))
}

func storyOf(ctx context.Context, timeline *history.Timeline) (*Story, error) {
	grid, err := timeline.Matrix(ctx)
	return &Story{timeline, grid}, err
}
