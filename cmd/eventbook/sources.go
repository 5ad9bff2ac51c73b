package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"eventbook/catalog/load"
	"eventbook/catalog/report"
	"eventbook/catalog/source"
	"eventbook/catalog/tree"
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
	if err := set.Settle(ctx); err != nil {
		return nil, err
	}
	view := set.View(files)
	for _, part := range view.Parts {
		if trouble := part.Trouble(); trouble != "" {
			fmt.Fprintln(f.stderr(), "eventbook:", report.Harmless(trouble))
		}
	}
	return view, nil
}

// whole fails if a source is missing, since no verdict on the rest could be trusted.
func whole(view *source.View) error {
	var missing []string
	for _, part := range view.Parts {
		if part.Health() == source.Missing {
			missing = append(missing, part.Name)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("cannot check without every source; missing: %s", strings.Join(missing, ", "))
	}
	return nil
}

// loadView reads a view, and reuses what it can of another result, which may be nil.
func (f *scanFlags) loadView(ctx context.Context, view *source.View, previous *load.Result) (*load.Result, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	return load.Load(ctx, view.Tree(), options, previous)
}
