package tree

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"eventbook/catalog/source/git"
)

// mtimeSettleTime is how long after a write a file's size and time are not trusted,
// since another write within one tick of a coarse clock would leave them the same.
const mtimeSettleTime = 2 * time.Second

// Folder is a folder on disk that can be scanned again and again.
type Folder struct {
	// Dir is the folder's absolute path, without links.
	Dir string
	// Checkout is nil when git does not answer for the folder. NoGit then says why.
	Checkout *git.Checkout
	NoGit    error

	// given is the absolute path that the folder was opened by. It may lead through links.
	given string
	// known maps a path to its cachedFile, so that an unchanged file is not read again.
	known sync.Map
	scans atomic.Int64
}

type cachedFile struct {
	info fs.FileInfo
	id   ID
	// scan is the number of the last one that found the file so.
	scan atomic.Int64
}

// OpenFolder checks that dir is a folder, and finds the checkout that holds it.
func OpenFolder(ctx context.Context, dir string) (*Folder, error) {
	info, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the folder %s does not exist", dir)
	}
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file: name its folder, and add --include %s", dir, filepath.Base(dir))
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return nil, err
	}
	f := &Folder{given: dir}
	if f.Dir, err = filepath.EvalSymlinks(dir); err != nil {
		return nil, err
	}
	f.Checkout, f.NoGit = git.Open(ctx, f.Dir)
	return f, nil
}

// ThroughLink reports whether the path that the folder was opened by leads through a symbolic link.
func (f *Folder) ThroughLink() bool { return f.given != f.Dir }

// Moved reports whether the path that the folder was opened by now leads
// elsewhere, as it does after git-sync has swapped a link.
func (f *Folder) Moved() bool {
	dir, err := filepath.EvalSymlinks(f.given)
	return err != nil || dir != f.Dir
}

// Reopen returns the folder itself while it is still what its path stands for.
// It returns a new one if it has moved, become a checkout, or stopped being one.
func (f *Folder) Reopen(ctx context.Context) (*Folder, error) {
	if f.Checkout != nil && !f.Moved() {
		if _, err := os.Stat(f.Checkout.GitDir); err == nil {
			return f, nil
		}
	}
	next, err := OpenFolder(ctx, f.given)
	if err == nil && next.Dir == f.Dir && next.Checkout == nil && f.Checkout == nil {
		return f, nil
	}
	return next, err
}

// Scan lists the folder as it is now.
func (f *Folder) Scan(ctx context.Context) (Tree, error) {
	l := lister{root: f.Dir, skipped: map[string]skippedFile{}}
	if err := l.repository(ctx, ".", f.Checkout); err != nil {
		return nil, err
	}
	t := &folderTree{Folder: f, paths: withSubmodules(l.paths, l.unavailable), skipped: l.skipped, scan: f.scans.Add(1)}
	t.submodules = l.unavailable
	f.known.Range(func(name, _ any) bool {
		if !Has(t, name.(string)) {
			f.known.Delete(name)
		}
		return true
	})
	return t, nil
}

// Invalidate notes that a file may have changed.
func (f *Folder) Invalidate(name string) { f.known.Delete(name) }

// TrustCache returns a scan of a Folder that does not look again at the files that
// it has seen, unless they are touched. That is for a caller who hears of every change.
func TrustCache(scanned Tree) Tree {
	if t, ok := scanned.(*folderTree); ok {
		trusting := t.clone()
		trusting.trustCache = true
		return trusting
	}
	return scanned
}

type folderTree struct {
	*Folder
	paths      []string
	scan       int64
	trustCache bool
	// realDirectories remembers which folders are reached through no link.
	realDirectories sync.Map
	// skipped holds the files that a sparse checkout leaves out, and readSkipped has them read from git.
	skipped     map[string]skippedFile
	readSkipped bool
	unavailableFiles
}

// clone returns the same listing, without what has been noted while reading it.
func (t *folderTree) clone() *folderTree {
	cloned := &folderTree{Folder: t.Folder, paths: t.paths, scan: t.scan, trustCache: t.trustCache, skipped: t.skipped, readSkipped: t.readSkipped}
	cloned.submodules = t.submodules
	return cloned
}

func (t *folderTree) Paths() []string { return t.paths }

func (t *folderTree) onDisk(name string) string {
	return filepath.Join(t.Dir, filepath.FromSlash(name))
}

// isRealDirectory reports whether a folder is what it seems. Git goes on listing the
// files of a folder that has been replaced by a link.
func (t *folderTree) isRealDirectory(folder string) bool {
	if _, known := t.realDirectories.Load(folder); known || folder == "." {
		return true
	}
	info, err := os.Lstat(t.onDisk(folder))
	if err != nil || !info.IsDir() || !t.isRealDirectory(path.Dir(folder)) {
		return false
	}
	t.realDirectories.Store(folder, true)
	return true
}

func (t *folderTree) lstat(name string) (fs.FileInfo, error) {
	if !t.isRealDirectory(path.Dir(name)) {
		return nil, fs.ErrNotExist
	}
	return os.Lstat(t.onDisk(name))
}

func (t *folderTree) Stat(name string) (Info, error) {
	if t.inSubmodule(name) != nil {
		return Info{Unavailable: true}, nil
	}
	if file, skipped := t.skippedFile(name); skipped {
		info, err := statEntry(file.checkout, name, file.entry)
		return info, t.record(err)
	}
	value, _ := t.known.Load(name)
	before, _ := value.(*cachedFile)
	if t.trustCache && before != nil && before.scan.Load() == t.scan {
		return Info{ID: before.id}, nil
	}
	info, err := t.lstat(name)
	switch {
	case err != nil:
		return Info{}, err
	case info.Mode()&fs.ModeSymlink != 0:
		link, err := os.Readlink(t.onDisk(name))
		return Info{Link: filepath.ToSlash(link)}, err
	case !info.Mode().IsRegular():
		return Info{}, fs.ErrNotExist
	}
	if before != nil && before.info.Size() == info.Size() && before.info.ModTime().Equal(info.ModTime()) && os.SameFile(before.info, info) {
		before.scan.Store(t.scan)
		return Info{ID: before.id}, nil
	}
	return Info{}, nil
}

func (t *folderTree) Read(name string) ([]byte, ID, error) {
	if err := t.inSubmodule(name); err != nil {
		return nil, ID{}, err
	}
	if file, skipped := t.skippedFile(name); skipped {
		content, id, err := readEntry(file.checkout, name, file.entry)
		return content, id, t.record(err)
	}
	info, err := t.lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return nil, ID{}, errors.Join(err, fs.ErrNotExist)
	}
	// Opening within the root holds even if a link has appeared since the check above.
	file, err := os.OpenInRoot(t.Dir, filepath.FromSlash(name))
	if err != nil {
		return nil, ID{}, err
	}
	defer file.Close()
	content, id, err := readLimited(file, info.Size())
	if err == nil {
		content, id, err = throughLFS(t.Checkout, name, content, id)
	}
	if err == nil && time.Since(info.ModTime()).Abs() > mtimeSettleTime {
		t.known.Store(name, &cachedFile{info: info, id: id})
	}
	return content, id, t.record(err)
}
