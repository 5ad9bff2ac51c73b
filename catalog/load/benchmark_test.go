package load_test

import (
	"fmt"
	"runtime"
	"slices"
	"testing"
	"testing/fstest"

	"eventbook/catalog/load"
	"eventbook/catalog/source/tree"
	"eventbook/cmd/bench/synthetic"
)

func sizes(b *testing.B, run func(*testing.B, fstest.MapFS)) {
	for _, events := range []int{1000, 10000} {
		b.Run(fmt.Sprint(events), func(b *testing.B) { run(b, synthetic.Catalog(events, 1)) })
	}
}

func heapInUse() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapInuse) / 1e6
}

// mapTree is a tree that knows its files' ids, as a settled folder does.
type mapTree struct {
	files fstest.MapFS
	paths []string
	ids   map[string]tree.ID
}

func newMapTree(files fstest.MapFS) *mapTree {
	t := &mapTree{files: files, ids: map[string]tree.ID{}}
	for name, file := range files {
		t.paths, t.ids[name] = append(t.paths, name), tree.IDOf(file.Data)
	}
	slices.Sort(t.paths)
	return t
}

func (t *mapTree) Paths() []string                     { return t.paths }
func (t *mapTree) Stat(name string) (tree.Info, error) { return tree.Info{ID: t.ids[name]}, nil }
func (t *mapTree) Read(name string) ([]byte, tree.ID, error) {
	return t.files[name].Data, t.ids[name], nil
}

func (t *mapTree) load(b *testing.B, previous *load.Result) *load.Result {
	result, err := load.Load(b.Context(), t, load.Options{}, previous)
	if err != nil {
		b.Fatal(err)
	}
	return result
}

func BenchmarkColdLoad(b *testing.B) {
	sizes(b, func(b *testing.B, files fstest.MapFS) {
		listed, before := newMapTree(files), heapInUse()
		var result *load.Result
		for b.Loop() {
			result = listed.load(b, nil)
		}
		b.ReportMetric(heapInUse()-before, "MB-kept")
		runtime.KeepAlive(result)
		runtime.KeepAlive(listed)
	})
}

func BenchmarkReloadAfterOneEdit(b *testing.B) {
	sizes(b, func(b *testing.B, files fstest.MapFS) {
		listed := newMapTree(files)
		result := listed.load(b, nil)
		edited := result.Snapshot.Events[0].Message.At.File
		for b.Loop() {
			files[edited].Data = append(files[edited].Data, "# Edited.\n"...)
			listed.ids[edited] = tree.IDOf(files[edited].Data)
			result = listed.load(b, result)
		}
	})
}
