package load

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/config"
	"eventbook/catalog/join"
	"eventbook/catalog/tree"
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
	return &loader{
		sources:  newSources(t, previous.sources),
		options:  options,
		previous: previous,
		reached:  map[string]bool{},
		result: &Result{
			contracts: map[string]*reading[[]*catalog.Part]{},
			schemas:   map[string]*schemaReading{},
			markdown:  map[string]*reading[*catalog.Markdown]{},
		},
	}
}

func (l *loader) readConfig() {
	file := l.Open(catalog.ConfigFile)
	if file == nil {
		file = l.Open(strings.TrimSuffix(catalog.ConfigFile, ".yaml") + ".yml")
	}
	l.config, l.findings = config.Read(l.sources, file)
	if file != nil {
		l.findings.Add(file.Findings...)
	}
	if len(l.options.Include) > 0 {
		l.config.Include = l.options.Include
	}
	l.config.Exclude = slices.Concat(l.config.Exclude, l.options.Exclude)
	l.mappings = l.config.Refs
}

// included reports whether a file that is not excluded may count as a contract.
func (l *loader) included(path string) bool {
	return len(l.config.Include) == 0 || l.config.Include.Match(path)
}
