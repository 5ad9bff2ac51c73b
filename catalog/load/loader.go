package load

import (
	"cmp"

	"eventbook/catalog"
	"eventbook/catalog/load/internal/join"
	"eventbook/catalog/source/tree"
)

// loader is one load in progress.
type loader struct {
	*fileCache
	options  Options
	previous *Result
	result   *Result
	config   *catalog.Config

	// These are the files by what they seem to be, in order.
	contractFiles, schemaFiles, exampleFiles []string
	markdownFiles                            []join.MarkdownFile

	parts    []*catalog.Part
	findings catalog.Findings
	// used marks the files that a reader of the catalog opened.
	used map[string]bool
}

func newLoader(t tree.Tree, options Options, previous *Result) *loader {
	previous = cmp.Or(previous, &Result{})
	options.Progress = cmp.Or(options.Progress, &Progress{})
	files := newFileCache(t, previous.files)
	if previous.listing.isOf(t) {
		files.symbols.listing = previous.listing
		// A whole load looks at every file, so that its digest covers them.
		if options.Only != nil {
			files.symbols.declarations = previous.declarations
		}
	}
	files.shared = previous.shared
	files.restored = options.repairs.files
	for name, file := range files.restored {
		files.slots[name] = &fileSlot{resolved: true, file: file}
	}
	return &loader{fileCache: files, options: options, previous: previous, used: map[string]bool{}, result: newResult()}
}
