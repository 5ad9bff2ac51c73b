package history

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/source/git"
)

// maxBrokenCommits is the most commits in a row that a file may be unreadable in,
// and its events still count as having been there all along.
const maxBrokenCommits = 20

// A walk keeps its last maxRecent loads of at most maxRecentSize documents.
const (
	maxRecent     = 24
	maxRecentSize = 8
)

// state is as much of the catalog at one commit as a focus asks for.
type state struct {
	*load.Result
	commit string
	only   []string
}

// enoughFor returns what must be loaded to see an event of the state again. Of
// a commit that touched many services, that is the event's own.
func (s *state) enoughFor(event *catalog.Event) []string {
	if len(s.only) <= maxRecentSize || serviceOf(event) == "" {
		return s.only
	}
	files := slices.Clone(event.Service.Files)
	for _, version := range event.Versions {
		if version.Manual != nil {
			files = append(files, version.Manual.At.File)
		}
	}
	slices.Sort(files)
	return slices.Compact(files)
}

// around loads a focus before and after a commit. A commit that mends an
// unreadable file is compared with the last good state.
func (w *walk) around(ctx context.Context, f focus, position int) (before, after *state, err error) {
	// What the last step on these files loaded as its earlier side is mostly this one's later side.
	key := strings.Join(f.documents, "\x00")
	similar, _ := w.recent.Get(key)
	if after, err = w.loadAt(ctx, f, position, cmp.Or(similar, w.head)); err != nil {
		return nil, nil, err
	}
	earlier := position + 1
	for range maxBrokenCommits {
		if before, err = w.loadAt(ctx, f, earlier, after.Result); err != nil {
			return nil, nil, err
		}
		file := w.broken(before, position)
		if file == "" {
			break
		}
		earlier = w.log.lastEdit(file, earlier).position + 1
	}
	if !f.whole && len(f.documents) <= maxRecentSize {
		w.recent.Add(key, before.Result)
	}
	return before, after, nil
}

// broken returns a file that a commit changes and that cannot be parsed in a state, or "".
func (w *walk) broken(s *state, position int) string {
	for _, file := range w.log.commits[position].Files {
		if s.Unreadable(file.Path) && w.scope.knows(file.Path) {
			return file.Path
		}
	}
	return ""
}

// loadAt loads a focus at a commit, and reuses what it can of a similar result.
func (w *walk) loadAt(ctx context.Context, f focus, position int, similar *load.Result) (s *state, err error) {
	files, options := w.log.tree(position), w.options
	s = &state{commit: files.Commit}
	if f.whole {
		s.Result, err = load.Load(ctx, files, options, w.whole)
		w.whole = s.Result
		return s, err
	}
	s.only, options.Only = f.documents, f.documents
	// What a service only subscribes to is no part of its events. So other
	// services' documents are first taken as they are now, already parsed.
	borrowed := func(file string) bool { return w.scope.documents[file] && !slices.Contains(f.documents, file) }
	quick := *files
	quick.Entry = func(file string) git.Entry {
		if borrowed(file) {
			return w.log.lastEdit(file, 0).entry
		}
		return files.Entry(file)
	}
	if s.Result, err = load.Load(ctx, &quick, options, similar); err != nil || !w.leansOn(s.Snapshot, borrowed) {
		return s, err
	}
	s.Result, err = load.Load(ctx, files, options, similar)
	return s, err
}

// leansOn reports whether an event that the walk may record could depend on a borrowed file.
func (w *walk) leansOn(snapshot *catalog.Snapshot, borrowed func(string) bool) bool {
	if slices.ContainsFunc(snapshot.Findings, func(f catalog.Finding) bool { return f.Rule == catalog.RuleReference }) {
		return true
	}
	return slices.ContainsFunc(snapshot.Events, func(event *catalog.Event) bool {
		return (len(event.Publishers) > 0 || w.scope.ids[event.ID]) &&
			slices.ContainsFunc(event.Versions, func(version *catalog.Event) bool { return slices.ContainsFunc(filesOf(version), borrowed) })
	})
}
