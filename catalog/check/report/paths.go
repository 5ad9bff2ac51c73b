package report

import (
	"path"

	"eventbook/catalog"
)

// Folders gives the folder of each source that lies beside a catalog's own
// files, as a path from the catalog's folder. An editor or a forge knows such a
// source's files by where they lie, and not by the source's name.
type Folders map[string]string

// resolve returns a position with its path from dir, which leads to the catalog's folder.
func (f Folders) resolve(dir string, at catalog.Position) catalog.Position {
	if source, rest := catalog.SplitSource(at.File); source == "" {
		at.File = path.Join(dir, rest)
	} else if folder, beside := f[source]; beside {
		at.File = path.Join(dir, folder, rest)
	}
	return at
}
