package load

import (
	"path"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/memo"
)

// symbolIndex finds a tree's files by name and by what they declare. Most
// catalogs need neither, so each index is built on first use.
type symbolIndex struct {
	listing *listingIndex
	// declarations is the latest that is known for the listing, or nil. It is
	// that of an earlier load until updated has been asked for.
	declarations *declarations
	updated      memo.Value[*declarations]
	// existing holds the answers by path, which many readers may ask for.
	existing memo.Map[document.Symbol, []string]
	// digests holds those of the answers that list several files.
	digests memo.Map[document.Symbol, catalog.Digest]
}

// digestOf covers the files that Find gave for a symbol. Thousands of readers may have had the same thousands.
func (x *symbolIndex) digestOf(symbol document.Symbol, files []string) catalog.Digest {
	if len(files) < 2 {
		return catalog.DigestOf(files...)
	}
	return x.digests.Get(symbol, func() catalog.Digest { return catalog.DigestOf(files...) })
}

// listingIndex is all that follows from the names of a tree's files. The trees
// of one history have the same listing, and so their loads share this.
type listingIndex struct {
	paths  []string
	byPath func() map[document.Symbol][]string
	// declaring lists the files that may declare a name.
	declaring func() []string
	// declared holds what each content of a file declares. The loads of a history go back and forth
	// between states, and would otherwise parse a changed file each time.
	declared memo.Map[fileContent, fileDeclarations]
}

type fileContent struct {
	name string
	id   tree.ID
}

func newListingIndex(paths []string) *listingIndex {
	return &listingIndex{
		paths: paths,
		byPath: sync.OnceValue(func() map[document.Symbol][]string {
			index := map[document.Symbol][]string{}
			for _, name := range paths {
				for _, symbol := range document.PathSymbols(name) {
					index[symbol] = append(index[symbol], name)
				}
			}
			return index
		}),
		declaring: sync.OnceValue(func() []string {
			return slices.DeleteFunc(slices.Clone(paths), func(name string) bool { return !format.Candidate(name) || manual.IsMarkdown(name) })
		}),
	}
}

// isOf reports whether a tree has the very listing that the index, which may be nil, was made for.
func (x *listingIndex) isOf(t tree.Tree) bool {
	paths := t.Paths()
	return x != nil && len(paths) > 0 && len(paths) == len(x.paths) && &paths[0] == &x.paths[0]
}

// Find returns the files that a symbol stands for.
func (s *fileCache) Find(symbol document.Symbol) []string {
	switch symbol.Kind {
	case document.BaseName, document.ParentName, document.FolderName, document.SampleName:
		return s.existing(symbol, s.symbols.listing.byPath()[symbol])
	case document.Folder:
		return s.existing(symbol, tree.Below(s.tree, symbol.Name))
	case document.URL:
		for _, mappings := range [][]catalog.RefMapping{s.mappings, s.laterMappings} {
			if mapped := s.mapped(mappings, symbol.Name, symbol.From); mapped != "" {
				return []string{mapped}
			}
		}
	case document.AvroName:
	}
	symbol.From = ""
	return s.symbols.updated.Get(s.updateDeclarations).files[symbol]
}

// existing returns those of the files listed for a symbol that the tree has.
func (s *fileCache) existing(symbol document.Symbol, listed []string) []string {
	if len(listed) == 0 {
		return nil
	}
	return s.symbols.existing.Get(symbol, func() []string {
		return slices.DeleteFunc(slices.Clone(listed), func(name string) bool { return !s.exists(name) })
	})
}

func (s *fileCache) exists(name string) bool {
	_, _, exists := tree.Resolve(s.tree, name)
	return exists
}

// mapped returns the file that eventbook.yaml maps a URL or a relative path to. The longest prefix wins.
func (s *fileCache) mapped(mappings []catalog.RefMapping, address, from string) (file string) {
	longest := -1
	for _, mapping := range mappings {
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
