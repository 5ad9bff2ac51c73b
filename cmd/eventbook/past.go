package main

import (
	"context"
	"fmt"
	"io"

	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
)

// pastReader is a catalog's history for a command that is about one event.
type pastReader struct {
	*history.WorktreeHistory
	cache  history.Cache
	stderr io.Writer
}

// openPast returns nil for a catalog without commits. It reads all history only if the cache folder has some to build on.
func (f *scanFlags) openPast(ctx context.Context, view *source.View, loaded *load.Result) (*pastReader, error) {
	view = view.WithHead(ctx)
	options, err := f.options()
	if err != nil || !history.HasCommits(view) {
		return nil, err
	}
	log, err := history.ReadLog(ctx, view, nil)
	if err != nil {
		return nil, err
	}
	h, err := history.Open(ctx, log, options, loaded.Snapshot.Config, loaded)
	if err != nil {
		return nil, err
	}
	past := &pastReader{h.WithWorktree(loaded.Snapshot), f.historyCache(), f.stderr()}
	if kept := past.cache.Read(h); kept != nil {
		if err := past.readAll(ctx, kept); err != nil {
			return nil, err
		}
	}
	return past, nil
}

// readAll reads the commits that an earlier archive, which may be nil, lacks, and keeps the result.
func (p *pastReader) readAll(ctx context.Context, earlier *history.Archive) error {
	archive, err := p.ReadAll(ctx, earlier)
	if err != nil {
		return err
	}
	if err := p.cache.Write(p.History, archive, earlier); err != nil {
		fmt.Fprintf(p.stderr, "The history cannot be kept in the cache folder: %v.\n", err)
	}
	return nil
}
