package live

import (
	"context"
	"errors"
	"log/slog"

	"eventbook/catalog/load"
	"eventbook/catalog/source"
)

// LoadOnce returns a site that shows a view for good. It watches no files and builds no
// search index, and its history has been read. The options Dir, FS and Remote do not count.
func LoadOnce(ctx context.Context, view *source.View, options Options) (*Site, error) {
	if options.Logger == nil {
		options.Logger = slog.New(slog.DiscardHandler)
	}
	s := &Site{options: options, searchable: make(chan struct{}), stopped: make(chan struct{})}
	close(s.searchable)
	close(s.stopped)
	s.repository = newRepository(ctx, s)
	view = view.WithHead(ctx)
	log := s.repository.logOf(view, nil)
	options.Load.IsShallow = view.ShallowParts(ctx)
	loaded, err := load.Repaired(ctx, view.Tree(), options.Load, nil, func(file string, now *load.Result) (*load.Result, error) {
		return log.committed(ctx, file, now), nil
	})
	if err != nil {
		return nil, err
	}
	edition := newEdition(loaded, view)
	edition.prepareIndex(ctx, s.Current)
	edition.reports.checker = &s.checker
	s.repository.attachHistory(edition, log, nil, true)
	s.published.Store(&publication{edition: edition, replaced: make(chan struct{})})
	if _, err := edition.Archive(ctx); err != nil && !errors.Is(err, ErrNoHistory) {
		return nil, err
	}
	return s, nil
}
