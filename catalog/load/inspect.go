package load

import (
	"maps"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/source/tree"
)

// Reads reports whether the load looked at a file.
func (r *Result) Reads(path string) bool { return r.files[path] != nil }

// Unreadable reports whether the load met a file that it could not parse.
func (r *Result) Unreadable(path string) bool {
	found := r.files[path]
	return found != nil && found.parsed != nil && found.parsed.Empty && len(found.parsed.Findings) > 0
}

// Inputs lists the files that the reader of a contract asked for, whether or not they exist.
func (r *Result) Inputs(contract string) []string {
	if read := r.contracts[contract]; read != nil {
		return slices.Collect(maps.Keys(read.recorder.opened))
	}
	return nil
}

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
