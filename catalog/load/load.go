// Package load reads a tree of files into a Snapshot.
//
// A load is a function of the tree alone. An earlier Result only saves work:
// a file is parsed again when its content has changed, and read again when
// anything that its reader looked at has.
package load

import (
	"context"
	"sync/atomic"

	"eventbook/catalog"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/load/internal/join"
	"eventbook/catalog/source/tree"
)

// Options adjust a load.
type Options struct {
	// Include replaces that of eventbook.yaml; Exclude adds to it.
	Include, Exclude catalog.Patterns
	// Only, unless nil, is a sorted list of the files that count, as if the tree had no others.
	// Their references still reach every file. The load's cost is then theirs alone.
	Only []string
	// StandInFilters, if set, has the Include and Exclude for a tree whose own cannot
	// be read. Without it, such a tree is withheld. See Result.Withheld.
	// Its mappings of relative paths hold too: the build copied those files before anybody said so.
	StandInFilters *catalog.Config
	// IsShallow, if set, reports whether the clone of a source, or for "" of the root, lacks its earlier commits.
	IsShallow func(source string) bool
	// Progress, if set, is kept up to date during the load.
	Progress *Progress

	// parse lists files that are parsed even if nothing uses them.
	parse   []string
	repairs repairs
	// emptied has an error for each contract or configuration that is empty by mistake.
	emptied map[string]catalog.Finding
}

// WithExclusionsOf returns the options with a configuration's exclusions added, so
// that what an owner withdraws today is gone from earlier commits too.
func (o Options) WithExclusionsOf(today *catalog.Config) Options {
	o.Exclude = today.Exclude
	return o
}

// ForFile returns the options for loading one file alone, whether or not it is a contract.
func (o Options) ForFile(file string) Options {
	o.Only, o.parse = []string{file}, []string{file}
	return o
}

// Progress counts the files of a load.
type Progress struct {
	Done, Total atomic.Int64
}

// Result is a snapshot, and what a later load can reuse of it. It is immutable.
type Result struct {
	Snapshot *catalog.Snapshot

	files     map[string]*cachedFile
	contracts map[string]*readResult[[]*catalog.Part]
	schemas   map[string]*schemaResult
	markdown  map[string]*readResult[*catalog.Markdown]
	// owners is by source.
	owners       map[string]*codeownersFile
	memory       join.Cache
	listing      *listingIndex
	declarations *declarations
	// shared is only set by Cache.PreviousForSeveral.
	shared *sharedFiles

	// configFiles are those of the root and the sources, and filterFaults says which have filters that cannot be read.
	configFiles  []string
	filterFaults map[string]catalog.Finding
	withheld     catalog.Findings
	emptied      map[string]catalog.Finding

	considered []string
	// parts holds, by file, those that were joined. used marks the files that their readers opened.
	parts map[string][]*catalog.Part
	used  map[string]bool
	// syntaxErrors says, by file, why it cannot be parsed.
	syntaxErrors map[string]catalog.Finding
	// These are set by Repaired, if it repaired anything.
	written      *Result
	keptMessages keptMessages
}

func newResult() *Result {
	return &Result{
		filterFaults: map[string]catalog.Finding{},
		files:        map[string]*cachedFile{},
		contracts:    map[string]*readResult[[]*catalog.Part]{},
		schemas:      map[string]*schemaResult{},
		owners:       map[string]*codeownersFile{},
		markdown:     map[string]*readResult[*catalog.Markdown]{},
		parts:        map[string][]*catalog.Part{},
	}
}

// Load reads a tree. The previous result, of any tree, may be nil.
func Load(ctx context.Context, t tree.Tree, options Options, previous *Result) (*Result, error) {
	l := newLoader(t, options, previous)
	l.result.emptied = options.emptied
	l.readConfig()
	l.laterMappings = options.StandInFilters.PathMappings()
	l.withholdOnFilterFaults()
	for _, file := range options.parse {
		l.packed(file)
		if manual.IsMarkdown(file) {
			l.Markdown(file)
		}
	}
	steps := []func(context.Context) error{
		l.classifyFiles, l.readContracts, l.useRepairedParts, l.readFragments, l.readSchemas, l.useRepairedParts, l.readManuals,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	l.result.used = l.used
	for _, part := range l.parts {
		l.result.parts[part.File] = append(l.result.parts[part.File], part)
	}
	snapshot, memory := join.Snapshot(join.Input{Config: l.config, Parts: l.parts, Findings: l.findings, Library: l, Previous: l.previous.memory})
	l.result.Snapshot, l.result.files, l.result.memory = snapshot, l.all(), memory
	l.result.listing, l.result.declarations = l.symbols.listing, l.symbols.declarations
	l.result.syntaxErrors = l.result.findSyntaxErrors()
	snapshot.Files = l.usedFiles(snapshot)
	snapshot.Digest = l.digest(snapshot)
	return l.result, ctx.Err()
}
