package load

import (
	"eventbook/catalog"
	"eventbook/catalog/source/tree"
)

// Reads reports whether the load looked at a file.
func (r *Result) Reads(path string) bool { return r.files[path] != nil }

// Sort is what a file is to a load of only some files.
type Sort uint8

// The sorts of file.
const (
	Other Sort = iota
	// Document is an AsyncAPI document, which Options.Only can name.
	Document
	// Piece is a schema or an EventCatalog file, whose meaning depends on the files around it.
	Piece
)

// Sniff tells what sort of file a tree holds at a path.
func Sniff(t tree.Tree, path string) Sort {
	switch format := newFileCache(t, nil).formatOf(path); {
	case format == nil:
		return Other
	case format.Kind == catalog.ServiceDocument:
		return Document
	}
	return Piece
}
