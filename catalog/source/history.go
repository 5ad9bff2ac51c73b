package source

import (
	"context"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
)

// Confine returns the options for loading the part alone, as its history does.
// Those given must have the view's Joined as their Among.
func (p *Part) Confine(options load.Options) load.Options {
	if options.Source = p.Name; p.hidden != "" {
		options.Exclude = append(slices.Clip(options.Exclude), path.Join(catalog.Mount(p.Name), p.hidden))
	}
	return options
}

// Present carries the part's history, opened with confined options, on to a load of the whole view.
func (p *Part) Present(ctx context.Context, h *history.History, options load.Options, whole *load.Result) (*history.Present, error) {
	switch {
	case p.Committed:
		return h.Until(h.Head, whole.Snapshot), nil
	case options.Among == nil:
		return h.Until(whole.Snapshot, whole.Snapshot), nil
	}
	own, err := load.Load(ctx, p.files, options, whole)
	if err != nil {
		return nil, err
	}
	return h.Until(own.Snapshot, whole.Snapshot), nil
}
