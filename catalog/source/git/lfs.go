package git

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// maxLFSPointerSize is the limit that Git LFS sets for a pointer.
const maxLFSPointerSize = 1024

var lfsPointer = regexp.MustCompile(`\Aversion https://git-lfs\.github\.com/spec/v1\r?\n(?:.+\n)*?oid sha256:([0-9a-f]{64})\r?\n`)

// LFSObjectID returns the id of the object that a Git LFS pointer stands for, or "" for any other content.
func LFSObjectID(content []byte) string {
	if len(content) > maxLFSPointerSize {
		return ""
	}
	if match := lfsPointer.FindSubmatch(content); match != nil {
		return string(match[1])
	}
	return ""
}

// OpenLFSObject opens an object that Git LFS has already fetched. It never fetches one.
func (c *Checkout) OpenLFSObject(id string) (*os.File, error) {
	folder := c.lfsFolder.Get(func() string {
		// All work trees of a repository share one store.
		out, _ := output(context.Background(), c.Dir, "rev-parse", "--path-format=absolute", "--git-common-dir")
		return strings.TrimSuffix(out, "\n")
	})
	if folder == "" {
		return nil, fs.ErrNotExist
	}
	return os.Open(filepath.Join(folder, "lfs", "objects", id[:2], id[2:4], id))
}
