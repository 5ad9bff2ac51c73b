package load

import (
	"eventbook/catalog"
	"eventbook/catalog/codeowners"
	"eventbook/catalog/tree"
)

// owners is the CODEOWNERS file that holds for a tree.
type owners struct {
	id tree.ID
	// prefix leads from the folder that the file's patterns start at to the tree's root.
	prefix string
	file   *codeowners.File
}

// Owner returns the owner that CODEOWNERS gives a file.
func (l *loader) Owner(path string) *catalog.Fact[catalog.Owner] {
	if l.result.owners == nil {
		l.result.owners = l.readOwners()
	}
	return l.result.owners.file.Owner(l.result.owners.prefix + path)
}

// readOwners takes the first CODEOWNERS in the catalog or, when that is a
// subfolder, in the checkout around it.
func (l *loader) readOwners() *owners {
	use := func(name, prefix string, content []byte, id tree.ID) *owners {
		if known := l.previous.owners; known != nil && known.id == id && known.prefix == prefix {
			return known
		}
		return &owners{id: id, prefix: prefix, file: codeowners.Parse(name, content)}
	}
	if nested, ok := l.tree.(tree.Nested); ok && nested.Prefix() != "" {
		for _, name := range codeowners.Locations() {
			if content, id, err := nested.ReadOuter(name); err == nil {
				return use(name, nested.Prefix(), content, id)
			}
		}
	}
	for _, name := range codeowners.Locations() {
		if real, _, exists := tree.Resolve(l.tree, name); exists {
			if content, id, err := l.tree.Read(real); err == nil {
				return use(name, "", content, id)
			}
		}
	}
	return &owners{}
}
