package tree

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/source/git"
)

// Cause is why a clone cannot give what a commit has.
type Cause uint8

// The causes.
const (
	// MissingBlob is that of a partial clone which cannot fetch, or of a damaged one.
	MissingBlob Cause = iota
	MissingLFSObject
	SubmoduleNotCheckedOut
	SubmoduleLacksCommit
)

// UnavailableError is a file or a submodule that exists, but that this clone cannot read.
// It is never fs.ErrNotExist, since a review would take that for an addition or a removal.
type UnavailableError struct {
	Path string
	// ID names the content that is lacking: a blob, an LFS object or a submodule's commit.
	ID    string
	Cause Cause
}

// Error is a clause that follows the name of a file.
func (e UnavailableError) Error() string {
	switch e.Cause {
	case MissingLFSObject:
		return "it is stored in Git LFS, and this clone lacks its content (git lfs fetch --all gets it)"
	case SubmoduleNotCheckedOut:
		return "the submodule " + e.Path + " is not checked out (git submodule update --init --recursive does that)"
	case SubmoduleLacksCommit:
		return fmt.Sprintf("the submodule %s lacks commit %.7s (git -C %[1]s fetch origin %[2]s gets it)", e.Path, e.ID)
	case MissingBlob:
	}
	return "this clone lacks its content and cannot fetch it (clone without --filter, or let git reach the remote)"
}

// ExcludedBy reports whether patterns leave out the file, or all of the submodule.
func (e UnavailableError) ExcludedBy(patterns catalog.Patterns) bool {
	return patterns.Match(e.Path) || patterns.Match(e.Path+"/*")
}

// covers reports whether a file is this one, or lies in this submodule.
func (e UnavailableError) covers(file string) bool {
	return file == e.Path || strings.HasPrefix(file, e.Path+"/")
}

// unavailableFiles records what a tree could not give.
type unavailableFiles struct {
	// submodules are known when the tree is listed, and do not change.
	submodules []UnavailableError

	mu    sync.Mutex
	files map[string]UnavailableError
}

// record notes a failed read, and returns its error.
func (u *unavailableFiles) record(err error) error {
	if missing, ok := errors.AsType[UnavailableError](err); ok {
		u.mu.Lock()
		defer u.mu.Unlock()
		if u.files == nil {
			u.files = map[string]UnavailableError{}
		}
		u.files[missing.Path] = missing
	}
	return err
}

// inSubmodule returns an error for a path that is, or lies in, a submodule that cannot be read.
func (u *unavailableFiles) inSubmodule(name string) error {
	for _, submodule := range u.submodules {
		if submodule.covers(name) {
			return submodule
		}
	}
	return nil
}

func (u *unavailableFiles) unavailable() []UnavailableError {
	u.mu.Lock()
	defer u.mu.Unlock()
	all := slices.Clone(u.submodules)
	for _, missing := range u.files {
		all = append(all, missing)
	}
	return all
}

// Unavailable lists the submodules that a tree lacks, and the files that it has been asked for in vain.
func Unavailable(t Tree) (all []UnavailableError) {
	switch t := t.(type) {
	case *Joined:
		for _, part := range t.parts {
			all = append(all, Unavailable(part)...)
		}
	case *mounted:
		for _, missing := range Unavailable(t.inner) {
			missing.Path = t.prefix + missing.Path
			all = append(all, missing)
		}
	case interface{ unavailable() []UnavailableError }:
		all = t.unavailable()
	}
	slices.SortFunc(all, func(a, b UnavailableError) int { return cmp.Compare(a.Path, b.Path) })
	return all
}

// Side is one side of a comparison, after it has been loaded.
type Side struct {
	// Name follows "in", as in "the base".
	Name     string
	Files    Tree
	Snapshot *catalog.Snapshot
}

// RequireComparable fails if either side lacks something that could alter a
// review: what differs from the other side, or what its contracts need. Only the
// earlier side's exclusions count, so that a change cannot excuse itself.
func RequireComparable(earlier, later Side) error {
	exclude := earlier.Snapshot.Config.Exclude
	for _, pair := range [...][2]Side{{earlier, later}, {later, earlier}} {
		side, other := pair[0], Unavailable(pair[1].Files)
		for _, missing := range Unavailable(side.Files) {
			if sameSource(earlier.Files, later.Files, catalog.SourceOf(missing.Path)) {
				continue
			}
			unchanged := slices.ContainsFunc(other, func(o UnavailableError) bool { return o.Path == missing.Path && o.ID == missing.ID })
			needed := slices.ContainsFunc(side.Snapshot.Findings, func(f catalog.Finding) bool { return missing.covers(f.File) })
			switch {
			case needed:
				return fmt.Errorf("%s cannot be read in %s: %w", missing.Path, side.Name, missing)
			case !unchanged && !missing.ExcludedBy(exclude):
				return fmt.Errorf("%s has changed, and cannot be read in %s: %w. If it holds no contract, exclude it", missing.Path, side.Name, missing)
			}
		}
	}
	return nil
}

// sameSource reports whether two trees share a source, which is then no part of what is compared.
func sameSource(a, b Tree, source string) bool {
	first, firstJoined := a.(*Joined)
	second, secondJoined := b.(*Joined)
	return firstJoined && secondJoined && first.parts[source] == second.parts[source]
}

// throughLFS returns content as it is or, for a Git LFS pointer, what that stands for.
// The checkout may be nil.
func throughLFS(checkout *git.Checkout, name string, content []byte, id ID) ([]byte, ID, error) {
	object := git.LFSObjectID(content)
	if object == "" {
		return content, id, nil
	}
	missing := UnavailableError{Path: name, ID: object, Cause: MissingLFSObject}
	if checkout == nil {
		return nil, ID{}, missing
	}
	file, err := checkout.OpenLFSObject(object)
	if err != nil {
		return nil, ID{}, missing
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, ID{}, err
	}
	return readLimited(file, info.Size())
}
