package source

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/format"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/source/watch"
)

// missingFolderRetry is the time between two looks for a folder that is not there.
const missingFolderRetry = 2 * time.Second

// folderReader reads a source that is on disk.
type folderReader struct {
	// dir is absolute, and may lead through links. allow judges where they end.
	dir    string
	allow  func(resolved string) error
	logger *slog.Logger

	// opened is nil while the folder cannot be read.
	opened      *tree.Folder
	watcher     *watch.Watcher
	files       tree.Tree
	fingerprint catalog.Digest
	cost        time.Duration
	// changedAt is when the fingerprint last changed.
	changedAt time.Time
}

func (*folderReader) openCached(context.Context, *Part) {}

func (f *folderReader) attempt(ctx context.Context, p *Part) error {
	started := time.Now()
	files, err := f.scan(ctx)
	if err != nil {
		f.close()
		p.setFiles(nil)
		return err
	}
	if fingerprint := f.fingerprintOf(files); fingerprint != f.fingerprint || !p.Available {
		f.fingerprint, f.files, f.changedAt = fingerprint, files, started
		p.setFiles(files)
	}
	if p.Checkout = f.opened.Checkout; p.Checkout != nil {
		if head := p.Checkout.Head(ctx); head.Commit != p.Commit || head.Branch != p.Branch {
			p.Commit, p.Branch, p.EditURL = head.Commit, head.Branch, p.Checkout.EditURL(ctx, head.Branch)
		}
	}
	p.LastSuccess, f.cost = started, time.Since(started)
	return nil
}

// scan follows the links each time, since a checkout can turn a folder into one.
func (f *folderReader) scan(ctx context.Context) (tree.Tree, error) {
	resolved := realPath(f.dir)
	if err := f.allow(resolved); err != nil {
		return nil, err
	}
	if info, err := os.Stat(resolved); errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir() {
		return nil, errors.New("there is no such folder")
	}
	opened, err := f.open(ctx, resolved)
	if err != nil {
		return nil, err
	}
	if opened != f.opened {
		f.close()
		f.opened = opened
	}
	return f.opened.Scan(ctx)
}

func (f *folderReader) open(ctx context.Context, resolved string) (*tree.Folder, error) {
	if f.opened != nil && f.opened.Dir == resolved {
		return f.opened.Reopen(ctx)
	}
	return tree.OpenFolder(ctx, resolved)
}

// fingerprintOf changes with the listing and with any possible contract, so that the
// watcher's timer alone leads to no reload.
func (f *folderReader) fingerprintOf(files tree.Tree) catalog.Digest {
	facts := []string{f.opened.Dir}
	for _, name := range files.Paths() {
		facts = append(facts, name)
		if format.Candidate(name) {
			facts = append(facts, sizeAndTime(os.Lstat(filepath.Join(f.opened.Dir, name))))
		}
	}
	return catalog.DigestOf(facts...)
}

func (f *folderReader) wait(ctx context.Context) {
	if f.opened == nil {
		select {
		case <-time.After(missingFolderRetry):
		case <-ctx.Done():
		}
		return
	}
	fresh := f.watcher == nil
	if fresh {
		f.watcher = watch.New(f.opened, f.logger)
	}
	f.watcher.Track(f.files, func(string) bool { return false })
	idle := time.Since(f.changedAt)
	if f.dir != f.opened.Dir {
		// No file event reports that a link on the way was swapped.
		idle = 0
	}
	// What changed before the watches were set is caught by one more scan.
	if !fresh {
		f.watcher.Wait(ctx, f.cost, idle)
	}
}

func (f *folderReader) close() {
	if f.watcher != nil {
		f.watcher.Close()
	}
	f.opened, f.watcher = nil, nil
}
