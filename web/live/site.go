// Package live keeps a catalog loaded while its files change, and publishes
// each state of it as an Edition.
package live

import (
	"cmp"
	"context"
	"io/fs"
	"log/slog"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/tree"
)

// Options say what a Site shows: the folder Dir, the repository Remote, or else FS, which never changes.
type Options struct {
	Dir     string
	FS      fs.FS
	Remote  catalog.Source
	Load    load.Options
	Sources source.Options
	// HistoryCache keeps the history between restarts.
	HistoryCache history.Cache
	// Logger may be nil.
	Logger *slog.Logger
}

// Site is a catalog that follows its files.
type Site struct {
	options Options
	// sources is nil for an FS.
	sources    *source.Set
	repository *Repository
	progress   load.Progress
	checker    lint.Checker
	published  atomic.Pointer[publication]
	// searchable is closed once the first search index is built.
	searchable chan struct{}
	stopped    chan struct{}
	stats      Stats
	err        error
}

type publication struct {
	edition *Edition
	// replaced is closed when the next edition is published.
	replaced chan struct{}
}

// Start begins to load, and returns at once. The site follows its files until ctx ends.
func Start(ctx context.Context, options Options) (*Site, error) {
	options.Logger = cmp.Or(options.Logger, slog.New(slog.DiscardHandler))
	s := &Site{options: options, searchable: make(chan struct{}), stopped: make(chan struct{})}
	s.options.Load.Progress = &s.progress
	// The other cores stay free for pages and reloads.
	s.checker.Workers = max(1, runtime.GOMAXPROCS(0)/2)
	s.published.Store(&publication{replaced: make(chan struct{})})
	if err := s.openSources(ctx); err != nil {
		return nil, err
	}
	s.repository = newRepository(ctx, s)
	go func() {
		defer close(s.stopped)
		if s.sources != nil {
			defer s.sources.Close()
		}
		s.err = s.run(ctx)
	}()
	return s, nil
}

// Current returns the latest edition, or nil until the first load ends.
func (s *Site) Current() *Edition { return s.published.Load().edition }

// Changed returns a channel that is closed at the next publication. Call it
// before Current, so as not to miss one.
func (s *Site) Changed() <-chan struct{} { return s.published.Load().replaced }

// Progress returns how many files the load has looked at, and of how many.
func (s *Site) Progress() (done, total int) {
	return int(s.progress.Done.Load()), int(s.progress.Total.Load())
}

// First waits for an edition, and fails if the first load does.
func (s *Site) First(ctx context.Context) (*Edition, error) {
	if now := s.published.Load(); now.edition == nil {
		select {
		case <-now.replaced:
		case <-s.stopped:
		case <-ctx.Done():
		}
	}
	if edition := s.Current(); edition != nil {
		return edition, nil
	}
	return nil, s.Wait()
}

// Wait returns once the site has stopped, with the reason.
func (s *Site) Wait() error {
	<-s.stopped
	return s.err
}

func (s *Site) publish(edition *Edition) {
	close(s.published.Swap(&publication{edition: edition, replaced: make(chan struct{})}).replaced)
}

func (s *Site) run(ctx context.Context) error {
	started := time.Now()
	files, err := s.scan(ctx)
	if err != nil {
		return err
	}
	edition, err := s.load(ctx, files, nil)
	if err != nil {
		return err
	}
	s.stats.recordLoad(started)
	// Pages do not wait for the first index; later, both change together.
	s.publish(edition)
	edition.readHistory()
	if _, err := edition.Index(ctx); err != nil && ctx.Err() == nil {
		s.options.Logger.Error("cannot build the search index", "error", err)
	}
	close(s.searchable)
	go s.checkInBackground(ctx)
	if s.sources != nil {
		s.follow(ctx, files)
	}
	<-ctx.Done()
	return ctx.Err()
}

func (s *Site) scan(ctx context.Context) (tree.Tree, error) {
	if s.sources == nil {
		return tree.FS(s.options.FS)
	}
	return s.sources.Scan(ctx)
}

// load reads a tree, and meanwhile asks git where it comes from. Current is nil for the first load.
func (s *Site) load(ctx context.Context, files tree.Tree, current *Edition) (*Edition, error) {
	view := s.view(ctx, files)
	head := sync.OnceValues(func() (*source.View, *commitLog) {
		withHead := view.WithHead(ctx)
		return withHead, s.repository.logOf(withHead, current)
	})
	go head()
	var previous *load.Result
	if current != nil {
		previous = current.loaded
	}
	options := s.options.Load
	options.IsShallow = view.ShallowParts(ctx)
	loaded, err := load.Repaired(ctx, view.Tree(), options, previous, func(file string, now *load.Result) (*load.Result, error) {
		_, log := head()
		return lastGood(ctx, file, now, log, current), nil
	})
	if err != nil {
		return nil, err
	}
	withHead, log := head()
	edition := newEdition(loaded, withHead)
	edition.starting = view.Pending() && (current == nil || current.starting)
	edition.prepareIndex(ctx, s.Current)
	edition.reports.checker, edition.reports.after = &s.checker, edition.index.Done()
	s.repository.attachHistory(edition, log, current, true)
	return edition, nil
}

// lastGood returns the load to take a broken file's last good state from, or nil. That is the
// current edition's, which may have a state that was saved and never committed, unless
// there have been commits since. The log and the edition may be nil.
func lastGood(ctx context.Context, file string, now *load.Result, log *commitLog, current *Edition) *load.Result {
	if current == nil || !current.loaded.Parsed(file) {
		return log.committed(ctx, file, now)
	}
	if current.history != nil && current.history.commitLog == log {
		return current.loaded
	}
	return cmp.Or(log.committed(ctx, file, now), current.loaded)
}

// reload publishes a new edition if the tree gives a different one.
func (s *Site) reload(ctx context.Context, files tree.Tree) error {
	started, current := time.Now(), s.Current()
	next, err := s.load(ctx, files, current)
	if err != nil || next.showsSameAs(current) {
		return err
	}
	// Whoever swaps a link deletes the old folder next, so half of it may have been read.
	if folder := s.sources.Folder(); folder != nil && folder.Moved() {
		return nil
	}
	if _, err := next.Index(ctx); err != nil {
		return err
	}
	s.stats.recordLoad(started)
	s.stats.Reloads.Add(1)
	s.publish(next)
	next.readHistory()
	s.options.Logger.Info("reloaded", "events", len(next.Snapshot.Events), "took", time.Since(started).Round(time.Millisecond))
	return nil
}
