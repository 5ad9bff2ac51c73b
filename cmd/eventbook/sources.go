package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/check/report"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/tree"
)

// scan lists a folder, makes one attempt at each source, and says which cannot
// be had. Unless it is nil, trusted is the tree that lists them in place of the folder.
func (f *scanFlags) scan(ctx context.Context, folder *tree.Folder, trusted tree.Tree) (*source.View, error) {
	files, err := folder.Scan(ctx)
	if err != nil {
		return nil, err
	}
	set := source.New(ctx, folder, f.sources)
	defer set.Close()
	set.Configure(cmp.Or(trusted, files))
	if err := set.WaitForFirstAttempts(ctx); err != nil {
		return nil, err
	}
	view := set.View(files)
	for _, part := range view.Parts {
		if trouble := part.Problem(); trouble != "" {
			fmt.Fprintln(f.stderr(), "eventbook:", report.StripControl(trouble))
		}
	}
	return view, nil
}

// requireSources fails if a source is missing, since no verdict on the rest could be trusted.
func requireSources(view *source.View) error {
	var missing []string
	for _, part := range view.Parts {
		if part.Health() == source.Missing {
			missing = append(missing, part.Name)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("cannot go on without every source; missing: %s", strings.Join(missing, ", "))
	}
	return nil
}

// otherRepositories names the sources whose files cannot be mended in the root's repository.
func otherRepositories(view *source.View) (names []string) {
	for _, part := range view.Repositories() {
		if part.Name != "" {
			names = append(names, part.Name)
		}
	}
	return names
}

// hasOwnContracts tells a publisher's repository from one that only lists others.
func hasOwnContracts(view *source.View, snapshot *catalog.Snapshot) bool {
	others := otherRepositories(view)
	own := func(file string) bool { return !slices.Contains(others, catalog.SourceOf(file)) }
	return slices.ContainsFunc(snapshot.Services, func(s *catalog.Service) bool { return slices.ContainsFunc(s.Files, own) }) ||
		slices.ContainsFunc(snapshot.Events, func(e *catalog.Event) bool { return own(e.Message.At.File) }) ||
		slices.ContainsFunc(snapshot.Types, func(t *catalog.SharedType) bool { return !t.Unrelated && own(t.Schema.Position().File) })
}

// loadedSide is a tree with what has been loaded from it.
type loadedSide struct {
	tree.Side
	result *load.Result
}

// loadSide reads the files of a view, and reuses what it can of another result, which may be nil.
// It leaves out the files that are withdrawn, as well as those that the tree and the flags exclude.
// With a withheldError, it still returns the side.
func (f *scanFlags) loadSide(ctx context.Context, name string, view *source.View, files tree.Tree, previous *load.Result, withdrawn ...string) (loadedSide, error) {
	options, err := f.options()
	if err != nil {
		return loadedSide{}, err
	}
	options.Exclude = append(options.Exclude, withdrawn...)
	if previous != nil {
		// This is the older side of a comparison, and the change may be what mends its configuration.
		options.StandInFilters = previous.Snapshot.Config
	}
	result, err := loadGuarded(ctx, view, files, options, previous)
	if err != nil {
		return loadedSide{}, err
	}
	return loadedSide{tree.Side{Name: name, Files: files, Snapshot: result.Snapshot}, result}, requireFilters(result)
}

// loadGuarded is load.Guarded with the commits of a view, which are read only if they are asked for.
func loadGuarded(ctx context.Context, view *source.View, files tree.Tree, options load.Options, previous *load.Result) (*load.Result, error) {
	options.IsShallow = view.ShallowParts(ctx)
	lastGood := sync.OnceValues(func() (*history.LastGood, error) {
		withHead := view.WithHead(ctx)
		if !history.HasCommits(withHead) {
			return nil, nil
		}
		log, err := history.ReadLog(ctx, withHead, nil)
		if err != nil {
			return nil, err
		}
		return history.NewLastGood(log, load.Options{}), nil
	})
	return load.Guarded(ctx, files, options, previous, func(file string, now *load.Result) (*load.Result, error) {
		past, err := lastGood()
		if past == nil {
			return nil, err
		}
		return past.Committed(ctx, file, now)
	})
}

// withheldError says why the root or a source is left out of a load.
type withheldError struct{ cause catalog.Finding }

func (e withheldError) Error() string {
	return report.StripControl(e.cause.Located())
}

// requireFilters fails if it is not known what a configuration excludes.
func requireFilters(result *load.Result) error {
	if withheld := result.Withheld(); len(withheld) > 0 {
		return withheldError{withheld[0]}
	}
	return nil
}

// reportSubmodules names the submodules that a side lacks, unless they are excluded.
func (f *scanFlags) reportSubmodules(side loadedSide) {
	for _, missing := range tree.Unavailable(side.Files) {
		if missing.Cause == tree.SubmoduleNotCheckedOut && !missing.ExcludedBy(side.Snapshot.Config.Exclude) {
			fmt.Fprintln(f.stderr(), "eventbook: some files are not read, since", report.StripControl(missing.Error()))
		}
	}
}
