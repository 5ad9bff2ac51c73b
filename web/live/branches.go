package live

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/git"
	"eventbook/catalog/load"
	"eventbook/catalog/tree"
)

// Branch is one whose own commits touch contracts.
type Branch struct {
	git.Ref
	// Ahead counts the commits that HEAD lacks, and Files lists the contracts that they touch.
	Ahead int
	Files []string
}

// Refs lists the branches and tags, the most recent first. A branch of the
// origin is left out where the local one is at the same commit.
func (r *Repository) Refs(ctx context.Context) ([]git.Ref, error) {
	if r.checkout == nil {
		return nil, ErrNoHistory
	}
	refs, err := r.checkout.Refs(ctx)
	tips := map[string]string{}
	for _, ref := range refs {
		tips["origin/"+ref.Name] = ref.Tip.ID
	}
	return slices.DeleteFunc(refs, func(ref git.Ref) bool { return tips[ref.Name] == ref.Tip.ID }), err
}

// Branches returns those of the refs that change contracts. It loads no
// catalog, and so stays cheap however many there are.
func (r *Repository) Branches(ctx context.Context, refs []git.Ref) ([]Branch, error) {
	current := r.site.Current()
	if !current.HasHistory() {
		return nil, ErrNoHistory
	}
	key := append([]string{current.origin.Commit, current.Snapshot.Digest.String()}, current.Snapshot.Config.Exclude...)
	for _, ref := range refs {
		key = append(key, ref.Name, ref.Tip.ID)
	}
	return r.branches.get(ctx, catalog.DigestOf(key...), func() (branches []Branch, err error) {
		ahead, err := r.checkout.Ahead(r.ctx, current.origin.Commit)
		sorter := contractSorter{r.checkout, current.Snapshot, map[git.Entry]bool{}}
		for _, ref := range refs {
			if ref.Tag {
				continue
			}
			commits := ahead.From(ref.Tip.ID)
			if files := sorter.touched(commits); len(files) > 0 {
				branches = append(branches, Branch{ref, len(commits), files})
			}
		}
		return branches, err
	})
}

// contractSorter tells contracts from other files.
type contractSorter struct {
	checkout *git.Checkout
	snapshot *catalog.Snapshot
	known    map[git.Entry]bool
}

func (s contractSorter) touched(commits []*git.Commit) []string {
	files := map[string]bool{}
	for _, commit := range commits {
		for _, file := range commit.Files {
			counts, known := s.known[file.Entry]
			if !known {
				counts = s.counts(file.Entry)
				s.known[file.Entry] = counts
			}
			if counts {
				files[file.Path] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(files))
}

// counts reports whether the catalog uses a file, or would if it had it.
func (s contractSorter) counts(file git.Entry) bool {
	config, files := s.snapshot.Config, s.snapshot.Files
	switch {
	case config.Exclude.Match(file.Path):
		return false
	case files.Used(file.Path):
		return true
	case !load.Candidate(file.Path) || len(config.Include) > 0 && !config.Include.Match(file.Path):
		return false
	}
	// A new manual or example is known by its event's name.
	stem, isManual := strings.CutSuffix(path.Base(file.Path), ".md")
	if folder := path.Dir(file.Path); path.Base(path.Dir(folder)) == "examples" {
		stem, isManual = path.Base(folder), true
	}
	if isManual {
		return stem == "manual" || s.snapshot.Named[catalog.Slug(stem)] != nil
	}
	alone := &tree.Committed{Checkout: s.checkout, Names: []string{file.Path}, Entry: func(string) git.Entry { return file }}
	return load.Sniff(alone, file.Path) != load.Other
}
