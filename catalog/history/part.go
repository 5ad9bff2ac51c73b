package history

import (
	"context"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
)

// PartOptions returns the options for loading the part alone, as its history does.
// Those given must have the view's Joined as their Among.
func PartOptions(p *source.Part, options load.Options) load.Options {
	if options.Source = p.Name; p.Hidden() != "" {
		options.Exclude = append(slices.Clip(options.Exclude), path.Join(catalog.SourceFolder(p.Name), p.Hidden()))
	}
	return options
}

// WithWorktreeOf adds a part's uncommitted changes to its history, which was opened with confined options.
func (h *History) WithWorktreeOf(ctx context.Context, p *source.Part, options load.Options, whole *load.Result) (*WorktreeHistory, error) {
	switch {
	case p.Committed:
		return h.WithWorktree(h.Head, whole.Snapshot), nil
	case options.Sources == nil:
		return h.WithWorktree(whole.Snapshot, whole.Snapshot), nil
	}
	own, err := load.Load(ctx, p.Files(), options, whole)
	if err != nil {
		return nil, err
	}
	return h.WithWorktree(own.Snapshot, whole.Snapshot), nil
}
