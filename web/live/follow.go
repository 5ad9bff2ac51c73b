package live

import (
	"context"
	"time"

	"eventbook/catalog/source/tree"
	"eventbook/catalog/source/watch"
	"eventbook/catalog/support/parallel"
)

// follow reloads whenever the root or a source may have changed, until ctx ends.
func (s *Site) follow(ctx context.Context, files tree.Tree) {
	watcher := s.watch(nil, files)
	var failure string
	// The first scan catches what changed before the watches were set.
	for relist := true; ctx.Err() == nil; {
		started := time.Now()
		var err error
		if relist {
			var listed tree.Tree
			if listed, err = s.scan(ctx); err == nil {
				files = listed
			}
		} else if watcher != nil {
			files = tree.TrustCache(files)
		}
		if err == nil {
			err = parallel.CatchPanic(func() error { return s.reload(ctx, files) })
		}
		failure = s.recordOutcome(ctx, err, failure)
		if relist {
			watcher = s.watch(watcher, files)
		}
		relist = s.wait(ctx, watcher, time.Since(started))
	}
	if watcher != nil {
		watcher.Close()
	}
}

// watch returns a watcher of the root's files, or nil for a remote root. It
// keeps the last watcher, which may be nil, unless the root is now another folder.
func (s *Site) watch(last *watch.Watcher, files tree.Tree) *watch.Watcher {
	folder := s.sources.Folder()
	if folder == nil {
		return nil
	}
	watcher := last
	if last == nil || last.Folder() != folder {
		watcher = watch.New(folder, s.options.Logger)
		if last != nil {
			last.Close()
		}
	}
	watcher.Track(files, s.Current().loaded.Reads)
	return watcher
}

// recordOutcome counts a failed reload, and logs it unless the reload before
// failed in the same way. It returns the error's text, or "" after a success.
func (s *Site) recordOutcome(ctx context.Context, err error, lastFailure string) string {
	if err == nil || ctx.Err() != nil {
		return ""
	}
	s.stats.Failures.Add(1)
	if err.Error() != lastFailure {
		s.options.Logger.Error("cannot reload; the last catalog stays", "error", err)
	}
	return err.Error()
}

// wait is Watcher.Wait that a change in a source ends too. The watcher is nil for a remote root.
func (s *Site) wait(ctx context.Context, watcher *watch.Watcher, cost time.Duration) (relist bool) {
	waiting, end := context.WithCancel(ctx)
	changed := make(chan bool, 1)
	go func() {
		defer end()
		select {
		case <-s.sources.Changed():
			changed <- true
		case <-waiting.Done():
			changed <- false
		}
	}()
	if watcher != nil {
		relist = watcher.Wait(waiting, cost, time.Since(time.Unix(0, s.stats.LoadedAt.Load())))
		end()
	}
	// A watcher that is cut short forgets which files it has heard of.
	return <-changed || relist
}
