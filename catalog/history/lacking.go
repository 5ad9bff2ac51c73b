package history

import (
	"maps"
	"slices"
	"sync"

	"eventbook/catalog/source/tree"
)

// lackingFile is a file, as one commit left it, whose content a clone could not give.
// What history has found without it holds only for as long as that is so.
type lackingFile struct {
	Path string
	Step stepID
}

// lackingFiles is a set that is safe for concurrent use.
type lackingFiles struct {
	mu    sync.Mutex
	files map[lackingFile]bool
}

func (l *lackingFiles) add(files ...lackingFile) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.files == nil {
		l.files = map[lackingFile]bool{}
	}
	for _, file := range files {
		l.files[file] = true
	}
}

func (l *lackingFiles) list() []lackingFile {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Collect(maps.Keys(l.files))
}

// lackingIn returns the files that the tree of a position has been asked for in vain.
func (l *Log) lackingIn(files tree.Tree, position int) (lacking []lackingFile) {
	for _, missing := range tree.Unavailable(files) {
		file := lackingFile{Path: missing.Path}
		if edited := l.lastEdit(missing.Path, position).position; edited < len(l.steps) {
			file.Step = l.steps[edited].id()
		}
		lacking = append(lacking, file)
	}
	return lacking
}

// stillLacks reports whether a file is one of the log's, and cannot be read now either.
func (l *Log) stillLacks(file lackingFile) bool {
	position, known := l.position[file.Step]
	if !known {
		return false
	}
	// The tree notes what it cannot give. Stat reads a link, and Read any other file.
	files := l.tree(state{position: position})
	_, _ = files.Stat(file.Path)
	_, _, _ = files.Read(file.Path)
	return len(tree.Unavailable(files)) > 0
}
