package main

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"eventbook/catalog"
)

// connections is how many requests the load keeps in flight.
const connections = 8

func (b *bench) measureFirstViews(_ context.Context, portal *server) error {
	var paths []string
	for _, event := range b.sample(100) {
		paths = append(paths, event.url)
	}
	taken, err := portal.time(paths)
	if err == nil {
		b.add("Event page, first view", "%s", millis(taken.median()))
	}
	return err
}

var assetLink = regexp.MustCompile(`(?:src|href)="(/assets/[^"]+)"`)

func (b *bench) measureWeight(_ context.Context, portal *server) error {
	page, err := portal.get(b.events[0].url, "identity")
	if err != nil {
		return err
	}
	paths, size := []string{b.events[0].url}, 0
	for _, match := range assetLink.FindAllSubmatch(page, -1) {
		paths = append(paths, string(match[1]))
	}
	for _, path := range paths {
		body, err := portal.get(path, "gzip")
		if err != nil {
			return err
		}
		size += len(body)
	}
	b.add("Cold event page, all assets, gzipped", "%d kB, %d requests", size/1000, len(paths))
	return nil
}

func (b *bench) measureLoad(ctx context.Context, portal *server) error {
	path, file := b.events[0].url, filepath.Join(b.scratch, "page")
	page, err := portal.get(path, "gzip")
	if err == nil {
		err = os.WriteFile(file, page, 0o600)
	}
	if err != nil {
		return err
	}
	bare, err := startServer(ctx, os.Args[0], func(addr string) []string { return []string{"echo", addr, file} })
	if err != nil {
		return err
	}
	defer bare.stop()
	if err := bare.await(ctx, path, ""); err != nil {
		return err
	}
	ours, err := portal.rate(path)
	if err != nil {
		return err
	}
	best, err := bare.rate(path)
	b.add("Event page under load", "%.0f/s (%.0f%% of bare echo)", ours, 100*ours/best)
	return err
}

// rate returns how many requests a second the server answers.
func (s *server) rate(path string) (float64, error) {
	const period = 2 * time.Second
	var answered atomic.Int64
	var clients errgroup.Group
	end := time.Now().Add(period)
	for range connections {
		clients.Go(func() (err error) {
			for ; err == nil && time.Now().Before(end); answered.Add(1) {
				_, err = s.get(path, "gzip")
			}
			return err
		})
	}
	err := clients.Wait()
	return float64(answered.Load()) / period.Seconds(), err
}

func searchPath(text string) string { return "/api/v1/search?q=" + url.QueryEscape(text) }

// measureSearch asks for names, spaced names, fields, prose, prefixes and typos in equal shares.
func (b *bench) measureSearch(_ context.Context, portal *server) error {
	var paths []string
	for i, event := range b.sample(200) {
		// The spaces give a short name enough letters to cut and to swap.
		name := fmt.Sprintf("%-5s", event.name)
		typo := name[:2] + name[3:4] + name[2:3] + name[4:]
		prose := strings.Fields(event.summary)
		for _, text := range []string{
			name, strings.Join(catalog.Words(name), " "), event.field, strings.Join(prose[:min(3, len(prose))], " "), name[:1+i%5], typo,
		} {
			paths = append(paths, searchPath(text))
		}
	}
	taken, err := portal.time(paths)
	if err == nil {
		b.add("Search, median and p99", "%s, %s", millis(taken.median()), millis(taken.percentile(99)))
	}
	return err
}
