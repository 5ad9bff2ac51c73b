// Package export writes the portal as files, for a host that runs no program.
//
// It has no pages of its own. It asks the portal's routes for each address, follows
// the links in their answers, and makes those links lead to the files that it writes.
package export

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/url"
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/static"
	"eventbook/web"
	"eventbook/web/export/searchindex"
	"eventbook/web/live"
)

// Options say where an export goes.
type Options struct {
	// Folder must be missing, empty, or hold an earlier export.
	Folder string
	// BaseURL, unless nil, is where the export will be. Pages work anywhere without it.
	BaseURL *url.URL
	Today   catalog.Date
	// Assets defaults to those of the binary. Without a search library among them, the export has no search.
	Assets *static.Assets
	// Progress, unless nil, is told every second how many addresses are done, of how many that are known so far.
	Progress func(done, known int)
	// Logger defaults to slog.Default.
	Logger *slog.Logger
}

// Summary says how much was written.
type Summary struct {
	Files int
	Bytes int64
}

// Write exports a site that live.LoadOnce has loaded. If it fails, the folder stays as it was.
func Write(ctx context.Context, site *live.Site, options Options) (Summary, error) {
	folder, err := openFolder(options.Folder)
	if err != nil {
		return Summary{}, err
	}
	if options.Assets == nil {
		options.Assets = static.Load()
	}
	var summary Summary
	if err = fill(ctx, folder, site, options); err == nil {
		summary, err = folder.commit()
	}
	if err != nil {
		return Summary{}, errors.Join(err, folder.abandon())
	}
	return summary, nil
}

func fill(ctx context.Context, folder *folder, site *live.Site, options Options) error {
	edition := site.Current()
	archive, err := edition.Archive(ctx)
	if err != nil && !errors.Is(err, live.ErrNoHistory) {
		return err
	}
	start := findSeeds(edition.Snapshot, archive)
	portal := web.Options{Today: func() catalog.Date { return options.Today }, Logger: cmp.Or(options.Logger, slog.Default())}
	w := &writer{renderer: web.NewRenderer(site, options.Assets, portal), folder: folder, samePage: start.samePage}
	if base := options.BaseURL; base != nil {
		w.root = strings.TrimRight(base.EscapedPath(), "/")
		if base.Host != "" {
			w.origin = base.Scheme + "://" + base.Host
		}
	}
	// The index takes much memory while it is made, and so comes before all that stays.
	if options.Assets.SearchLibrary() != nil {
		// Every item is in some list, which leads to its page.
		link := func(path string) string { return outcomeOf(path, true).link }
		if err := searchindex.Write(ctx, edition.Snapshot, options.Today, link, folder.write); err != nil {
			return err
		}
	}
	// Many pages wait for the findings, and would hold up every worker while they are worked out.
	if _, err := edition.Report(ctx, options.Today); err != nil {
		return err
	}
	c := newCrawl(w)
	for _, address := range start.addresses {
		c.add(address, nil)
	}
	defer c.reportProgress(options.Progress)()
	if options.BaseURL != nil {
		if err := c.writeMissingPage(ctx); err != nil {
			return err
		}
	}
	if err := c.run(ctx); err != nil {
		return err
	}
	// Without this, GitHub Pages runs a branch through Jekyll, which turns Markdown into pages.
	return folder.write(".nojekyll", nil)
}

// writeMissingPage writes the page that hosts show for an address with no file.
// It stands at any depth, and so its links must start from the base URL's path.
func (c *crawl) writeMissingPage(ctx context.Context) error {
	answer, err := c.renderer.RenderMissing(ctx)
	if err != nil {
		return err
	}
	return c.writePage("404.html", "/", c.root+"/", answer, func(address string) outcome { return c.add(address, nil) })
}

// reportProgress calls report, which may be nil, every second until stop is called.
func (c *crawl) reportProgress(report func(done, known int)) (stop func()) {
	if report == nil {
		return func() {}
	}
	ticker, stopped := time.NewTicker(time.Second), make(chan struct{})
	go func() {
		for {
			select {
			case <-ticker.C:
				report(c.progress())
			case <-stopped:
				return
			}
		}
	}()
	return func() {
		ticker.Stop()
		// The send waits for a report that is being made.
		stopped <- struct{}{}
	}
}
