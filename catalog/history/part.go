package history

import (
	"context"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
)

// Confine returns the options for loading the part alone, as its history does.
// Those given must have the view's Joined as their Among.
func Confine(p *source.Part, options load.Options) load.Options {
	if options.Source = p.Name; p.Hidden() != "" {
		options.Exclude = append(slices.Clip(options.Exclude), path.Join(catalog.Mount(p.Name), p.Hidden()))
	}
	return options
}

// UntilPart adds a part's uncommitted changes to its history, which was opened with confined options.
func (h *History) UntilPart(ctx context.Context, p *source.Part, options load.Options, whole *load.Result) (*Present, error) {
	switch {
	case p.Committed:
		return h.Until(h.Head, whole.Snapshot), nil
	case options.Among == nil:
		return h.Until(whole.Snapshot, whole.Snapshot), nil
	}
	own, err := load.Load(ctx, p.Files(), options, whole)
	if err != nil {
		return nil, err
	}
	return h.Until(own.Snapshot, whole.Snapshot), nil
}
