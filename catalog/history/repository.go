package history

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git"
)

// ErrNoCommits reports that a catalog lies in no checkout, or in one without a commit.
var ErrNoCommits = errors.New("this catalog is not in a git repository with commits")

// repository is the first-parent line of one repository, up to one commit. The
// root and several sources may be folders of it.
type repository struct {
	head    string
	folders []sourceFolder
	// commits are those that change one of the folders, the latest first.
	commits []git.Commit
	shallow bool
}

// sourceFolder is the root or a source, as a folder of its repository.
type sourceFolder struct {
	source   string
	checkout *git.Checkout
	// hidden is the root's folder within it, which is not read twice.
	hidden string
	// names lists every file that it has ever had, by its path in the catalog.
	names []string
	// lacking counts the commits whose submodules this clone cannot read.
	lacking int
}

// HasCommits reports whether a view has a history to read.
func HasCommits(view *source.View) bool { return len(repositoriesOf(view)) > 0 }

// repositoriesOf returns a view's repositories, not yet read, with the root's first.
func repositoriesOf(view *source.View) (repositories []*repository) {
	type line struct{ top, head string }
	known := map[line]*repository{}
	for _, part := range view.Parts {
		if part.Checkout == nil || part.Commit == "" || part.Files() == nil {
			continue
		}
		key := line{part.Checkout.Top, part.Commit}
		if known[key] == nil {
			known[key] = &repository{head: part.Commit}
			repositories = append(repositories, known[key])
		}
		known[key].folders = append(known[key].folders, sourceFolder{source: part.Name, checkout: part.Checkout, hidden: part.Hidden()})
	}
	return repositories
}

// name is that of its first source, or "" if it holds the root.
func (r *repository) name() string { return r.folders[0].source }

func (r *repository) sameAs(other *repository) bool {
	return r.head == other.head && slices.EqualFunc(r.folders, other.folders, func(a, b sourceFolder) bool {
		return a.source == b.source && a.checkout == b.checkout && a.hidden == b.hidden
	})
}

// read fills in the commits, from the previous log if that has the same. The log may be nil.
func (r *repository) read(ctx context.Context, previous *Log) error {
	if previous != nil {
		if i := slices.IndexFunc(previous.repositories, r.sameAs); i >= 0 {
			*r = *previous.repositories[i]
			return nil
		}
	}
	for i := range r.folders {
		commits, err := r.folders[i].log(ctx, r.head)
		switch {
		case err != nil:
			return err
		case i == 0:
			r.commits = commits
		case len(commits) != len(r.commits):
			return errors.New("the repository changed while its log was read")
		default:
			for n := range commits {
				r.commits[n].Files = append(r.commits[n].Files, commits[n].Files...)
			}
		}
	}
	r.commits = slices.DeleteFunc(r.commits, func(commit git.Commit) bool { return len(commit.Files) == 0 })
	r.shallow = r.folders[0].checkout.Shallow(ctx)
	return ctx.Err()
}

// log returns every commit up to one, each with what it changes in the folder. It also fills in the names.
func (f *sourceFolder) log(ctx context.Context, head string) ([]git.Commit, error) {
	commits, err := f.checkout.Log(ctx, head)
	names := map[string]bool{}
	for i := range commits {
		files := slices.DeleteFunc(commits[i].Files, func(file git.FileChange) bool { return isBelow(file.Path, f.hidden) })
		for n := range files {
			if f.source != "" {
				files[n].Path = path.Join(catalog.SourceFolder(f.source), files[n].Path)
			}
			names[files[n].Path] = true
		}
		commits[i].Files = files
		if commits[i].LacksSubmodule {
			f.lacking++
		}
	}
	f.names = slices.Sorted(maps.Keys(names))
	return commits, err
}
