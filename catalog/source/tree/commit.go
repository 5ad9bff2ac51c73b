package tree

import (
	"cmp"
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

	unavailableFiles
}

// Commit returns the checkout's folder as it is in a commit, given by id. That
// includes the files of its submodules, as far as this clone has them.
func Commit(ctx context.Context, checkout *git.Checkout, commit string) (*Committed, error) {
	return commitBelow(ctx, checkout, commit, "")
}

// commitBelow is Commit for a subfolder, given by a prefix that is empty or ends in a slash.
func commitBelow(ctx context.Context, checkout *git.Checkout, commit, prefix string) (*Committed, error) {
	l := commitLister{entries: map[string]git.Entry{}, below: prefix}
	if err := l.list(ctx, checkout, commit, ""); err != nil {
		return nil, err
	}
	t := &Committed{
		Checkout: checkout, Commit: commit, Names: slices.Collect(maps.Keys(l.entries)),
		Entry: func(path string) git.Entry { return l.entries[path] },
	}
	t.submodules = l.unavailable
	t.Names = withSubmodules(t.Names, l.unavailable)
	return t, nil
}

// withSubmodules returns a sorted listing that also has the submodules which
// cannot be read, so that a reference into one can be told from a broken one.
func withSubmodules(names []string, submodules []UnavailableError) []string {
	for _, submodule := range submodules {
		if submodule.Path != "." {
			names = append(names, submodule.Path)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Paths implements Tree.
func (t *Committed) Paths() []string { return t.Names }

// Stat implements Tree.
func (t *Committed) Stat(path string) (Info, error) {
	if t.inSubmodule(path) != nil {
		return Info{Unavailable: true}, nil
	}
	info, err := statEntry(t.Checkout, path, t.Entry(path))
	return info, t.record(err)
}

// Read implements Tree.
func (t *Committed) Read(path string) ([]byte, ID, error) {
	if err := t.inSubmodule(path); err != nil {
		return nil, ID{}, err
	}
	content, id, err := readEntry(t.Checkout, path, t.Entry(path))
	return content, id, t.record(err)
}

func statEntry(checkout *git.Checkout, name string, entry git.Entry) (Info, error) {
	if entry.Blob == "" {
		return Info{}, fs.ErrNotExist
	}
	if !entry.Link {
		return Info{ID: blobID(entry.Blob)}, nil
	}
	const maxLinkLength = 4096
	target, err := cmp.Or(entry.Holder, checkout).Blob(entry.Blob, maxLinkLength)
	if err != nil {
		return Info{}, UnavailableError{Path: name, ID: entry.Blob, Cause: MissingBlob}
	}
	return Info{Link: string(target)}, nil
}

func readEntry(checkout *git.Checkout, name string, entry git.Entry) ([]byte, ID, error) {
	if entry.Blob == "" || entry.Link {
		return nil, ID{}, fs.ErrNotExist
	}
	checkout = cmp.Or(entry.Holder, checkout)
	content, err := checkout.Blob(entry.Blob, document.MaxFileSize+1)
	if err != nil {
		return nil, ID{}, UnavailableError{Path: name, ID: entry.Blob, Cause: MissingBlob}
	}
	return throughLFS(checkout, name, content, blobID(entry.Blob))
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
