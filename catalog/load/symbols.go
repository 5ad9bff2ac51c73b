package load

import (
	"context"
	"path"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/parallel"
)

// symbolIndex indexes a tree's files by name and by what they declare. Most
// catalogs need none of the indexes, so each is built on first use.
type symbolIndex struct {
	pathsOnce, declaredOnce sync.Once
	byPath, declared        map[document.Symbol][]string
}

// Find returns the files that a symbol stands for.
func (s *fileCache) Find(symbol document.Symbol) []string {
	switch symbol.Kind {
	case document.BaseName, document.ParentName, document.FolderName:
		s.symbols.pathsOnce.Do(s.indexPaths)
		return s.existing(s.symbols.byPath[symbol])
	case document.Folder:
		return s.existing(tree.Below(s.tree, symbol.Name))
	case document.URL:
		if mapped := s.mapped(symbol.Name, symbol.From); mapped != "" {
			return []string{mapped}
		}
	case document.AvroName:
	}
	s.symbols.declaredOnce.Do(s.indexDeclarations)
	symbol.From = ""
	return s.symbols.declared[symbol]
}

func (s *fileCache) existing(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, _, exists := tree.Resolve(s.tree, name)
		return !exists
	})
}

// mapped returns the file that eventbook.yaml maps a URL or a relative path to. The longest prefix wins.
func (s *fileCache) mapped(address, from string) (file string) {
	longest := -1
	for _, mapping := range s.mappings {
		rest, found := strings.CutPrefix(address, mapping.Prefix)
		if !found || len(mapping.Prefix) <= longest || mapping.Source != "" && mapping.Source != from {
			continue
		}
		for _, ending := range []string{"", ".json", ".yaml", ".yml", ".schema.json", ".avsc"} {
			name := path.Join(mapping.Folder, rest) + ending
			if catalog.SourceOf(name) == catalog.SourceOf(mapping.Folder) && s.packed(name) != nil {
				file, longest = name, len(mapping.Prefix)
				break
			}
		}
	}
	return file
}

func (s *fileCache) indexPaths() {
	s.symbols.byPath = map[document.Symbol][]string{}
	for _, name := range s.tree.Paths() {
		for _, symbol := range document.PathSymbols(name) {
			s.symbols.byPath[symbol] = append(s.symbols.byPath[symbol], name)
		}
	}
}

// indexDeclarations covers the whole tree, since references reach what is not included.
func (s *fileCache) indexDeclarations() {
	names := slices.DeleteFunc(slices.Clone(s.tree.Paths()), func(name string) bool { return !format.Candidate(name) || manual.IsMarkdown(name) })
	declared, _ := parallel.Map(context.Background(), names, func(name string) []document.Symbol {
		if role := s.role(name); role != schemaRole && role != contractRole {
			return nil
		}
		file, _ := s.get(name, true)
		return file.declaredSymbols()
	})
	s.symbols.declared = map[document.Symbol][]string{}
	for i, name := range names {
		for _, symbol := range declared[i] {
			s.symbols.declared[symbol] = append(s.symbols.declared[symbol], name)
		}
	}
	s.indexUnparsed(names)
}

// declaredSymbols returns the symbols that a parsed file declares.
func (s *cachedFile) declaredSymbols() []document.Symbol {
	s.symbolsOnce.Do(func() {
		file := s.parsed.File()
		for _, id := range file.IDs() {
			s.symbols = append(s.symbols, document.Symbol{Kind: document.URL, Name: id})
		}
		for _, full := range avro.Names(file) {
			s.symbols = append(s.symbols, document.Symbol{Kind: document.AvroName, Name: full})
		}
	})
	return s.symbols
}
