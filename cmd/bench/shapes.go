package main

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"testing/fstest"
	"time"

	"eventbook/cmd/bench/synthetic"
)

// shapes returns catalogs that are large in another way than by their number of events.
func shapes(seed uint64) []workload {
	shared := generatedWorkload("A schema that 10,000 events share is edited", defaultShape(10_000, seed), 1)
	shared.shared = true
	return []workload{
		generatedWorkload("2,000 events in one file", synthetic.Shape{Events: 2000, PerService: 2000, Seed: seed}, 1),
		fileWorkload("An event with 5,000 fields", func() fstest.MapFS { return wideCatalog(1, 5000) }),
		fileWorkload("1,000 events with one type of 3,000 fields", func() fstest.MapFS { return wideCatalog(1000, 3000) }),
		fileWorkload("500 subscribers of one event", func() fstest.MapFS { return manySubscribersCatalog(500) }),
		shared,
		generatedWorkload("1,000 events, 20,000 commits", defaultShape(1000, seed), 20_000),
		fileWorkload("1,000 events among 200,000 other files", func() fstest.MapFS { return withUnrelatedFiles(200_000, synthetic.Catalog(1000, seed)) }),
		multiSourceWorkload("1,000 events in 50 sources", 50, defaultShape(20, seed)),
	}
}

func fileWorkload(title string, files func() fstest.MapFS) workload {
	return workload{title: title, write: func(ctx context.Context, dir string) error { return commitFiles(ctx, dir, files()) }}
}

func file(format string, args ...any) *fstest.MapFile {
	return &fstest.MapFile{Data: fmt.Appendf(nil, format, args...)}
}

// partyDocument returns the document of a service that sends or receives one message.
func partyDocument(title, action string, channel int, message string) *fstest.MapFile {
	return file("asyncapi: 3.0.0\ninfo: {title: %s, version: 1.0.0}\noperations:\n  only: {action: %s, channel: {$ref: '#/channels/only'}}\n"+
		"channels:\n  only:\n    address: readings.%d\n    messages:\n      only:\n%s", title, action, channel, message)
}

// wideCatalog returns events that have one payload with a number of fields.
func wideCatalog(events, fields int) fstest.MapFS {
	payload := file("type: object\nproperties:\n")
	for i := range fields {
		payload.Data = fmt.Appendf(payload.Data, "  gauge%d:\n    type: number\n    description: What the gauge with the number %[1]d showed.\n", i)
	}
	files := fstest.MapFS{"reading.yaml": payload}
	for i := range events {
		files[fmt.Sprintf("station%d/asyncapi.yaml", i)] = partyDocument(fmt.Sprint("Station ", i), "send", i, fmt.Sprintf("        name: Gauges%dRead\n"+
			"        summary: The gauges were read.\n        payload: {$ref: ../reading.yaml}\n        examples: [payload: {gauge0: 1}]\n", i))
	}
	return files
}

func manySubscribersCatalog(subscribers int) fstest.MapFS {
	files := wideCatalog(1, 24)
	for i := range subscribers {
		files[fmt.Sprintf("desk%d/asyncapi.yaml", i)] = partyDocument(fmt.Sprint("Desk ", i), "receive", 0,
			"        $ref: '../station0/asyncapi.yaml#/channels/only/messages/only'\n")
	}
	return files
}

// withUnrelatedFiles adds the other files of a monorepo, a tenth of them in formats that contracts have too.
func withUnrelatedFiles(others int, files fstest.MapFS) fstest.MapFS {
	kinds := []string{"go", "ts", "java", "py", "css", "html", "sql", "txt", "sh", "json", "go", "ts", "java", "py", "css", "html", "sql", "txt", "sh", "yaml"}
	for i := range others {
		files[fmt.Sprintf("code/app%d/part%d/unit%d.%s", i/2000, i/40, i, kinds[i%len(kinds)])] = file("{\"unit\": %d}\n", i%100)
	}
	return files
}

// multiSourceWorkload is a catalog whose events all lie in other checkouts beside it.
func multiSourceWorkload(title string, sources int, each synthetic.Shape) workload {
	return workload{title: title, home: "../source0", write: func(ctx context.Context, dir string) error {
		config := file("sources:\n")
		for i := range sources {
			// Each source's services need names of their own.
			files, desk := fstest.MapFS{}, fmt.Sprintf("-desk-%d-", i)
			each.Seed++
			for name, content := range each.Files() {
				files[strings.ReplaceAll(name, "-desk-", desk)] = file("%s", bytes.ReplaceAll(content.Data, []byte("-desk-"), []byte(desk)))
			}
			folder := fmt.Sprint("../source", i)
			if err := commitFiles(ctx, filepath.Join(dir, folder), files); err != nil {
				return err
			}
			config.Data = fmt.Appendf(config.Data, "  - %s\n", folder)
		}
		return commitFiles(ctx, dir, fstest.MapFS{"eventbook.yaml": config})
	}}
}

// measureShape takes one of each figure that a shape may spoil.
func (b *bench) measureShape(ctx context.Context) error {
	portal, err := b.serve(ctx)
	if err != nil {
		return err
	}
	defer portal.stop()
	page, search, err := b.awaitStart(ctx, portal)
	if err != nil {
		return err
	}
	portal.waitUntilIdle()
	b.add("Start to first page, search ready, checked", "%s, %s, %s", seconds(page), seconds(search), seconds(time.Since(portal.started)-settleWindow))
	event := b.events[len(b.events)-1]
	// The query keeps a page that the start has asked for out of the cache.
	taken, err := portal.time([]string{event.url + "?first", event.url + "/history", searchPath(event.field)})
	if err != nil {
		return err
	}
	b.add("Event page, history, search", "%s, %s, %s", millis(taken[0]), millis(taken[1]), millis(taken[2]))
	edited, before, started := event.file, event.summary, time.Now()
	if b.workload.shared {
		edited, before = synthetic.SharedHeaders, "The company"
	}
	if err := b.insert(edited, "Reloaded", before); err != nil {
		return err
	}
	if err := portal.await(ctx, event.url, "Reloaded"); err != nil {
		return err
	}
	b.add("File saved to page changed", "%s", seconds(time.Since(started)))
	portal.waitUntilIdle()
	b.add("Peak memory", "%d MB", portal.peakMegabytes())
	return b.measureCheck(ctx)
}
