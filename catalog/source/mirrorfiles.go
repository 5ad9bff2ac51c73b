package source

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"eventbook/catalog"
)

// fingerprint covers the name, size and time of each of the mirror's files. Unlike a
// check of its content, it is cheap enough for every poll.
func (m *mirror) fingerprint() string {
	var files []string
	m.walk(func(name string, entry fs.DirEntry) {
		files = append(files, name)
		if !entry.IsDir() {
			files = append(files, sizeAndTime(entry.Info()))
		}
	})
	return catalog.DigestOf(files...).String()
}

func sizeAndTime(info fs.FileInfo, err error) string {
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
}

// removeStaleLocks removes the locks and half-written packs of a git that was killed.
func (m *mirror) removeStaleLocks() {
	objects := filepath.Join(m.GitDir(), "objects")
	m.walk(func(name string, entry fs.DirEntry) {
		base := strings.TrimPrefix(entry.Name(), ".")
		if strings.HasSuffix(base, ".lock") || strings.HasPrefix(name, objects) && (strings.HasPrefix(base, "tmp") || strings.HasSuffix(base, ".keep")) {
			// One that stays makes the next fetch fail, and then the mirror is made anew.
			_ = os.RemoveAll(name)
		}
	})
}

func (m *mirror) walk(visit func(name string, entry fs.DirEntry)) {
	// What cannot be read is left out, and so changes the fingerprint.
	_ = filepath.WalkDir(m.GitDir(), func(name string, entry fs.DirEntry, err error) error {
		if err == nil {
			visit(name, entry)
		}
		return nil
	})
}

func (m *mirror) countPacks() (n int) {
	m.walk(func(name string, _ fs.DirEntry) {
		if filepath.Ext(name) == ".pack" {
			n++
		}
	})
	return n
}
