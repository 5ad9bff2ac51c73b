package live

import (
	"context"
	"time"

	"eventbook/catalog/parallel"
	"eventbook/catalog/tree"
	"eventbook/catalog/watch"
)

// follow reloads whenever the folder may have changed, until ctx ends.
func (s *Site) follow(ctx context.Context, files tree.Tree) {
	watcher := watch.New(s.folder, s.options.Logger)
	defer watcher.Close()
	var failure string
	// What changed before the watches were set is caught by one more scan.
	watcher.Track(files, s.Current().loaded.Reads)
	for relist := true; ctx.Err() == nil; {
		started := time.Now()
		var err error
		if relist {
			var listed tree.Tree
			if listed, err = s.folder.Scan(ctx); err == nil {
				files = listed
			}
		}
		if err == nil {
			err = parallel.Guard(func() error { return s.reload(ctx, files) })
		}
		if err != nil {
			s.stats.Failures.Add(1)
		}
		if err != nil && ctx.Err() == nil && err.Error() != failure {
			failure = err.Error()
			s.options.Logger.Error("cannot reload; the last catalog stays", "error", err)
		}
		if relist {
			watcher.Track(files, s.Current().loaded.Reads)
		}
		relist = watcher.Wait(ctx, time.Since(started))
	}
}
