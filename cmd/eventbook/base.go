package main

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/design"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/check/report"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git"
	"eventbook/catalog/source/tree"
)

// baseCommits are the commits of --base: where the change began, and where the base is now.
type baseCommits struct{ fork, tip string }

// review compares the work tree with the base, fills in a result's Changes and Design.
// It returns the catalog as the rules are to judge it, and the baseline whose findings do not
// count, which is nil with --all-findings. Each commit is read by its own configuration, so
// that a change cannot hide an event by excluding its file.
func (f *checkFlags) review(ctx context.Context, result *report.Result, view *source.View, commits baseCommits, head loadedSide) (*catalog.Snapshot, *lint.Baseline, error) {
	fork, err := f.loadBase(ctx, view, commits.fork, "the merge base", head)
	if err != nil {
		return nil, nil, err
	}
	err = tree.RequireComparable(fork.Side, head.Side)
	tip := fork
	if err == nil && commits.tip != commits.fork {
		if tip, err = f.loadBase(ctx, view, commits.tip, f.base, fork); err != nil {
			return nil, nil, err
		}
		err = tree.RequireComparable(fork.Side, tip.Side)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("cannot review the change: %w", err)
	}
	base, today := change.Base{Fork: fork.Snapshot, Tip: tip.Snapshot}, catalog.Today()
	result.Changes = change.CompareToBase(base, head.Snapshot, today)
	result.Design = design.OfChange(result.Changes, base, head.Snapshot, today)
	if f.allFindings {
		return head.Snapshot, nil, nil
	}
	result.Lowered = lint.LoweredRules(tip.Snapshot.Config, head.Snapshot.Config)
	return lint.HeldToBase(tip.Snapshot.Config, head.Snapshot), new(lint.NewBaseline(fork.Side, head.Side, result.Changes.Earlier())), nil
}

// addSince adds findings from outside the files to the report on a change. Nobody knows what
// held before it, so the change answers for those about the events that it touches.
func addSince(baseline lint.Baseline, checked *lint.Report, snapshot *catalog.Snapshot, outside []lint.ExternalFinding) *lint.Report {
	isTouched := func(f lint.ExternalFinding) bool { return baseline.Touches(f.Event) }
	untouched, _ := lint.Judge(snapshot, slices.DeleteFunc(slices.Clone(outside), isTouched))
	checked.Existing = append(checked.Existing, untouched...)
	return checked.With(snapshot, slices.DeleteFunc(outside, func(f lint.ExternalFinding) bool { return !isTouched(f) }))
}

// loadBase loads the view at a commit, and reuses what it can of another side. It leaves out the files that are withdrawn.
func (f *scanFlags) loadBase(ctx context.Context, view *source.View, commit, name string, other loadedSide, withdrawn ...string) (loadedSide, error) {
	view, err := f.atBase(ctx, view, commit, other.Snapshot)
	if err != nil {
		return loadedSide{}, err
	}
	return f.loadSide(ctx, name, view, view.Tree(), other.result, withdrawn...)
}

// atBase returns a view at a commit. If the change renames the catalog's folder,
// every event would seem new and pass, so the folder is looked for by its files.
func (f *scanFlags) atBase(ctx context.Context, view *source.View, commit string, now *catalog.Snapshot) (*source.View, error) {
	checkout := view.Parts[0].Checkout
	at, err := view.At(ctx, "", commit)
	if err != nil || slices.ContainsFunc(at.Tree().Paths(), inRoot) {
		return at, err
	}
	former, err := tree.FindRenamedFolder(ctx, checkout, commit, definingFiles(now))
	if former == nil {
		return at, err
	}
	fmt.Fprintf(f.stderr(), "eventbook: the base has this folder as %s\n", report.StripControl(path.Clean(former.Checkout.Prefix)))
	return at.WithRoot(former), nil
}

func inRoot(file string) bool { return catalog.SourceOf(file) == "" }

// definingFiles returns the root's files in which events are defined.
func definingFiles(snapshot *catalog.Snapshot) []string {
	files := map[string]bool{}
	for _, event := range snapshot.Events {
		if file := event.Message.At.File; inRoot(file) {
			files[file] = true
		}
	}
	return slices.Collect(maps.Keys(files))
}

// scanWithBase returns the work tree with its sources and, with --base, the base's
// commits. The change under review then has no say in sources and mappings.
func (f *checkFlags) scanWithBase(ctx context.Context, folder *tree.Folder) (*source.View, baseCommits, error) {
	if f.base == "" {
		view, err := f.scan(ctx, folder, nil)
		return view, baseCommits{}, err
	}
	commits, err := f.resolveBase(ctx, folder)
	if err != nil {
		return nil, commits, err
	}
	// The base's tip also lists the sources that have come since the branch was made.
	tip, err := tree.Commit(ctx, folder.Checkout, commits.tip)
	if err != nil {
		return nil, commits, err
	}
	fork, err := tree.Commit(ctx, folder.Checkout, commits.fork)
	if err != nil {
		return nil, commits, err
	}
	view, err := f.scan(ctx, folder, tip)
	if err != nil {
		return nil, commits, err
	}
	return view.WithMappingsFrom(fork), commits, nil
}

// resolveBase looks up --base. Whoever stands in a repository and names a folder
// in its submodule means a ref of the former, whose commits say where the submodule was.
func (f *checkFlags) resolveBase(ctx context.Context, folder *tree.Folder) (baseCommits, error) {
	superproject := enclosingSuperproject(ctx, folder.Checkout)
	if superproject == nil {
		return commitsOf(ctx, folder, f.base)
	}
	commits, err := commitsOf(ctx, &tree.Folder{Dir: superproject.Dir, Checkout: superproject}, f.base)
	if err != nil {
		return commits, err
	}
	if commits.fork, err = superproject.SubmoduleCommit(ctx, folder.Checkout, commits.fork); err != nil {
		return commits, err
	}
	commits.tip, err = superproject.SubmoduleCommit(ctx, folder.Checkout, commits.tip)
	return commits, err
}

func commitsOf(ctx context.Context, folder *tree.Folder, ref string) (baseCommits, error) {
	tip, err := resolveRef(ctx, folder, ref)
	if err != nil {
		return baseCommits{}, fmt.Errorf("--base %w", err)
	}
	head := folder.Checkout.Head(ctx).Commit
	if head == "" {
		return baseCommits{fork: tip, tip: tip}, nil
	}
	fork, err := folder.Checkout.MergeBase(ctx, tip, head)
	return baseCommits{fork: fork, tip: tip}, err
}

// enclosingSuperproject returns the repository of the current folder, if a
// checkout, which may be nil, is a submodule of it.
func enclosingSuperproject(ctx context.Context, checkout *git.Checkout) *git.Checkout {
	if checkout == nil {
		return nil
	}
	superproject := checkout.Superproject(ctx)
	if superproject == nil {
		return nil
	}
	current, err := tree.OpenFolder(ctx, ".")
	if err != nil || current.Checkout == nil || current.Checkout.Top != superproject.Top {
		return nil
	}
	return superproject
}
