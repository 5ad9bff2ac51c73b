package main

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/report"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/tree"
)

// review compares a load with a commit. The commit is read by its own
// configuration, so that a change cannot hide an event by excluding its file.
func (f *checkFlags) review(ctx context.Context, view *source.View, commit string, loaded *load.Result) (*change.Report, error) {
	view, err := f.atBase(ctx, view, commit, loaded.Snapshot)
	if err != nil {
		return nil, err
	}
	before, err := f.loadView(ctx, view, loaded)
	if err != nil {
		return nil, err
	}
	return change.Compare(before.Snapshot, loaded.Snapshot, catalog.Today()), nil
}

// atBase returns a view at a commit. If the change renames the catalog's folder,
// every event would seem new and pass, so the folder is looked for by its files.
func (f *checkFlags) atBase(ctx context.Context, view *source.View, commit string, now *catalog.Snapshot) (*source.View, error) {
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

// scanWithBase returns the work tree with its sources and, with --base, its
// merge base. The change under review then has no say in sources and mappings.
func (f *checkFlags) scanWithBase(ctx context.Context, folder *tree.Folder) (view *source.View, base string, err error) {
	if f.base == "" {
		view, err = f.scan(ctx, folder, nil)
		return view, "", err
	}
	if base, err = resolveRef(ctx, folder, f.base); err != nil {
		return nil, "", fmt.Errorf("--base %w", err)
	}
	// The base's tip also lists the subscribers that have come since the branch was made.
	tip, err := tree.Commit(ctx, folder.Checkout, base)
	if head := folder.Checkout.Head(ctx).Commit; head != "" && err == nil {
		base, err = folder.Checkout.MergeBase(ctx, base, head)
	}
	if err != nil {
		return nil, "", err
	}
	parted, err := tree.Commit(ctx, folder.Checkout, base)
	if err == nil {
		view, err = f.scan(ctx, folder, tip)
	}
	if err != nil {
		return nil, "", err
	}
	return view.WithMappingsFrom(parted), base, nil
}
