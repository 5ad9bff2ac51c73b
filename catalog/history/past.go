package history

import (
	"maps"
	"slices"

	"eventbook/catalog/source/git"
	"eventbook/catalog/source/tree"
)

// commitLog gives the tree of any commit from the log alone, at no cost that grows
// with the tree. A commit is known by its position, 0 being the latest.
type commitLog struct {
	checkout *git.Checkout
	commits  []git.Commit
	position map[string]int
	// names lists every file that there has ever been, and edits holds each one's, the latest first.
	names []string
	edits map[string][]fileEdit
}

type fileEdit struct {
	position int
	entry    git.Entry
}

func newCommitLog(checkout *git.Checkout, commits []git.Commit) *commitLog {
	p := &commitLog{checkout: checkout, commits: commits, position: make(map[string]int, len(commits)), edits: map[string][]fileEdit{}}
	for i, commit := range commits {
		p.position[commit.ID] = i
		for _, file := range commit.Files {
			p.edits[file.Path] = append(p.edits[file.Path], fileEdit{i, file.Entry})
		}
	}
	p.names = slices.Sorted(maps.Keys(p.edits))
	return p
}

// lastEdit returns the edit that a file's content at a commit comes from.
func (p *commitLog) lastEdit(path string, position int) fileEdit {
	edits := p.edits[path]
	if i, _ := slices.BinarySearchFunc(edits, position, func(e fileEdit, position int) int { return e.position - position }); i < len(edits) {
		return edits[i]
	}
	return fileEdit{position: len(p.commits)}
}

// tree returns the files at a commit. Past the oldest there are none.
func (p *commitLog) tree(position int) *tree.Committed {
	t := &tree.Committed{Checkout: p.checkout, Names: p.names}
	t.Entry = func(path string) git.Entry { return p.lastEdit(path, position).entry }
	if position < len(p.commits) {
		t.Commit = p.commits[position].ID
	}
	return t
}
