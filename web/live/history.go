package live

import (
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/history"
)

const (
	// maxEventHistories is how many events' stories an edition keeps.
	maxEventHistories = 256
	// storiesAtOnce is how many a site reads at the same time.
	storiesAtOnce = 4
)

// editionPast is the history of an edition's repositories.
type editionPast struct {
	ctx     context.Context
	sources []sourcePast
	present *task[history.Presents]
	archive *task[*history.Archive]
}

func newEditionPast(ctx context.Context, sources []sourcePast, joined bool) *editionPast {
	p := &editionPast{ctx: ctx, sources: sources, archive: sources[0].archive}
	p.present = newTask(func() (history.Presents, error) {
		return gather(ctx, sources, func(s sourcePast) *task[*history.Present] { return s.present })
	})
	if joined {
		p.archive = newTask(func() (*history.Archive, error) {
			if _, err := gather(ctx, sources, func(s sourcePast) *task[*history.Archive] { return s.archive }); err != nil {
				return nil, err
			}
			presents, err := p.present.wait(ctx)
			return presents.Archive(), err
		})
	}
	return p
}

// gather returns a result of each source. One that fails hides no other, unless all do.
func gather[T any](ctx context.Context, sources []sourcePast, of func(sourcePast) *task[T]) (values []T, err error) {
	for _, s := range sources {
		var value T
		if value, err = of(s).wait(ctx); err == nil {
			values = append(values, value)
		}
	}
	if values == nil {
		return nil, err
	}
	return values, ctx.Err()
}

// pastOf returns a source's history, which is zero if it has none. The edition may be nil.
func (e *Edition) pastOf(source string) sourcePast {
	if e != nil && e.past != nil {
		if i := slices.IndexFunc(e.past.sources, func(s sourcePast) bool { return s.source == source }); i >= 0 {
			return e.past.sources[i]
		}
	}
	return sourcePast{}
}

// Story is an event's timeline, with the matrix of its versions.
type Story struct {
	*history.Timeline
	// Grid is empty when it takes more than quickLoads old states from git, which
	// an event's page does not wait for. Whole then has it.
	Grid change.Grid
}

const quickLoads = 2

// Whole returns the story with its matrix, however long that takes.
func (s *Story) Whole(ctx context.Context) (*Story, error) {
	if s.MatrixLoads() <= quickLoads {
		return s, nil
	}
	grid, err := s.Matrix(ctx)
	return &Story{s.Timeline, grid}, err
}

// readHistory starts to read the whole history in the background.
func (e *Edition) readHistory() {
	if e.past != nil && !e.starting {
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

// Recent returns the latest part of an Archive that is still being read, or nil.
// Several repositories are read in turn, so there a part would have gaps.
func (e *Edition) Recent() *history.Archive {
	if e.past == nil || len(e.past.sources) > 1 || !e.past.sources[0].history.finished() {
		return nil
	}
	if h, err := e.past.sources[0].history.wait(e.past.ctx); err == nil {
		return h.Recent()
	}
	return nil
}

// Present returns the history up to this very edition, or ErrNoHistory. It
// comes long before the archive, and knows more once that is read.
func (e *Edition) Present(ctx context.Context) (history.Presents, error) {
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
		timeline, err := e.timeline(e.past.ctx, id)
		if err != nil {
			return nil, err
		}
		return storyOf(e.past.ctx, timeline)
	})
}

// timeline waits only for the repository that an event comes from, unless the event is gone.
func (e *Edition) timeline(ctx context.Context, id string) (*history.Timeline, error) {
	event := e.Snapshot.Event(id)
	if event == nil {
		present, err := e.Present(ctx)
		if err != nil {
			return nil, err
		}
		return present.Timeline(ctx, id)
	}
	for _, file := range append([]string{event.Message.At.File}, event.Service.Files...) {
		if s := e.pastOf(catalog.SourceOf(file)); s.past != nil {
			present, err := s.present.wait(ctx)
			if err != nil {
				return nil, err
			} else if present.Has(id) {
				return present.Timeline(ctx, id)
			}
		}
	}
	return history.Of(event), nil
}

func storyWithoutGit(ctx context.Context, event *catalog.Event) (*Story, error) {
	if event == nil {
		return nil, ErrNoHistory
	}
	return storyOf(ctx, history.Of(event))
}

func storyOf(ctx context.Context, timeline *history.Timeline) (*Story, error) {
	if timeline.MatrixLoads() > quickLoads {
		return &Story{Timeline: timeline}, nil
	}
	grid, err := timeline.Matrix(ctx)
	return &Story{timeline, grid}, err
}
