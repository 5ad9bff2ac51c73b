package main

import (
	"context"
	"os"
	"path/filepath"
	"time"
)

// measureStart times the floor and the portal in turns, so that both see the same machine.
func (b *bench) measureStart(ctx context.Context) error {
	var parsed, indexed, firstPage, ready samples
	for range b.runs {
		steps, err := timeLines(ctx, os.Args[0], "floor", b.dir)
		if err != nil {
			return err
		}
		parsed, indexed = append(parsed, steps[0]), append(indexed, steps[1])
		page, search, err := b.timeStart(ctx)
		if err != nil {
			return err
		}
		firstPage, ready = append(firstPage, page), append(ready, search)
	}
	b.add("Floor: parsed, indexed", "%s, %s", seconds(parsed.median()), seconds(indexed.median()))
	b.add("Start to first event page", "%s (%.1f× the floor)", seconds(firstPage.median()), float64(firstPage.median())/float64(parsed.median()))
	b.add("Start to search ready", "%s (%.1f× the floor)", seconds(ready.median()), float64(ready.median())/float64(indexed.median()))
	return nil
}

func (b *bench) timeStart(ctx context.Context) (page, search time.Duration, err error) {
	portal, err := b.serve(ctx)
	if err != nil {
		return 0, 0, err
	}
	defer portal.stop()
	return b.awaitStart(ctx, portal)
}

func (b *bench) awaitStart(ctx context.Context, portal *server) (page, search time.Duration, err error) {
	if err := portal.await(ctx, b.events[0].url, ""); err != nil {
		return 0, 0, err
	}
	page = time.Since(portal.started)
	err = portal.await(ctx, "/readyz", "")
	return page, time.Since(portal.started), err
}

// cache returns the folder in which the portal keeps its history.
func (b *bench) cache() string { return filepath.Join(b.scratch, "cache") }

// measureRestart times the history of a portal whose cache an earlier one has filled.
func (b *bench) measureRestart(ctx context.Context) error {
	portal, err := b.serveReady(ctx)
	if err != nil {
		return err
	}
	defer portal.stop()
	return b.measureHistoryReady(ctx, portal, "after a restart")
}

// measureHistoryReady waits for the feed, which the latest commits fill, and then for one that nothing fills and so needs all history.
func (b *bench) measureHistoryReady(ctx context.Context, portal *server, when string) error {
	started := time.Now()
	if err := portal.await(ctx, "/changes.atom", ""); err != nil {
		return err
	}
	feed := time.Since(started)
	err := portal.await(ctx, "/changes.atom?impact=none", "")
	b.add("Search ready to the feed and to all history, "+when, "%s, %s", seconds(feed), seconds(time.Since(started)))
	return err
}

// serveSettled returns a portal that has read all history without a cache, and has checked the catalog.
func (b *bench) serveSettled(ctx context.Context) (*server, error) {
	if err := os.RemoveAll(b.cache()); err != nil {
		return nil, err
	}
	portal, err := b.serveReady(ctx)
	if err != nil {
		return nil, err
	}
	atReady := portal.peakMegabytes()
	if err := b.measureHistoryReady(ctx, portal, "with no cache"); err != nil {
		portal.stop()
		return nil, err
	}
	portal.waitUntilIdle()
	b.add("Peak memory: at search ready, with history", "%d MB, %d MB", atReady, portal.peakMegabytes())
	return portal, nil
}

func (b *bench) serve(ctx context.Context) (*server, error) {
	return startServer(ctx, b.binary, func(addr string) []string {
		return []string{"serve", b.dir, "--addr", addr, "--cache", b.cache()}
	})
}

// serveReady returns a portal once its search is ready.
func (b *bench) serveReady(ctx context.Context) (*server, error) {
	portal, err := b.serve(ctx)
	if err != nil {
		return nil, err
	}
	if err := portal.await(ctx, "/readyz", ""); err != nil {
		portal.stop()
		return nil, err
	}
	return portal, nil
}
