package history

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/parallel"
)

// Log holds the commits of all of a catalog's repositories as one list, ordered
// by time. It gives the files at any of them, at a cost that does not grow with
// the catalog. A commit is known by its position, and 0 is the latest. It is immutable.
type Log struct {
	repositories []*repository
	steps        []step
	position     map[stepID]int
	// positions holds those of each repository's commits, in rising order.
	positions map[*repository][]int
	// edits holds the changes of every file that there has ever been, the latest first.
	edits map[string][]fileEdit
	// withoutGit holds the files of the sources that have no commits. They are the same at every position.
	withoutGit map[string]tree.Tree
	// joined has the listing and the settings for a catalog with sources. It is nil for one without.
	joined *tree.Joined
}

// step is one commit. The paths of its files are those of the catalog.
type step struct {
	*git.Commit
	repository *repository
	// order is the commit's time, or its child's if that is earlier.
	order time.Time
}

// stepID names a commit in a way that does not depend on the log's length.
type stepID struct{ Repository, Commit string }

func (s step) id() stepID { return stepID{s.repository.name(), s.ID} }

// withoutFiles returns the commit as an entry holds it.
func (s step) withoutFiles() git.Commit {
	commit := *s.Commit
	commit.Files = nil
	return commit
}

type fileEdit struct {
	position int
	entry    git.Entry
}

// ReadLog reads the log of every part of a view that has a commit. The previous
// log, which may be nil, saves asking git about the repositories that have not moved.
// A repository that cannot be read counts as one without git, unless none can be.
func ReadLog(ctx context.Context, view *source.View, previous *Log) (*Log, error) {
	wanted := repositoriesOf(view)
	failures, err := parallel.Map(ctx, wanted, func(r *repository) error { return r.read(ctx, previous) })
	if err != nil {
		return nil, err
	}
	l := &Log{position: map[stepID]int{}, positions: map[*repository][]int{}, edits: map[string][]fileEdit{}, withoutGit: map[string]tree.Tree{}}
	for _, part := range view.Parts {
		if part.Files() != nil {
			l.withoutGit[part.Name] = part.Files()
		}
	}
	for i, r := range wanted {
		if failures[i] == nil {
			l.add(r)
		}
	}
	if len(l.repositories) == 0 {
		return nil, cmp.Or(cmp.Or(failures...), ErrNoCommits)
	}
	l.sortSteps()
	if view.HasSources() {
		l.joined = tree.Join(l.parts(state{}), view.Settings())
	}
	return l, nil
}

func (l *Log) add(r *repository) {
	l.repositories = append(l.repositories, r)
	for _, folder := range r.folders {
		delete(l.withoutGit, folder.source)
	}
	for i := range r.commits {
		next := step{Commit: &r.commits[i], repository: r, order: r.commits[i].Time}
		if i > 0 && l.steps[len(l.steps)-1].order.Before(next.order) {
			next.order = l.steps[len(l.steps)-1].order
		}
		l.steps = append(l.steps, next)
	}
}

// sortSteps merges the repositories' commits by time. Within one second the
// root's count as later, since the root mostly refers to its sources.
func (l *Log) sortSteps() {
	slices.SortStableFunc(l.steps, func(a, b step) int { return b.order.Compare(a.order) })
	for position, s := range l.steps {
		l.position[s.id()] = position
		l.positions[s.repository] = append(l.positions[s.repository], position)
		for _, file := range s.Files {
			l.edits[file.Path] = append(l.edits[file.Path], fileEdit{position, file.Entry})
		}
	}
}

// layout describes how the catalog is made of its repositories, whatever commits they are at.
func (l *Log) layout() string {
	var text strings.Builder
	for _, r := range l.repositories {
		fmt.Fprintln(&text, "shallow:", r.shallow)
		for _, folder := range r.folders {
			fmt.Fprintf(&text, "%q %q %q %d\n", folder.source, folder.checkout.Prefix, folder.hidden, folder.lacking)
		}
	}
	if l.joined != nil {
		fmt.Fprintln(&text, l.joined.Sources(), l.joined.Refs, l.joined.Moved)
	}
	return text.String()
}

// lastEdit returns the edit that a file's content at a position comes from. Its
// position is past the oldest commit if the file did not exist yet.
func (l *Log) lastEdit(path string, position int) fileEdit {
	edits := l.edits[path]
	i, _ := slices.BinarySearchFunc(edits, position, func(e fileEdit, position int) int { return e.position - position })
	if i == len(edits) {
		return fileEdit{position: len(l.steps)}
	}
	return edits[i]
}

// HasHadSince reports whether a commit at or after a time gave a file some content,
// named by its blob id. For "", that is whether one deleted it.
func (l *Log) HasHadSince(file, blob string, since time.Time) bool {
	return slices.ContainsFunc(l.edits[file], func(edit fileEdit) bool {
		return edit.entry.Blob == blob && !l.steps[edit.position].Time.Before(since)
	})
}

// commitAt returns the id of a repository's latest commit at a position, or "" before its first.
func (l *Log) commitAt(r *repository, position int) string {
	positions := l.positions[r]
	i, _ := slices.BinarySearch(positions, position)
	if i == len(positions) {
		return ""
	}
	return l.steps[positions[i]].ID
}

// state says which commit each repository is at.
type state struct {
	position int
	// shifted, unless nil, is a repository that is at shiftedTo instead.
	shifted   *repository
	shiftedTo int
}

// tree returns the catalog's files in a state. Past the oldest commit there are none.
func (l *Log) tree(at state) tree.Tree {
	parts := l.parts(at)
	if l.joined == nil {
		return parts[""]
	}
	return l.joined.WithParts(parts)
}

func (l *Log) parts(at state) map[string]tree.Tree {
	parts := maps.Clone(l.withoutGit)
	for _, r := range l.repositories {
		position := at.position
		if r == at.shifted {
			position = at.shiftedTo
		}
		for _, folder := range r.folders {
			parts[folder.source] = &tree.Committed{
				Checkout: folder.checkout, Commit: l.commitAt(r, position), Names: folder.names,
				Entry: func(path string) git.Entry { return l.lastEdit(path, position).entry },
			}
		}
	}
	return parts
}

// isConfig reports whether a file is the eventbook.yaml of the root or of a source.
func isConfig(file string) bool {
	_, name := catalog.SplitSource(file)
	return slices.Contains(catalog.ConfigFiles(), name)
}

func isBelow(file, folder string) bool { return folder != "" && strings.HasPrefix(file, folder+"/") }
