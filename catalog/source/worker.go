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
	p.files, p.Available = nil, files != nil
	if p.Available {
		p.files = tree.Mounted(p.Name, files, p.hidden)
	}
}

// sourceReader is a way to get at a source. Only its worker's goroutine calls it.
type sourceReader interface {
	// openCached gives a part what can be had at once, and attempt brings it up to date.
	openCached(context.Context, *Part)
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
	// cacheOpened and firstAttemptDone are closed after openCached and after the first attempt.
	cacheOpened, firstAttemptDone chan struct{}
}

func (s *Set) start(part Part, r sourceReader) *sourceWorker {
	ctx, stop := context.WithCancel(s.ctx)
	worker := &sourceWorker{reader: r, started: time.Now(), stop: stop, cacheOpened: make(chan struct{}), firstAttemptDone: make(chan struct{})}
	if r == nil {
		part.LastAttempt = worker.started
		close(worker.cacheOpened)
		close(worker.firstAttemptDone)
	}
	worker.latest.Store(&part)
	if r != nil {
		s.running.Go(func() { s.run(ctx, worker) })
	}
	return worker
}

func (s *Set) run(ctx context.Context, worker *sourceWorker) {
	defer worker.reader.close()
	first := *worker.latest.Load()
	worker.reader.openCached(ctx, &first)
	worker.latest.Store(&first)
	close(worker.cacheOpened)
	s.attempt(ctx, worker)
	close(worker.firstAttemptDone)
	for s.options.Follow {
		worker.reader.wait(ctx)
		if ctx.Err() != nil {
			return
		}
		s.attempt(ctx, worker)
	}
}

func (s *Set) attempt(ctx context.Context, worker *sourceWorker) {
	before := worker.latest.Load()
	next := *before
	err := worker.reader.attempt(ctx, &next)
	if ctx.Err() != nil {
		return
	}
	next.LastAttempt, next.Error = time.Now(), ""
	if err != nil {
		next.Error = err.Error()
	}
	worker.latest.Store(&next)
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
