package tree

import (
	"maps"

	"eventbook/catalog/source/git"
)

// skippedFile is a file that a sparse checkout leaves out, with the repository that has it.
type skippedFile struct {
	checkout *git.Checkout
	entry    git.Entry
}

// Complete returns a tree that reads from git the files which a sparse checkout
// leaves out, so that a review does not take them for removed. Any other tree is
// returned as it is.
func Complete(t Tree) Tree {
	switch t := t.(type) {
	case *folderTree:
		if len(t.skipped) > 0 && !t.readSkipped {
			complete := t.clone()
			complete.readSkipped = true
			return complete
		}
	case *mounted:
		if inner := Complete(t.inner); inner != t.inner {
			return &mounted{inner: inner, prefix: t.prefix, paths: t.paths}
		}
	case *Joined:
		parts := map[string]Tree{}
		for source, part := range t.parts {
			parts[source] = Complete(part)
		}
		if !maps.Equal(parts, t.parts) {
			return &Joined{Settings: t.Settings, parts: parts, paths: t.paths}
		}
	}
	return t
}

// skippedFile returns a file that is to be read from git. One that is on disk
// after all is read from there, since people also set this mark to hide their edits.
func (t *folderTree) skippedFile(name string) (skippedFile, bool) {
	file, skipped := t.skipped[name]
	if !skipped || !t.readSkipped {
		return skippedFile{}, false
	}
	_, err := t.lstat(name)
	return file, err != nil
}
