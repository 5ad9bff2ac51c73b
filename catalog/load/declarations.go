package load

import (
	"context"
	"slices"

	"eventbook/catalog/document"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/parallel"
)

// declarations says which files declare each $id and Avro name. It covers the whole
// tree, since references reach what is not included. It is immutable.
type declarations struct {
	// byFile is in the order of listingIndex.declaring.
	byFile []fileDeclarations
	files  map[document.Symbol][]string
}

type fileDeclarations struct {
	id      tree.ID
	symbols []document.Symbol
	// guessed reports that the file cannot be parsed, and only seems to declare them.
	guessed bool
}

// updateDeclarations looks at every file that has changed since the known declarations were made.
func (s *fileCache) updateDeclarations() *declarations {
	names, known := s.symbols.listing.declaring(), s.symbols.declarations
	updated := &declarations{byFile: make([]fileDeclarations, len(names))}
	var changed []int
	for i, name := range names {
		if known != nil && s.hasContent(name, known.byFile[i].id) {
			updated.byFile[i] = known.byFile[i]
		} else {
			changed = append(changed, i)
		}
	}
	read := s.declarationsOf
	if known != nil {
		read = s.sharedDeclarationsOf
	}
	// The only error would be that of the context.
	found, _ := parallel.Map(context.Background(), changed, func(i int) fileDeclarations { return read(names[i]) })
	same := known != nil
	for n, i := range changed {
		same = same && found[n].guessed == known.byFile[i].guessed && slices.Equal(found[n].symbols, known.byFile[i].symbols)
		updated.byFile[i] = found[n]
	}
	if same {
		updated.files = known.files
	} else {
		updated.index(names)
	}
	s.symbols.declarations = updated
	return updated
}

// hasContent reports whether a file is known to have an id, without reading it. A zero id stands for no file.
func (s *fileCache) hasContent(name string, id tree.ID) bool {
	info, err := s.tree.Stat(name)
	if err != nil {
		return id == tree.ID{}
	}
	return info.ID == id && id != tree.ID{} && s.restored[name] == nil
}

// sharedDeclarationsOf is declarationsOf, without a look at a file whose content another load has seen.
func (s *fileCache) sharedDeclarationsOf(name string) fileDeclarations {
	if info, err := s.tree.Stat(name); err == nil && s.hasContent(name, info.ID) {
		return s.symbols.listing.declared.Get(fileContent{name, info.ID}, func() fileDeclarations { return s.declarationsOf(name) })
	}
	return s.declarationsOf(name)
}

func (s *fileCache) declarationsOf(name string) fileDeclarations {
	file, _ := s.get(name, false)
	switch {
	case file == nil:
		return fileDeclarations{}
	case file.role == broken:
		return fileDeclarations{id: file.id, symbols: s.symbolsInUnparsed(name), guessed: true}
	case file.role == schemaRole || file.role == contractRole:
		return fileDeclarations{id: file.id, symbols: file.declaredSymbols()}
	}
	return fileDeclarations{id: file.id}
}

// index fills in files. A guess counts only for a name that no other file declares.
func (d *declarations) index(names []string) {
	d.files = map[document.Symbol][]string{}
	for _, guessed := range []bool{false, true} {
		for i, file := range d.byFile {
			if file.guessed != guessed {
				continue
			}
			for _, symbol := range file.symbols {
				if !guessed || d.files[symbol] == nil {
					d.files[symbol] = append(d.files[symbol], names[i])
				}
			}
		}
	}
}

// declaredSymbols returns the symbols that a parsed file declares.
func (s *cachedFile) declaredSymbols() []document.Symbol {
	return s.symbols.Get(func() (symbols []document.Symbol) {
		file := s.parsed.File()
		for _, id := range file.IDs() {
			symbols = append(symbols, document.Symbol{Kind: document.URL, Name: id})
		}
		for _, full := range avro.Names(file) {
			symbols = append(symbols, document.Symbol{Kind: document.AvroName, Name: full})
		}
		return symbols
	})
}
