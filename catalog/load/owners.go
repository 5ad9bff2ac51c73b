package load

import (
	"path"

	"eventbook/catalog"
	"eventbook/catalog/format/codeowners"
	"eventbook/catalog/source/tree"
)

// codeownersFile is the CODEOWNERS file that holds for a source.
type codeownersFile struct {
	id tree.ID
	// prefix leads from the folder that the file's patterns start at to the tree's root.
	prefix string
	file   *codeowners.File
}

// Owner returns the owner that CODEOWNERS gives a file.
func (l *loader) Owner(file string) *catalog.Fact[catalog.Owner] {
	source, name := catalog.SplitSource(file)
	if l.result.owners[source] == nil {
		l.result.owners[source] = l.readOwners(source)
	}
	found := l.result.owners[source]
	return found.file.Owner(found.prefix + name)
}

// readOwners takes the first CODEOWNERS in a source or, when that is a
// subfolder, in the checkout around it.
func (l *loader) readOwners(source string) *codeownersFile {
	use := func(name, prefix string, content []byte, id tree.ID) *codeownersFile {
		if known := l.previous.owners[source]; known != nil && known.id == id && known.prefix == prefix {
			return known
		}
		return &codeownersFile{id: id, prefix: prefix, file: codeowners.Parse(path.Join(catalog.SourceFolder(source), name), content)}
	}
	if nested := tree.EnclosingRepository(l.tree, source); nested != nil {
		for _, name := range codeowners.Locations() {
			if content, id, err := nested.ReadOuter(name); err == nil {
				return use(name, nested.Prefix(), content, id)
			}
		}
	}
	for _, name := range codeowners.Locations() {
		if resolved, info, exists := tree.Resolve(l.tree, path.Join(catalog.SourceFolder(source), name)); exists {
			if known := l.previous.owners[source]; known != nil && known.file != nil && known.id == info.ID && known.prefix == "" {
				return known
			}
			if content, id, err := l.tree.Read(resolved); err == nil {
				return use(name, "", content, id)
			}
		}
	}
	return &codeownersFile{}
}
