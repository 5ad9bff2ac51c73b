package registry

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema/avro"
)

// memoryFiles is a version's sources as a repository in memory, for the usual readers.
type memoryFiles struct {
	// parsed holds the schema itself first.
	parsed  []*document.File
	byPath  map[string]*document.File
	symbols map[document.Symbol][]string
}

func filesOf(sources []schemaText, format catalog.Format) *memoryFiles {
	extension := map[catalog.Format]string{catalog.Avro: ".avsc", catalog.Protobuf: ".proto", catalog.JSONSchema: ".json"}[format]
	f := &memoryFiles{byPath: map[string]*document.File{}, symbols: map[document.Symbol][]string{}}
	if format == catalog.Protobuf {
		sources = asCompilableProtos(sources)
	}
	for i, s := range sources {
		// A reference's name is a type, a path or a URL. It says nothing of the syntax.
		name := "registered-" + strconv.Itoa(i) + extension
		file := document.Parse(name, []byte(s.text))
		f.parsed, f.byPath[name] = append(f.parsed, file), file
		if s.name != "" {
			f.byPath[strings.TrimPrefix(path.Clean(s.name), "/")] = file
			f.declare(document.URL, name, s.name)
		}
		switch format {
		case catalog.Avro:
			f.declare(document.AvroName, name, avro.Names(file)...)
		case catalog.JSONSchema:
			f.declare(document.URL, name, file.IDs()...)
		}
	}
	return f
}

func (f *memoryFiles) declare(kind document.SymbolKind, file string, names ...string) {
	for _, name := range names {
		symbol := document.Symbol{Kind: kind, Name: name}
		f.symbols[symbol] = slices.Compact(slices.Sorted(slices.Values(append(f.symbols[symbol], file))))
	}
}

func (f *memoryFiles) Open(name string) *document.File { return f.byPath[name] }

func (f *memoryFiles) Find(symbol document.Symbol) []string { return f.symbols[symbol] }
