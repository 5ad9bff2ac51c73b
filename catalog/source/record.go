package source

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/git"
)

// record is what is known of a mirror. Losing it costs a check and a fetch.
type record struct {
	// Stamp is that of the mirror when it was last known to be sound.
	Stamp string
	// Offer is what the remote had at the last fetch, which began at Fetched.
	Offer            git.Offer
	Created, Fetched time.Time
	// Tried is when the remote was last asked, and Fault why that failed.
	Tried time.Time
	Fault string
	// Kept holds the last good commit of each ref and folder that is in use.
	Kept map[string]kept
}

type kept struct {
	Commit, Branch string
	// Confirmed is when it was last the latest, as of the fetch at Fetched.
	Confirmed, Fetched time.Time
	// Used is when it was last asked for.
	Used time.Time
}

func (m *mirror) read() (r record) {
	content, _ := os.ReadFile(m.Top + ".json")
	if json.Unmarshal(content, &r) != nil || r.Kept == nil {
		return record{Kept: map[string]kept{}}
	}
	return r
}

func (m *mirror) write(r record) error {
	content, err := json.Marshal(r)
	draft := m.Top + draftMark + "record"
	if err == nil {
		err = os.WriteFile(draft, content, 0o600)
	}
	if err != nil {
		return err
	}
	return os.Rename(draft, m.Top+".json")
}

// stamp covers the name, size and time of each of the mirror's files. Unlike a
// check of its content, it is cheap enough for every poll.
func (m *mirror) stamp() string {
	var files []string
	m.walk(func(name string, entry fs.DirEntry) {
		if files = append(files, name); !entry.IsDir() {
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

// tidy removes the locks and half-written packs of a git that was killed.
func (m *mirror) tidy() {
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
	// What cannot be read is left out, and so changes the stamp.
	_ = filepath.WalkDir(m.GitDir(), func(name string, entry fs.DirEntry, err error) error {
		if err == nil {
			visit(name, entry)
		}
		return nil
	})
}

func (m *mirror) packs() (n int) {
	m.walk(func(name string, _ fs.DirEntry) {
		if filepath.Ext(name) == ".pack" {
			n++
		}
	})
	return n
}
