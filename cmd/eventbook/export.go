package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"eventbook/catalog"
	"eventbook/catalog/check/report"
	"eventbook/catalog/source/tree"
	"eventbook/static"
	"eventbook/web/export"
	"eventbook/web/live"
)

type exportFlags struct {
	scanFlags
	out, baseURL string
}

func exportCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:   "export DIR --out FOLDER",
		Short: "Write the portal as files, for GitHub Pages, GitLab Pages or a bucket",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.export(cmd.Context(), args[0], cmd.ErrOrStderr())
		},
	}
	flags.register(cmd)
	cmd.Flags().StringVar(&flags.out, "out", "", "write to `FOLDER`, which must be new, empty or an earlier export")
	cmd.Flags().StringVar(&flags.baseURL, "base-url", "", "the `URL` at which people will reach the export, for feeds, calendars and Backstage")
	return cmd
}

func (f *exportFlags) export(ctx context.Context, dir string, terminal io.Writer) error {
	started := time.Now()
	if f.out == "" {
		return errors.New("name the folder to write to with --out")
	}
	base, err := parseBaseURL(f.baseURL)
	if err != nil {
		return err
	}
	if err := export.CheckFolder(f.out); err != nil {
		return err
	}
	logger := slog.New(slog.NewTextHandler(terminal, nil))
	fmt.Fprintf(terminal, "Reading %s and its history\n", dir)
	site, err := f.loadSite(ctx, dir, logger)
	if err != nil {
		return err
	}
	snapshot, assets := site.Current().Snapshot, static.Load()
	fmt.Fprintf(terminal, "Read %s of %s\n", catalog.Count(len(snapshot.Events), "event"), catalog.Count(len(snapshot.Services), "service"))
	for _, finding := range snapshot.Unreadable {
		fmt.Fprintln(terminal, "eventbook:", report.StripControl(finding.Located()))
	}
	if archive, err := site.Current().Archive(ctx); err == nil && archive.Shallow() {
		fmt.Fprintln(terminal, "eventbook: this clone is shallow, so the export lacks past versions and old links; run git fetch --unshallow first")
	}
	if assets.SearchLibrary() == nil {
		fmt.Fprintln(terminal, "eventbook: this binary was built without its search library, so the export has no search; use a release, or build with make")
	}
	summary, err := export.Write(ctx, site, export.Options{
		Folder: f.out, BaseURL: base, Today: catalog.Today(), Assets: assets, Logger: logger,
		Progress: func(done, known int) { fmt.Fprintf(terminal, "Writing pages: %d of %d found so far\n", done, known) },
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(terminal, "Wrote %s (%.1f MB) to %s in %s\n",
		catalog.Count(summary.Files, "file"), float64(summary.Bytes)/1e6, f.out, time.Since(started).Round(time.Millisecond))
	return nil
}

// loadSite reads the catalog. It fails if a part is missing, whose pages the export would delete.
func (f *exportFlags) loadSite(ctx context.Context, dir string, logger *slog.Logger) (*live.Site, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	folder, err := tree.OpenFolder(ctx, dir)
	if err != nil {
		return nil, err
	}
	// The loader knows an earlier export by its list of files, but git may ignore that list alone.
	switch inner := pathWithin(dir, f.out); inner {
	case "":
	case ".":
		return nil, errors.New("--out must be another folder than DIR")
	default:
		options.Exclude = append(options.Exclude, catalog.PatternBelow(inner))
	}
	view, err := f.scan(ctx, folder, nil)
	if err == nil {
		err = requireSources(view)
	}
	if err != nil {
		return nil, err
	}
	site, err := live.LoadOnce(ctx, view, live.Options{Load: options, Sources: f.sources, HistoryCache: f.historyCache(), Logger: logger})
	if err != nil {
		return nil, err
	}
	if withheld := site.Current().Withheld(); len(withheld) > 0 {
		return nil, withheldError{withheld[0]}
	}
	return site, nil
}

// pathWithin returns the path of a folder below dir, or "" if it lies elsewhere. The folder need not exist.
func pathWithin(dir, folder string) string {
	inner, err := filepath.Rel(realPath(dir), realPath(folder))
	if err != nil || !filepath.IsLocal(inner) {
		return ""
	}
	return filepath.ToSlash(inner)
}

// realPath returns an absolute path with no symbolic links in the part of it that exists.
func realPath(name string) string {
	name, _ = filepath.Abs(name)
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	} else if !errors.Is(err, os.ErrNotExist) || filepath.Dir(name) == name {
		return name
	}
	return filepath.Join(realPath(filepath.Dir(name)), filepath.Base(name))
}
