package tree

import (
	"context"
	"encoding/hex"
	"io/fs"
	"maps"
	"slices"

	"eventbook/catalog/document"
	"eventbook/catalog/source/git"
)

// Committed is a Tree whose files are blobs of a repository.
type Committed struct {
	Checkout *git.Checkout
	// Commit is where files outside the checkout's folder are read from.
	Commit string
	// Names is the sorted listing. It may hold files that Entry does not have.
	Names []string
	// Entry returns a file. Its Blob is empty when there is none.
	Entry func(path string) git.Entry
}

// Commit returns the checkout's folder as it is in a commit, given by id.
func Commit(ctx context.Context, checkout *git.Checkout, commit string) (*Committed, error) {
	entries, err := checkout.Entries(ctx, commit)
	if err != nil {
		return nil, err
	}
	return newCommitted(checkout, commit, entries), nil
}

func newCommitted(checkout *git.Checkout, commit string, entries []git.Entry) *Committed {
	byPath := make(map[string]git.Entry, len(entries))
	for _, entry := range entries {
		byPath[entry.Path] = entry
	}
	return &Committed{
		Checkout: checkout, Commit: commit, Names: slices.Sorted(maps.Keys(byPath)),
		Entry: func(path string) git.Entry { return byPath[path] },
	}
}

// Paths implements Tree.
func (t *Committed) Paths() []string { return t.Names }

// Stat implements Tree.
func (t *Committed) Stat(path string) (Info, error) {
	entry := t.Entry(path)
	if entry.Blob == "" {
		return Info{}, fs.ErrNotExist
	}
	if entry.Link {
		const maxLinkLength = 4096
		target, err := t.Checkout.Blob(entry.Blob, maxLinkLength)
		return Info{Link: string(target)}, err
	}
	return Info{ID: blobID(entry.Blob)}, nil
}

// Read implements Tree.
func (t *Committed) Read(path string) ([]byte, ID, error) {
	entry := t.Entry(path)
	if entry.Blob == "" || entry.Link {
		return nil, ID{}, fs.ErrNotExist
	}
	content, err := t.Checkout.Blob(entry.Blob, document.MaxFileSize+1)
	return content, blobID(entry.Blob), err
}

// Prefix implements Nested.
func (t *Committed) Prefix() string { return t.Checkout.Prefix }

// ReadOuter implements Nested.
func (t *Committed) ReadOuter(path string) ([]byte, ID, error) {
	content, err := t.Checkout.Blob(t.Commit+":"+path, document.MaxFileSize+1)
	return content, IDOf(content), err
}

// blobID takes the start of a longer id, as a SHA-256 repository has.
func blobID(blob string) (id ID) {
	decoded, _ := hex.DecodeString(blob)
	copy(id[:], decoded)
	return id
}
