package source

import (
	"errors"
	"sync"

	"eventbook/catalog/source/tree"
)

var errDamaged = errors.New("the copy in the cache folder is damaged, and will be fetched again")

// mirrorTree is a commit of a mirror, which may be damaged at any time.
type mirrorTree struct {
	*tree.Committed
	damaged func()
	// outer remembers ReadOuter, which would else start git for each source at each reload.
	outer sync.Map
}

type outerFile struct {
	content []byte
	id      tree.ID
	err     error
}

// Read never passes a lost file off as one that does not exist.
func (m *mirrorTree) Read(name string) ([]byte, tree.ID, error) {
	content, id, err := m.Committed.Read(name)
	if entry := m.Entry(name); err != nil && entry.Blob != "" && !entry.Link {
		m.damaged()
		return nil, tree.ID{}, errDamaged
	}
	return content, id, err
}

func (m *mirrorTree) ReadOuter(name string) ([]byte, tree.ID, error) {
	known, found := m.outer.Load(name)
	if !found {
		content, id, err := m.Committed.ReadOuter(name)
		known = outerFile{content, id, err}
		m.outer.Store(name, known)
	}
	file := known.(outerFile)
	return file.content, file.id, file.err
}
