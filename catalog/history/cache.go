package history

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"eventbook/catalog"
)

// maxUnusedAge is how long a cached history outlives its last use.
const maxUnusedAge = 30 * 24 * time.Hour

// Cache is a folder that keeps what history has found, so that a restart reads only
// new commits. It only saves work: it may be deleted, damaged, read-only or shared at
// any time. The zero value keeps nothing.
type Cache struct{ Dir string }

// programID covers the running executable. It is "" if that cannot be read.
var programID = sync.OnceValue(func() string {
	name, err := os.Executable()
	if err != nil {
		return ""
	}
	file, err := os.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	checksum := crc32.New(crc32.MakeTable(crc32.Castagnoli))
	size, err := io.Copy(checksum, file)
	if err != nil {
		return ""
	}
	return fmt.Sprint(size, checksum.Sum32())
})

// fileFor returns where a history is kept, or "" if it cannot be. The name leaves out the
// exclusions, so that the next write also removes from the cache what has been withdrawn.
func (c Cache) fileFor(h *History) string {
	// The files of a source without git may have changed, and nothing would tell.
	if c.Dir == "" || len(h.log.withoutGit) > 0 || programID() == "" {
		return ""
	}
	first := h.log.repositories[0]
	if len(first.commits) == 0 {
		return ""
	}
	name := catalog.DigestOf(first.commits[len(first.commits)-1].ID, first.folders[0].checkout.Prefix)
	return filepath.Join(c.Dir, name.String())
}

// Read returns an archive for ReadAll to build on, or nil if the cache has none that is sound.
func (c Cache) Read(h *History) *Archive {
	name := c.fileFor(h)
	file, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer file.Close()
	read, err := decodeCommits(file)
	if err != nil || read.Settings != h.settings() {
		return nil
	}
	if slices.ContainsFunc(read.Lacking, func(file lackingFile) bool { return !h.log.stillLacks(file) }) {
		return nil
	}
	for _, entry := range read.Entries {
		if position, known := h.log.position[entry.Origin.Step]; known {
			entry.Commit = h.log.steps[position].withoutFiles()
		}
	}
	// In a read-only folder the file ages, but nothing can remove it either.
	_ = os.Chtimes(name, time.Now(), time.Now())
	return &Archive{read: read}
}

// Write keeps the archive that a history has read, unless it is the same as an earlier one, which may be nil.
func (c Cache) Write(h *History, archive, earlier *Archive) error {
	name := c.fileFor(h)
	if name == "" || earlier != nil && earlier.read.sameCommitsAs(archive.read) {
		return nil
	}
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return err
	}
	c.removeUnused()
	return replaceFile(name, archive.read.encode)
}

func (r readCommits) sameCommitsAs(other readCommits) bool {
	return r.Settings == other.Settings && slices.Equal(r.Steps, other.Steps)
}

// replaceFile lets other processes see either the old content or the new.
func replaceFile(name string, write func(io.Writer) error) error {
	temporary, err := os.CreateTemp(filepath.Dir(name), "new-")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	if err := errors.Join(write(temporary), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), name)
}

func (c Cache) removeUnused() {
	entries, _ := os.ReadDir(c.Dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > maxUnusedAge {
			// What cannot be removed now is tried again at the next write.
			_ = os.Remove(filepath.Join(c.Dir, entry.Name()))
		}
	}
}
