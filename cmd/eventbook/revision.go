package main

import (
	"context"
	"fmt"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/tree"
)

// revision returns the commit that a ref names in a folder's checkout.
func revision(ctx context.Context, folder *tree.Folder, ref string) (string, error) {
	if folder.Checkout == nil {
		return "", fmt.Errorf("%q cannot be looked up as a ref in %s: %w", ref, folder.Dir, folder.NoGit)
	}
	commit, err := folder.Checkout.Revision(ctx, ref)
	if err != nil && folder.Checkout.Shallow(ctx) {
		return "", fmt.Errorf("%w in this shallow clone (fetch all of its history)", err)
	}
	return commit, err
}

// loadCommit reads a view with its root as it is in a commit, without what today's configuration excludes.
func (f *scanFlags) loadCommit(ctx context.Context, view *source.View, commit string, today *catalog.Config, previous *load.Result) (*load.Result, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	if view, err = view.At(ctx, "", commit); err != nil {
		return nil, err
	}
	return load.Load(ctx, view.Tree(), options.Withholding(today), previous)
}
