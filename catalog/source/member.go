package source

import (
	"context"
	"sync/atomic"
	"time"

	"eventbook/catalog/source/git"
	"eventbook/catalog/source/tree"
)

// Part is a source at one moment.
type Part struct {
	State
	// Checkout is nil without git, and EditURL empty for an unknown kind of host.
	Checkout *git.Checkout
	EditURL  string
	// Committed reports that its files are those of Commit, and not a work tree's.
	Committed bool

	placement
	// remote is nil for a folder.
	remote *git.Remote
	// files has paths below the source's mount.
	files tree.Tree
}

// Files returns the part's own files, with paths below its mount. It is nil while the part is unavailable.
func (p *Part) Files() tree.Tree { return p.files }

// Hidden returns the folder within the part that holds the root, and is left out of its files, or "".
func (p *Part) Hidden() string { return p.hidden }

func (p *Part) setFiles(files tree.Tree) {
	if p.files, p.Available = nil, files != nil; p.Available {
		p.files = tree.Mounted(p.Name, files, p.hidden)
	}
}

// sourceReader is a way to get at a source. Only its member's goroutine calls it.
type sourceReader interface {
	// recall gives a part what can be had at once, and attempt brings it up to date.
	recall(context.Context, *Part)
	attempt(context.Context, *Part) error
	// wait returns when the next attempt is due.
	wait(context.Context)
	close()
}

// sourceWorker keeps one source up to date.
type sourceWorker struct {
	// reader is nil for a source that needs no reading, or allows none.
	reader  sourceReader
	latest  atomic.Pointer[Part]
	started time.Time
	stop    context.CancelFunc
	// cacheOpened and firstAttemptDone are closed after the recall and after the first attempt.
	cacheOpened, firstAttemptDone chan struct{}
}

func (s *Set) start(part Part, r sourceReader) *sourceWorker {
	ctx, stop := context.WithCancel(s.ctx)
	m := &sourceWorker{reader: r, started: time.Now(), stop: stop, cacheOpened: make(chan struct{}), firstAttemptDone: make(chan struct{})}
	if r == nil {
		part.LastAttempt = m.started
		close(m.cacheOpened)
		close(m.firstAttemptDone)
	}
	m.latest.Store(&part)
	if r != nil {
		s.running.Go(func() { s.run(ctx, m) })
	}
	return m
}

func (s *Set) run(ctx context.Context, m *sourceWorker) {
	defer m.reader.close()
	first := *m.latest.Load()
	m.reader.recall(ctx, &first)
	m.latest.Store(&first)
	close(m.cacheOpened)
	s.attempt(ctx, m)
	close(m.firstAttemptDone)
	for s.options.Follow {
		if m.reader.wait(ctx); ctx.Err() != nil {
			return
		}
		s.attempt(ctx, m)
	}
}

func (s *Set) attempt(ctx context.Context, m *sourceWorker) {
	before := m.latest.Load()
	next := *before
	err := m.reader.attempt(ctx, &next)
	if ctx.Err() != nil {
		return
	}
	if next.LastAttempt, next.Error = time.Now(), ""; err != nil {
		next.Error = err.Error()
	}
	m.latest.Store(&next)
	switch {
	case err != nil && before.Error != next.Error:
		s.options.Logger.Warn("cannot read a source", "source", next.Name, "location", next.Location, "state", next.Health(), "error", err)
	case err == nil && before.Error != "":
		s.options.Logger.Info("a source is back", "source", next.Name)
	}
	if next.visibleState() != before.visibleState() || next.files != before.files {
		select {
		case s.changed <- struct{}{}:
		default:
		}
	}
}
