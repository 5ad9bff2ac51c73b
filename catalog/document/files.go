package document

import (
	"cmp"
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
	// URL is an address that a $id declares, or an address or a relative path
	// that eventbook.yaml maps to a file.
	URL
	// AvroName is the full name of a type that an Avro file declares.
	AvroName
)

// PathSymbols returns the symbols that stand for a file by the names in its path.
func PathSymbols(file string) [3]Symbol {
	file = strings.ToLower(file)
	folder := path.Dir(file)
	return [3]Symbol{
		{Kind: BaseName, Name: path.Base(file)},
		{Kind: ParentName, Name: path.Base(folder)},
		{Kind: FolderName, Name: path.Base(path.Dir(folder))},
	}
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

// NearestFirst orders files by how close they lie to another: by source, by the
// folders that they share with it, and then by their own depth.
func NearestFirst(from string, files []string) []string {
	folders := strings.Split(path.Dir(from), "/")
	shared := func(file string) int {
		other := strings.Split(path.Dir(file), "/")
		n := 0
		for n < len(folders) && n < len(other) && folders[n] == other[n] {
			n++
		}
		return n
	}
	abroad := func(file string) int {
		if catalog.SourceOf(file) == catalog.SourceOf(from) {
			return 0
		}
		return 1
	}
	return slices.SortedFunc(slices.Values(files), func(a, b string) int {
		return cmp.Or(abroad(a)-abroad(b), shared(b)-shared(a), strings.Count(a, "/")-strings.Count(b, "/"), strings.Compare(a, b))
	})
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
