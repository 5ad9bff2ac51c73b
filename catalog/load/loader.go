package load

import (
	"cmp"

	"eventbook/catalog"
	"eventbook/catalog/load/internal/join"
	"eventbook/catalog/source/tree"
)

// loader is one load in progress.
type loader struct {
	*sources
	options  Options
	previous *Result
	result   *Result
	config   *catalog.Config

	// These are the files by what they seem to be, in order.
	contractFiles, schemaFiles, exampleFiles []string
	markdownFiles                            []join.MarkdownFile

	parts    []*catalog.Part
	findings catalog.Findings
	// reached marks the files that a reader of the catalog opened.
	reached map[string]bool
}

func newLoader(t tree.Tree, options Options, previous *Result) *loader {
	previous = cmp.Or(previous, &Result{})
	options.Progress = cmp.Or(options.Progress, &Progress{})
	if options.Among != nil {
		t = options.Among.With(options.Source, t)
	}
	return &loader{
		sources:  newSources(t, previous.sources),
		options:  options,
		previous: previous,
		reached:  map[string]bool{},
		result: &Result{
			contracts: map[string]*reading[[]*catalog.Part]{},
			schemas:   map[string]*schemaReading{},
			owners:    map[string]*owners{},
			markdown:  map[string]*reading[*catalog.Markdown]{},
		},
	}
}
