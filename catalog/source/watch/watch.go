// Package watch says when a folder is worth loading again. File events wake it,
// and tell the folder which files to look at. A timer asks for a whole new scan,
// and so stands in wherever the system reports nothing, as on network mounts.
package watch

import (
	"context"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"eventbook/catalog/format"
	"eventbook/catalog/source/tree"
)

const (
	// debounceDelay is how long events must pause for a save or a checkout to count as over.
	debounceDelay = 15 * time.Millisecond
	// maxDelay is the longest that a stream of events, or git's lock, holds up a reload.
	maxDelay = time.Second
	// The timer fires after minRescanInterval, or after rescanCostFactor times the last reload's duration.
	// While nothing changes, it waits up to maxIdleFactor times as long.
	minRescanInterval = 2 * time.Second
	rescanCostFactor  = 50
	maxIdleFactor     = 15
	// maxFolders bounds the watches, which the system limits too.
	maxFolders = 20000
)

// Watcher follows one folder. It is not safe for concurrent use.
type Watcher struct {
	folder *tree.Folder
	logger *slog.Logger
	// events is nil when the system offers none.
	events *fsnotify.Watcher
	files  tree.Tree
	reads  func(path string) bool
	warned bool
}

// New returns a watcher, which watches nothing until Track is called.
func New(folder *tree.Folder, logger *slog.Logger) *Watcher {
	w := &Watcher{folder: folder, logger: logger}
	events, err := fsnotify.NewBufferedWatcher(1024)
	if err != nil {
		w.warn(err)
		return w
	}
	w.events = events
	if folder.Checkout != nil {
		w.add(folder.Checkout.GitDir)
	}
	return w
}

// Folder returns the folder that is watched.
func (w *Watcher) Folder() *tree.Folder { return w.folder }

// Close ends all watches.
func (w *Watcher) Close() {
	if w.events != nil {
		w.events.Close()
	}
}

// Track watches the folders of a listing that hold possible contracts, or files that a load reads.
func (w *Watcher) Track(files tree.Tree, reads func(path string) bool) {
	w.files, w.reads = files, reads
	if w.events == nil {
		return
	}
	watched := map[string]bool{}
	for _, folder := range w.events.WatchList() {
		watched[folder] = true
	}
	wanted := map[string]bool{}
	want := func(folder string) {
		for ; !wanted[folder] && len(wanted) < maxFolders; folder = path.Dir(folder) {
			wanted[folder] = true
			if onDisk := filepath.Join(w.folder.Dir, filepath.FromSlash(folder)); !watched[onDisk] {
				w.add(onDisk)
			}
		}
	}
	want(".")
	for _, name := range files.Paths() {
		if format.Candidate(name) || reads(name) {
			want(path.Dir(name))
		}
	}
}

func (w *Watcher) add(folder string) {
	if err := w.events.Add(folder); err != nil && !os.IsNotExist(err) {
		w.warn(err)
	}
}

func (w *Watcher) warn(err error) {
	if !w.warned {
		w.warned = true
		w.logger.Warn("cannot watch every folder; changes show after a few seconds", "error", err)
	}
}

// Wait returns when a reload is due, and reports whether the folder must be
// listed again for it. Cost is how long the last reload took, and idle how long ago the last change was.
func (w *Watcher) Wait(ctx context.Context, cost, idle time.Duration) (relist bool) {
	var events <-chan fsnotify.Event
	var faults <-chan error
	if w.events != nil {
		events, faults = w.events.Events, w.events.Errors
	}
	timer := time.NewTimer(w.rescanInterval(cost, idle))
	defer timer.Stop()
	var first time.Time
	touched := map[string]bool{}
	for {
		select {
		case <-ctx.Done():
			return false
		case err := <-faults:
			w.logger.Debug("file events were lost", "error", err)
			return true
		case event := <-events:
			w.folder.Invalidate(w.relativePath(event.Name))
			if !w.isRelevant(event) {
				continue
			}
			touched[event.Name] = true
			if first.IsZero() {
				first = time.Now()
			}
			timer.Reset(min(debounceDelay, maxDelay-time.Since(first)))
		case <-timer.C:
			if first.IsZero() || w.folder.Checkout == nil || !w.folder.Checkout.Busy() || time.Since(first) > maxDelay {
				return first.IsZero() || w.changesListing(touched)
			}
			timer.Reset(debounceDelay)
		}
	}
}

// rescanInterval grows while a folder is idle, unless file events are known to miss its
// changes: when not every folder could be watched, or a link that leads to it may be swapped.
func (w *Watcher) rescanInterval(cost, idle time.Duration) time.Duration {
	shortest := max(minRescanInterval, rescanCostFactor*cost)
	if w.warned || w.folder.ThroughLink() {
		return shortest
	}
	return min(max(idle, shortest), maxIdleFactor*shortest)
}

// relativePath returns an event's path from the folder.
func (w *Watcher) relativePath(onDisk string) string {
	name, _ := filepath.Rel(w.folder.Dir, onDisk)
	return filepath.ToSlash(name)
}

// isRelevant tells events that may change the catalog from those of logs and builds.
func (w *Watcher) isRelevant(event fsnotify.Event) bool {
	name := w.relativePath(event.Name)
	if checkout := w.folder.Checkout; checkout != nil && filepath.Dir(event.Name) == checkout.GitDir {
		// A commit moves a branch, and the only sign of that in this folder is HEAD.lock.
		return slices.Contains([]string{"HEAD", "HEAD.lock", "index"}, path.Base(name))
	}
	if event.Has(fsnotify.Create) {
		if info, err := os.Lstat(event.Name); err == nil && info.IsDir() {
			// A new folder is still empty, and so in no listing.
			w.add(event.Name)
		}
	}
	base := path.Base(name)
	return event.Op&^(fsnotify.Write|fsnotify.Chmod) != 0 || format.Candidate(name) || w.reads(name) || base == ".gitignore" || base == "CODEOWNERS"
}

// changesListing reports whether any touched path has come or gone. An editor's
// temporary file has done both, and leaves the listing as it was.
func (w *Watcher) changesListing(touched map[string]bool) bool {
	for onDisk := range touched {
		name := w.relativePath(onDisk)
		_, err := os.Lstat(onDisk)
		if listed := tree.Has(w.files, name); listed != (err == nil) || len(tree.Below(w.files, name)) > 0 || path.Base(name) == ".gitignore" {
			return true
		}
	}
	return false
}
