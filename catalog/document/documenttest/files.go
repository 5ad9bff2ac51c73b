// Package documenttest gives readers' tests a repository held in memory.
package documenttest

import (
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"eventbook/catalog/document"
)

// Files implements document.Files.
type Files struct {
	// AvroNames returns the names that a file declares. It may be nil.
	AvroNames func(*document.File) []string

	parsed map[string]*document.File
}

// Parse returns the files of a txtar archive.
func Parse(archive string) *Files {
	files := &Files{parsed: map[string]*document.File{}}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		files.parsed[file.Name] = document.Parse(file.Name, file.Data)
	}
	return files
}

// Open returns a parsed file, or nil.
func (f *Files) Open(name string) *document.File { return f.parsed[name] }

// Find returns the files that a symbol stands for.
func (f *Files) Find(symbol document.Symbol) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.parsed)), func(name string) bool {
		switch symbol.Kind {
		case document.BaseName, document.ParentName, document.FolderName, document.SampleName:
			return !slices.Contains(document.PathSymbols(name), symbol)
		case document.Folder:
			return symbol.Name != "." && !strings.HasPrefix(name, symbol.Name+"/")
		case document.URL:
			return !slices.Contains(f.parsed[name].IDs(), symbol.Name)
		default:
			return f.AvroNames == nil || !slices.Contains(f.AvroNames(f.parsed[name]), symbol.Name)
		}
	})
}
