package main

import (
	"context"
	"fmt"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/tree"
)

// resolveRef returns the commit that a ref names in a folder's checkout.
func resolveRef(ctx context.Context, folder *tree.Folder, ref string) (string, error) {
	if folder.Checkout == nil {
		return "", fmt.Errorf("%q cannot be looked up as a ref in %s: %w", ref, folder.Dir, folder.NoGit)
	}
	commit, err := folder.Checkout.Revision(ctx, ref)
	if err != nil {
		// A pipeline's clone often has the target branch only as its remote's.
		if remote, err := folder.Checkout.Revision(ctx, "refs/remotes/origin/"+ref); err == nil {
			return remote, nil
		}
	}
	if err != nil && folder.Checkout.Shallow(ctx) {
		return "", fmt.Errorf("%w in this shallow clone (fetch all of its history)", err)
	}
	return commit, err
}

// excludedBy returns what a view's own configurations exclude. Unless standIn
// is set, it fails if that cannot be read.
func excludedBy(ctx context.Context, view *source.View, standIn *catalog.Config) (catalog.Patterns, error) {
	// With no documents to read, a load gives just the configuration.
	loaded, err := loadGuarded(ctx, view, view.Tree(), load.Options{Only: []string{}, StandInFilters: standIn}, nil)
	if err != nil {
		return nil, err
	}
	return loaded.Snapshot.Config.Exclude, requireFilters(loaded)
}
