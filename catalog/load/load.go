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
	"eventbook/catalog/load/internal/join"
	"eventbook/catalog/source/tree"
)

// Options adjust a load.
type Options struct {
	// Include replaces that of eventbook.yaml; Exclude adds to it.
	Include, Exclude catalog.Patterns
	// Only, if set, narrows the load to some AsyncAPI documents and manuals,
	// with the manuals and examples below them. Its cost is then theirs alone.
	Only []string
	// Sources, if set, makes the tree one source of these, named by Source. Only
	// its contracts count, while references by URL and by name reach the others.
	Sources *tree.Joined
	Source  string
	// Progress, if set, is kept up to date during the load.
	Progress *Progress
}

// WithExclusionsOf returns the options with a configuration's exclusions added, so
// that what an owner withdraws today is gone from earlier commits too.
func (o Options) WithExclusionsOf(today *catalog.Config) Options {
	o.Exclude = today.Exclude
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
	owners map[string]*codeownersFile
	memory join.Cache
}

// Load reads a tree. The previous result, of any tree, may be nil.
func Load(ctx context.Context, t tree.Tree, options Options, previous *Result) (*Result, error) {
	l := newLoader(t, options, previous)
	l.readConfig()
	for _, step := range []func(context.Context) error{l.classifyFiles, l.readContracts, l.readSchemas, l.readManuals} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	clear(l.unpacked)
	snapshot, memory := join.Snapshot(join.Input{Config: l.config, Parts: l.parts, Findings: l.findings, Library: l, Previous: l.previous.memory})
	l.result.Snapshot, l.result.files, l.result.memory = snapshot, l.all(), memory
	snapshot.Files = l.usedFiles(snapshot)
	snapshot.Digest = l.digest(snapshot)
	return l.result, ctx.Err()
}
