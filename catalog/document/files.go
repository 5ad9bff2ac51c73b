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

// NearestFirst orders files by how close they lie to another: by source, by the
// folders that they share with it, and then by their own depth.
func NearestFirst(from string, files []string) []string {
	type ranked struct {
		file                  string
		abroad, shared, depth int
	}
	all, source := make([]ranked, len(files)), catalog.SourceOf(from)
	for i, file := range files {
		all[i] = ranked{file: file, shared: sharedFolders(from, file), depth: strings.Count(file, "/")}
		if catalog.SourceOf(file) != source {
			all[i].abroad = 1
		}
	}
	slices.SortFunc(all, func(a, b ranked) int {
		if order := cmp.Or(a.abroad-b.abroad, b.shared-a.shared, a.depth-b.depth); order != 0 {
			return order
		}
		return strings.Compare(a.file, b.file)
	})
	nearest := make([]string, len(all))
	for i := range all {
		nearest[i] = all[i].file
	}
	return nearest
}

// sharedFolders counts the folders that hold both of two files, apart from the root.
func sharedFolders(a, b string) (count int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			count++
		}
	}
	return count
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
