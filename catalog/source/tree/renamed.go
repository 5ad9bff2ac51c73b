package tree

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"eventbook/catalog/source/git"
)

// FindRenamedFolder returns a checkout's folder as it is in a commit that has it under
// another name, or nil. That is where most of the named files have left since.
func FindRenamedFolder(ctx context.Context, checkout *git.Checkout, commit string, names []string) (*Committed, error) {
	former := &git.Checkout{Dir: checkout.Top, Top: checkout.Top, GitDir: checkout.GitDir}
	entries, err := former.Entries(ctx, commit)
	if err != nil {
		return nil, err
	}
	left := countMovedFiles(checkout.Top, entries, names)
	prefixes := slices.Sorted(maps.Keys(left))
	i := slices.IndexFunc(prefixes, func(prefix string) bool { return 2*left[prefix] >= len(names) })
	if i < 0 {
		return nil, nil
	}
	former.Prefix = prefixes[i]
	return commitBelow(ctx, former, commit, former.Prefix)
}

// countMovedFiles counts, for each folder of a commit, the named files that it had and has no longer.
func countMovedFiles(top string, entries []git.Entry, names []string) map[string]int {
	named, left := map[string]bool{}, map[string]int{}
	for _, name := range names {
		named[name] = true
	}
	for _, entry := range entries {
		for name, more := entry.Path, true; more; _, name, more = strings.Cut(name, "/") {
			if !named[name] {
				continue
			}
			if _, err := os.Lstat(filepath.Join(top, entry.Path)); err != nil {
				left[strings.TrimSuffix(entry.Path, name)]++
			}
		}
	}
	return left
}
