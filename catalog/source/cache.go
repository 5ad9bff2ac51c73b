package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"eventbook/catalog"
	"eventbook/catalog/source/git"
)

const (
	// maxConcurrentFetches bounds the remotes that one process talks to at a time.
	maxConcurrentFetches = 16
	// maxUnusedAge is how long a mirror, or a commit kept in one, outlives its last use.
	maxUnusedAge = 30 * 24 * time.Hour
)

// mirrorCache is the folder of mirrors, which several processes may share. Each
// mirror NAME has NAME.json, its record, and NAME.lock, which every writer holds.
type mirrorCache struct {
	// dir is "" when the user has no cache folder and has named none.
	dir         string
	slots       chan struct{}
	cleanupOnce sync.Once
}

func newCache(dir string) *mirrorCache {
	c := &mirrorCache{slots: make(chan struct{}, maxConcurrentFetches)}
	c.dir = CacheFolder(dir, "mirrors")
	return c
}

// CacheFolder returns the absolute path of a subfolder of the cache, which lies in the
// user's cache folder unless dir names another. It is "" if the user has none.
func CacheFolder(dir, subfolder string) string {
	if user, err := os.UserCacheDir(); dir == "" && err == nil {
		dir = filepath.Join(user, "eventbook")
	}
	absolute, err := filepath.Abs(dir)
	if dir == "" || err != nil {
		return ""
	}
	return filepath.Join(absolute, subfolder)
}

// mirror returns a remote's mirror, which need not exist yet.
func (c *mirrorCache) mirror(remote git.Remote) *mirror {
	const maxNameLength = 40
	name := fmt.Sprintf("%.*s-%s", maxNameLength, cmp.Or(catalog.Slug(path.Base(remote.Identity())), "repository"), catalog.DigestOf(remote.String()))
	return &mirror{Mirror: git.Mirror{Remote: remote, Top: filepath.Join(c.dir, name)}, cache: c}
}

// prepare makes the folder, and once clears it of the mirrors that nobody uses any more.
func (c *mirrorCache) prepare() error {
	if c.dir == "" {
		return errors.New("there is no cache folder, since this user has no home: name one with --cache")
	}
	c.cleanupOnce.Do(c.removeUnused)
	return c.explainError(os.MkdirAll(c.dir, 0o700))
}

func (c *mirrorCache) removeUnused() {
	entries, _ := os.ReadDir(c.dir)
	for _, entry := range entries {
		top, isLock := strings.CutSuffix(filepath.Join(c.dir, entry.Name()), ".lock")
		if !isLock || usedLately(top+".lock") || usedLately(top+".json") {
			continue
		}
		lock := flock.New(top + ".lock")
		if locked, _ := lock.TryLock(); locked {
			// What cannot be removed now is tried again at the next start.
			_ = errors.Join(os.RemoveAll(top), os.Remove(top+".json"), removeTempFiles(top), os.Remove(top+".lock"), lock.Unlock())
		}
	}
}

func usedLately(file string) bool {
	info, err := os.Stat(file)
	return err == nil && time.Since(info.ModTime()) < maxUnusedAge
}

// tempMarker follows a mirror's name in those of the files and folders that are to replace it.
const tempMarker = ".draft-"

// removeTempFiles removes what a process that was killed has left beside a mirror.
func removeTempFiles(top string) error {
	entries, err := os.ReadDir(filepath.Dir(top))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), filepath.Base(top)+tempMarker) {
			err = errors.Join(err, os.RemoveAll(filepath.Join(filepath.Dir(top), entry.Name())))
		}
	}
	return err
}

// explainError words a failure that is the cache folder's, and returns any other as it is.
func (c *mirrorCache) explainError(err error) error {
	if errors.Is(err, git.ErrNoSpace) || errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return fmt.Errorf("the cache folder %s is full: make room, or name another with --cache", filepath.Dir(c.dir))
	}
	if onDisk, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("the cache folder %s cannot be written to (%w): name another with --cache", filepath.Dir(c.dir), onDisk.Err)
	}
	return err
}
