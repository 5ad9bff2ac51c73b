package document

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// Files is all that a reader sees of a repository. The loader notes each
// question, and runs the reader again when an answer changes, so a reader must
// learn nothing about files in any other way. Paths are from the catalog's
// root, and lists are sorted.
type Files interface {
	// Open returns a parsed file, or nil when there is none that may be read.
	Open(path string) *File
	// Find returns the files that a symbol stands for.
	Find(symbol Symbol) []string
}

// Symbol is a name by which files are looked up.
type Symbol struct {
	Kind SymbolKind
	Name string
	// From is the source that asks for a URL, since each may map it in its own way.
	From string
}

// SymbolKind says what a Symbol names.
type SymbolKind uint8

// The kinds of symbol.
const (
	// BaseName is a file's name in lower case, without its folder.
	BaseName SymbolKind = iota
	// Folder is a folder, and stands for the files in and below it.
	Folder
	// FolderName is a folder's name in lower case, and stands for the files in
	// the subfolders of every folder of that name, one level down.
	FolderName
	// ParentName is a folder's name in lower case, and stands for the files
	// directly in every folder of that name.
	ParentName
	// SampleName is BaseName for the JSON files in a folder of samples. Thousands of
	// schemas may be called schema.json, and none of them depends on the others.
	SampleName
	// URL is an address that a $id declares, or an address or a relative path
	// that eventbook.yaml maps to a file.
	URL
	// AvroName is the full name of a type that an Avro file declares.
	AvroName
)

// PathSymbols returns the symbols that stand for a file by the names in its path.
func PathSymbols(file string) []Symbol {
	lower := strings.ToLower(file)
	folder := path.Dir(lower)
	symbols := []Symbol{
		{Kind: BaseName, Name: path.Base(lower)},
		{Kind: ParentName, Name: path.Base(folder)},
		{Kind: FolderName, Name: path.Base(path.Dir(folder))},
	}
	if strings.HasSuffix(lower, ".json") && IsSampleFolder(path.Dir(file)) {
		symbols = append(symbols, Symbol{Kind: SampleName, Name: path.Base(lower)})
	}
	return symbols
}

// IsSampleFolder reports whether a folder's name, or a whole path, has a word such as examples.
func IsSampleFolder(folder string) bool {
	return slices.ContainsFunc(catalog.LowerWords(folder), func(word string) bool {
		return slices.Contains([]string{"example", "examples", "sample", "samples", "fixtures", "conformance"}, word)
	})
}

// RelativeAddress spells a path in a reference as a mapping in eventbook.yaml
// is matched against it: shared/a.yaml and ./shared//a.yaml both give ./shared/a.yaml.
func RelativeAddress(name string) string {
	clean := path.Clean(name)
	if clean != "." && clean != ".." && !strings.HasPrefix(clean, "../") && !path.IsAbs(clean) {
		clean = "./" + clean
	}
	if strings.HasSuffix(name, "/") && clean != "/" {
		clean += "/"
	}
	return clean
}

// OpenAnyCase opens a file as Windows and macOS would find it: by its exact
// path or, failing that, by the one path that differs only in letter case.
func OpenAnyCase(files Files, name string) *File {
	if file := files.Open(name); file != nil {
		return file
	}
	var matches []string
	for _, candidate := range files.Find(Symbol{Kind: BaseName, Name: strings.ToLower(path.Base(name))}) {
		if strings.EqualFold(candidate, name) {
			matches = append(matches, candidate)
		}
	}
	if len(matches) != 1 {
		return nil
	}
	return files.Open(matches[0])
}
