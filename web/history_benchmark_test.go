//go:build unix

package web_test

import (
	"fmt"
	"strconv"
	"syscall"
	"testing"
	"time"

	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git"
	"eventbook/catalog/source/tree"
	"eventbook/cmd/bench/synthetic"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

// BenchmarkHistory measures first views in a repository of 2,000 commits.
func BenchmarkHistory(b *testing.B) {
	for _, events := range []int{1000, 10000} {
		b.Run(strconv.Itoa(events), func(b *testing.B) {
			dir := b.TempDir()
			if err := (synthetic.Shape{Events: events, PerService: 10, Seed: 1}).WriteRepository(b.Context(), dir, 2000); err != nil {
				b.Fatal(err)
			}
			checkout, err := git.Open(b.Context(), dir)
			if err != nil {
				b.Fatal(err)
			}
			b.Run("read", func(b *testing.B) { benchmarkReading(b, checkout) })
			b.Run("view", func(b *testing.B) { benchmarkViews(b, checkout) })
		})
	}
}

// benchmarkReading starts from the log each time, as the first view after a start does.
func benchmarkReading(b *testing.B, checkout *git.Checkout) {
	ctx := b.Context()
	folder := must(tree.OpenFolder(ctx, checkout.Dir))
	sources := source.New(ctx, folder, source.Options{})
	view := sources.View(must(folder.Scan(ctx))).WithHead(ctx)
	loaded := must(load.Load(ctx, view.Tree(), load.Options{}, nil))
	open := func() *history.History {
		return must(history.Open(ctx, must(history.ReadLog(ctx, view, nil)), load.Options{}, loaded.Snapshot.Config, loaded))
	}
	events := loaded.Snapshot.Events
	withCPU(b, "one event", func(i int) {
		must(must(open().WithWorktree(loaded.Snapshot).Timeline(ctx, events[i*37%len(events)].ID)).Matrix(ctx))
	})
	withCPU(b, "all", func(int) { must(open().ReadAll(ctx, nil)) })
}

// benchmarkViews asks each time for commits that no earlier round has loaded.
func benchmarkViews(b *testing.B, checkout *git.Checkout) {
	portal := webtest.Start(b, live.Options{Dir: checkout.Dir}, web.Options{})
	events := portal.Site.Current().Snapshot.Events
	commits := must(checkout.Log(b.Context(), checkout.Head(b.Context()).Commit))
	// The lists are longer than the previews that are kept.
	recent := func(i int) string { return commits[1+i%40].ID }
	withCPU(b, "preview", func(i int) { portal.Page("/at/" + recent(i) + "/events") })
	withCPU(b, "comparison", func(i int) { portal.Page(fmt.Sprintf("/compare?base=%s&head=%s", recent(2*i+21), recent(2*i+20))) })
	withCPU(b, "history", func(i int) { portal.Page(events[i*37%len(events)].Path() + "/history") })
}

// withCPU also reports processor time, with that of git, which a busy machine does not stretch.
func withCPU(b *testing.B, name string, round func(i int)) {
	used := func() (total time.Duration) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var usage syscall.Rusage
			if err := syscall.Getrusage(who, &usage); err != nil {
				b.Fatal(err)
			}
			total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		}
		return total
	}
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		start := used()
		for i := 0; b.Loop(); i++ {
			round(i)
		}
		b.ReportMetric(float64((used()-start).Milliseconds())/float64(b.N), "cpu-ms/op")
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
