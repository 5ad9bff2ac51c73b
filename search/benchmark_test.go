package search_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
	"eventbook/cmd/bench/synthetic"
	"eventbook/search"
)

func eachSize(b *testing.B, run func(*testing.B, fstest.MapFS, *catalog.Snapshot)) {
	for _, events := range []int{1000, 10000} {
		b.Run(fmt.Sprint(events), func(b *testing.B) {
			files := synthetic.Catalog(events, 1)
			b.ReportAllocs()
			run(b, files, loadtest.FS(b, files))
		})
	}
}

func liveHeap() float64 {
	// The second collection empties the pools that the first one set aside.
	runtime.GC()
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc) / 1e6
}

func BenchmarkBuild(b *testing.B) {
	eachSize(b, func(b *testing.B, _ fstest.MapFS, snapshot *catalog.Snapshot) {
		var ix *search.Index
		for b.Loop() {
			ix = build(b, snapshot, nil)
		}
		with := liveHeap()
		runtime.KeepAlive(ix)
		b.ReportMetric(with-liveHeap(), "MB-kept")
		runtime.KeepAlive(snapshot)
	})
}

func BenchmarkRebuild(b *testing.B) {
	eachSize(b, func(b *testing.B, files fstest.MapFS, snapshot *catalog.Snapshot) {
		ix := build(b, snapshot, nil)
		name := firstFile(files, "asyncapi.yaml")
		files[name] = &fstest.MapFile{Data: []byte(strings.Replace(string(files[name].Data), "name: ", "name: Quokka", 3))}
		edited := loadtest.FS(b, files)
		for b.Loop() {
			build(b, edited, ix)
		}
	})
}

// typicalQueries returns what people type, a kind of query after another.
func typicalQueries(snapshot *catalog.Snapshot) []string {
	random := rand.New(rand.NewPCG(1, 2))
	var queries []string
	for range 100 {
		event := snapshot.Events[random.IntN(len(snapshot.Events))]
		name, field := event.Name(), event.Fields().Rows[0]
		prose := strings.Fields(strings.ToLower(field.Description))
		queries = append(queries, name, spaced(name), mistype(random, name), name[:1], name[:2], name[:3], name[:len(name)-3],
			field.Name, strings.ToLower(field.Name), "field:"+field.Name, event.Channels[0].Route.Address,
			`"`+prose[0]+" "+prose[1]+`"`, "which event has "+strings.Join(prose[:4], " "), "status:active "+prose[2])
	}
	return queries
}

func BenchmarkSearch(b *testing.B) {
	eachSize(b, func(b *testing.B, _ fstest.MapFS, snapshot *catalog.Snapshot) {
		ix, queries := build(b, snapshot, nil), typicalQueries(snapshot)
		var times []time.Duration
		for b.Loop() {
			start := time.Now()
			find(b, ix, queries[len(times)%len(queries)])
			times = append(times, time.Since(start))
		}
		slices.Sort(times)
		b.ReportMetric(times[len(times)/2].Seconds()*1000, "p50-ms")
		b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
	})
}
