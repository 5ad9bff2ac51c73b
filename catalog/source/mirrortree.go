package source

import (
	"errors"

	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/memo"
)

var errDamaged = errors.New("the copy in the cache folder is damaged, and will be fetched again")

// mirrorTree is a commit of a mirror, which may be damaged at any time.
type mirrorTree struct {
	*tree.Committed
	damaged func()
	// outer remembers ReadOuter, which would else start git for each source at each reload.
	outer memo.Map[string, outerFile]
}

type outerFile struct {
	content []byte
	id      tree.ID
	err     error
}

// Read never passes a lost file off as one that does not exist.
func (m *mirrorTree) Read(name string) ([]byte, tree.ID, error) {
	content, id, err := m.Committed.Read(name)
	if missing, ok := errors.AsType[tree.UnavailableError](err); ok && missing.Cause == tree.MissingBlob {
		m.damaged()
		return nil, tree.ID{}, errDamaged
	}
	return content, id, err
}

func (m *mirrorTree) ReadOuter(name string) ([]byte, tree.ID, error) {
	file := m.outer.Get(name, func() outerFile {
		content, id, err := m.Committed.ReadOuter(name)
		return outerFile{content, id, err}
	})
	return file.content, file.id, file.err
}
