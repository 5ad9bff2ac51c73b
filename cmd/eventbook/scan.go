package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/tree"
)

// scanFlags are the options of every command that scans a folder.
type scanFlags struct {
	include, exclude []string
	sources          source.Options
	// stderr is where a source that cannot be had is reported.
	stderr func() io.Writer
}

func (f *scanFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.include, "include", nil, "count only files that match `GLOB` as contracts (may be repeated)")
	cmd.Flags().StringArrayVar(&f.exclude, "exclude", nil, "leave out files that match `GLOB` (may be repeated)")
	cmd.Flags().StringVar(&f.sources.Cache, "cache", "", "keep the history and copies of remote sources in `FOLDER` (default: eventbook in the user's cache folder)")
	cmd.Flags().StringArrayVar(&f.sources.AllowPaths, "allow-path", nil, "let sources lie in `FOLDER`, outside DIR (may be repeated)")
	f.stderr = cmd.ErrOrStderr
}

func (f *scanFlags) options() (load.Options, error) {
	for _, glob := range slices.Concat(f.include, f.exclude) {
		if !doublestar.ValidatePattern(filepath.ToSlash(glob)) {
			return load.Options{}, fmt.Errorf("%q is not a valid glob", glob)
		}
	}
	return load.Options{Include: patterns(f.include), Exclude: patterns(f.exclude)}, nil
}

func (f *scanFlags) historyCache() history.Cache {
	return history.Cache{Dir: source.CacheFolder(f.sources.Cache, "history")}
}

func patterns(globs []string) (converted catalog.Patterns) {
	for _, glob := range globs {
		converted = append(converted, filepath.ToSlash(glob))
	}
	return converted
}

// load reads a folder, and reuses what it can of another result, which may be nil.
func (f *scanFlags) load(ctx context.Context, dir string, previous *load.Result) (*source.View, *load.Result, error) {
	folder, err := tree.OpenFolder(ctx, dir)
	if err != nil {
		return nil, nil, err
	}
	view, err := f.scan(ctx, folder, nil)
	if err != nil {
		return nil, nil, err
	}
	side, err := f.loadSide(ctx, dir, view, view.Tree(), previous)
	return view, side.result, err
}
