package live

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git"
	"eventbook/catalog/source/tree"
)

// Branch is one whose own commits touch contracts.
type Branch struct {
	git.Ref
	// Ahead counts the commits that HEAD lacks, and Files lists the contracts that they touch.
	Ahead int
	Files []string
}

// Refs lists the root's branches and tags and the sources' branches, the most
// recent first. A branch of the origin is left out where the local one is at the same commit.
func (r *Repository) Refs(ctx context.Context) (all []git.Ref, err error) {
	parts := r.site.Current().view.Repositories()
	if len(parts) == 0 {
		return nil, ErrNoHistory
	}
	for _, part := range parts {
		refs, err := part.Checkout.Refs(ctx)
		if err != nil && part.Name == "" {
			return nil, err
		}
		tips := map[string]string{}
		for _, ref := range refs {
			tips["origin/"+ref.Name] = ref.Tip.ID
		}
		for _, ref := range refs {
			if tips[ref.Name] != ref.Tip.ID && (part.Name == "" || !ref.Tag) {
				ref.Name = joinRef(part.Name, ref.Name)
				all = append(all, ref)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b git.Ref) int { return b.Tip.Time.Compare(a.Tip.Time) })
	return all, nil
}

// Branches returns those of the refs that change contracts. It loads no
// catalog, and so stays cheap however many there are.
func (r *Repository) Branches(ctx context.Context, refs []git.Ref) ([]Branch, error) {
	current := r.site.Current()
	if !current.HasHistory() {
		return nil, ErrNoHistory
	}
	key := append([]string{current.view.Commits().String(), current.Snapshot.Digest.String()}, current.Snapshot.Config.Exclude...)
	for _, ref := range refs {
		key = append(key, ref.Name, ref.Tip.ID)
	}
	return r.branches.Get(ctx, catalog.DigestOf(key...), func() ([]Branch, error) { return r.findBranches(current, refs) })
}

func (r *Repository) findBranches(current *Edition, refs []git.Ref) (branches []Branch, err error) {
	filters := map[string]*contractFilter{}
	for _, ref := range refs {
		name, _ := splitRef(ref.Name)
		shown := current.originOf(name).Commit
		if ref.Tag || shown == "" || shown == ref.Tip.ID {
			continue
		}
		filter := filters[name]
		if filter == nil {
			filter = &contractFilter{Part: current.view.Part(name), snapshot: current.Snapshot, known: map[git.Entry]bool{}}
			if filter.ahead, err = filter.Checkout.Ahead(r.ctx, shown); err != nil {
				return nil, err
			}
			filters[name] = filter
		}
		commits := filter.ahead.From(ref.Tip.ID)
		files := filter.changedContracts(commits)
		if len(files) == 0 {
			continue
		}
		log, err := current.history.log.Wait(r.ctx)
		if err != nil {
			return nil, err
		}
		if !filter.isSquashMerged(log, ref.Tip.ID, commits, files) {
			branches = append(branches, Branch{ref, len(commits), files})
		}
	}
	return branches, nil
}

// isSquashMerged reports whether a branch's contracts have reached the shown line by other
// commits: each has had the content there that it has on the branch, since the branch began.
func (s contractFilter) isSquashMerged(log *history.Log, tip string, commits []*git.Commit, files []string) bool {
	began := slices.MinFunc(commits, func(a, b *git.Commit) int { return a.Time.Compare(b.Time) }).Time
	for _, file := range files {
		_, own := catalog.SplitSource(file)
		blob := ""
		if content, err := s.Checkout.Blob(tip+":"+s.Checkout.Prefix+own, document.MaxFileSize+1); err == nil {
			blob = tree.IDOf(content).String()
		}
		if !log.HasHadSince(file, blob, began) {
			return false
		}
	}
	return true
}

// contractFilter tells contracts from other files.
type contractFilter struct {
	*source.Part
	ahead    git.Ahead
	snapshot *catalog.Snapshot
	known    map[git.Entry]bool
}

func (s contractFilter) changedContracts(commits []*git.Commit) []string {
	files := map[string]bool{}
	for _, commit := range commits {
		for _, file := range commit.Files {
			file.Path = path.Join(catalog.SourceFolder(s.Name), file.Path)
			counts, known := s.known[file.Entry]
			if !known {
				counts = s.isContract(file.Entry)
				s.known[file.Entry] = counts
			}
			if counts {
				files[file.Path] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(files))
}

// isContract reports whether the catalog uses a file, or would if it had it.
func (s contractFilter) isContract(file git.Entry) bool {
	config, files := s.snapshot.Config, s.snapshot.Files
	_, own := catalog.SplitSource(file.Path)
	switch {
	case config.Exclude.Match(file.Path):
		return false
	case files.Used(file.Path) || slices.Contains(catalog.ConfigFiles(), own):
		return true
	case !format.Candidate(file.Path) || !config.Include.Includes(file.Path):
		return false
	}
	// A new manual or example is known by its event's name.
	stem, isManual := strings.CutSuffix(path.Base(file.Path), ".md")
	if folder := path.Dir(file.Path); path.Base(path.Dir(folder)) == "examples" {
		stem, isManual = path.Base(folder), true
	}
	if isManual {
		return stem == "manual" || s.snapshot.EventsByName[catalog.Slug(stem)] != nil
	}
	alone := &tree.Committed{Checkout: s.Checkout, Names: []string{file.Path}, Entry: func(string) git.Entry { return file }}
	return load.Sniff(alone, file.Path) != load.Other
}
