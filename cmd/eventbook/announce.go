package main

import (
	"context"
	"fmt"
	"io"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/check/report"
	"eventbook/web/live"
)

// reportProgress shows the progress of a long start, and then what was found.
func reportProgress(ctx context.Context, site *live.Site, terminal io.Writer) error {
	started := time.Now()
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	var edition *live.Edition
	loaded := make(chan error, 1)
	go func() {
		var err error
		edition, err = site.First(ctx)
		loaded <- err
	}()
	for {
		select {
		case <-ticker.C:
			done, total := site.Progress()
			fmt.Fprintf(terminal, "Reading files: %d of %d\n", done, total)
		case err := <-loaded:
			if err != nil {
				return err
			}
			return printLoadSummary(ctx, edition, started, terminal)
		}
	}
}

func printLoadSummary(ctx context.Context, edition *live.Edition, started time.Time, terminal io.Writer) error {
	elapsed := func() time.Duration { return time.Since(started).Round(time.Millisecond) }
	snapshot := edition.Snapshot
	fmt.Fprintf(terminal, "Read %s of %s in %s\n",
		catalog.Count(len(snapshot.Events), "event"), catalog.Count(len(snapshot.Services), "service"), elapsed())
	if _, err := edition.Index(ctx); err != nil {
		return err
	}
	fmt.Fprintf(terminal, "Search is ready after %s\n", elapsed())
	printInventory(terminal, edition.Inventory())
	return nil
}

// printInventory says what the files were read as, and names the first of those that were not.
func printInventory(terminal io.Writer, inventory catalog.Inventory) {
	const maxListed = 10
	fmt.Fprintln(terminal, inventory.Summary())
	if len(inventory.Unread) == 0 {
		return
	}
	fmt.Fprintf(terminal, "%s:\n", inventory.UnreadSummary())
	brief := inventory.UnreadInBrief()
	for _, file := range brief[:min(len(brief), maxListed)] {
		fmt.Fprintf(terminal, "  %s\n", report.StripControl(file.At.String()+": "+file.Reason))
	}
	if len(inventory.Unread) > maxListed {
		fmt.Fprintln(terminal, "  The page /status lists them all.")
	}
}
