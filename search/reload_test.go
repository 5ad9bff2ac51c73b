package search_test

import (
	"fmt"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"
	"weak"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"eventbook/catalog/load/loadtest"
	"eventbook/cmd/bench/synthetic"
	"eventbook/search"
)

// outline returns a result without its pointers into a snapshot.
func outline(result search.Result) search.Result {
	for i := range result.Hits {
		result.Hits[i].Event = nil
	}
	return result
}

func answers(t testing.TB, ix *search.Index, queries []string) []search.Result {
	var results []search.Result
	for _, query := range queries {
		results = append(results, outline(find(t, ix, query)))
	}
	return results
}

// oneEvent is a service with one event, all of whose texts are drawn from few
// words, so that an edit changes how rare they are.
func oneEvent(rt *rapid.T, number int) []byte {
	word := func() string {
		return rapid.SampledFrom([]string{"crate", "crates", "grate", "crateId", "pallet", "palette", "id", "dock"}).Draw(rt, "word")
	}
	return fmt.Appendf(nil, `asyncapi: 3.0.0
info: {title: S%d, version: 1.0.0, description: %s, x-contract: {owner: yard, status: %s}}
channels:
  c:
    address: c%[1]d
    messages:
      m: {name: %[4]s Moved, summary: %s %s, payload: {properties: {%s: {type: string}}}}
operations:
  o: {action: send, channel: {$ref: '#/channels/c'}}
`, number, word(), rapid.SampledFrom([]string{"active", "retired"}).Draw(rt, "status"), word(), word(), word(), word())
}

func TestIncrementalBuildsAnswerAsAColdOne(t *testing.T) {
	queries := []string{"crate", "crat", "c", "crateid", "palete", "pallet moved", `"dock crate"`, "field:dock", "is the grate in a dock", "owner:yard dock", "status:retired"}
	const services = 14
	rapid.Check(t, func(rt *rapid.T) {
		files := fstest.MapFS{}
		file := func(number int) string { return fmt.Sprintf("s%d/asyncapi.yaml", number) }
		for number := range services {
			files[file(number)] = &fstest.MapFile{Data: oneEvent(rt, number)}
		}
		snapshot := loadtest.FS(t, files)
		indexes := []*search.Index{build(t, snapshot, nil)}
		first := answers(t, indexes[0], queries)
		for range rapid.IntRange(1, 6).Draw(rt, "edits") {
			switch number := rapid.IntRange(0, services).Draw(rt, "service"); rapid.IntRange(0, 5).Draw(rt, "edit") {
			case 0:
				delete(files, file(number))
			case 1:
				files["eventbook.yaml"] = &fstest.MapFile{Data: fmt.Appendf(nil, "teams: {yard: {name: Dock %d}}", number)}
			default:
				files[file(number)] = &fstest.MapFile{Data: oneEvent(rt, number)}
			}
			// Like a branch preview, an index may start from any earlier one.
			back := rapid.IntRange(1, min(2, len(indexes))).Draw(rt, "back")
			snapshot = loadtest.FS(t, files)
			indexes = append(indexes, build(t, snapshot, indexes[len(indexes)-back]))
		}
		if diff := cmp.Diff(answers(t, build(t, snapshot, nil), queries), answers(t, indexes[len(indexes)-1], queries)); diff != "" {
			rt.Fatalf("cold against incremental: %s", diff)
		}
		if diff := cmp.Diff(first, answers(t, indexes[0], queries)); diff != "" {
			rt.Fatalf("the first index changed: %s", diff)
		}
	})
}

// Revisions spare a look at most texts, so each sort of text must change one.
func TestEveryEditIsFound(t *testing.T) {
	ix := shopIndex(t)
	for _, old := range []string{
		"kiosk", "steward", "drawer", "franchise", "article", "gift", "ZX", "receipt", "spooler",
		"forklift", "preterite", "Systems", "Retail", "volume", "kilos", "moves", "Naming", "title: Yard",
	} {
		edited := loadtest.Snapshot(t, strings.ReplaceAll(shop, old, old+"Quokka"))
		want := outline(find(t, build(t, edited, nil), "quokka"))
		if diff := cmp.Diff(want, outline(find(t, build(t, edited, ix), "quokka"))); diff != "" || want.Total == 0 {
			t.Errorf("after an edit of %q, a cold build finds %d: %s", old, want.Total, diff)
		}
	}
}

func TestLongSeriesOfEdits(t *testing.T) {
	files := synthetic.Catalog(20, 1)
	ix := build(t, loadtest.FS(t, files), nil)
	for n := range 30 {
		files[fmt.Sprintf("docs/note%d.md", n)] = &fstest.MapFile{Data: []byte("# Note\n\nA quokka.")}
		ix = build(t, loadtest.FS(t, files), ix)
		if total := find(t, ix, "quokka").Total; total != n+1 {
			t.Fatalf("%d notes give %d hits", n+1, total)
		}
		if layers := ix.Layers(); len(layers) > search.MaxLayers {
			t.Fatalf("the layers grow: %v", layers)
		}
	}
}

func TestOnlyChangedTextIsIndexedAgain(t *testing.T) {
	files := synthetic.Catalog(40, 1)
	ix := build(t, loadtest.FS(t, files), nil)
	base := ix.Layers()

	appendTo(files, synthetic.SharedHeaders, "\n# A comment changes every revision, and no text.\n")
	if ix = build(t, loadtest.FS(t, files), ix); !slices.Equal(ix.Layers(), base) {
		t.Errorf("after a comment the layers are %v, want %v", ix.Layers(), base)
	}
	appendTo(files, firstFile(files, "manual.md"), "\nA quokka.\n")
	if ix = build(t, loadtest.FS(t, files), ix); !slices.Equal(ix.Layers(), append(base, 1)) {
		t.Errorf("after an edit the layers are %v, want %v and 1", ix.Layers(), base)
	}
}

func appendTo(files fstest.MapFS, name, text string) {
	files[name] = &fstest.MapFile{Data: slices.Concat(files[name].Data, []byte(text))}
}

func firstFile(files fstest.MapFS, suffix string) string {
	names := slices.Sorted(maps.Keys(files))
	return names[slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, suffix) })]
}

func TestOldSnapshotIsNotKeptAlive(t *testing.T) {
	old := loadtest.Snapshot(t, shop)
	message := weak.Make(old.Events[0].Message)
	ix := build(t, loadtest.Snapshot(t, shop), build(t, old, nil))
	// A worker of the build may still be ending.
	for giveUp := time.Now().Add(time.Minute); message.Value() != nil; runtime.GC() {
		if time.Now().After(giveUp) {
			t.Fatal("the old snapshot is still reachable")
		}
	}
	if find(t, ix, "forklift").Total != 1 {
		t.Error("the shared layer no longer answers")
	}
}

func TestSearchesRunBesideBuilds(t *testing.T) {
	ix, queries := shopIndex(t), []string{"order", "forklfit", "s", `"delivery slot"`}
	want := answers(t, ix, queries)
	edited := loadtest.Snapshot(t, strings.Replace(shop, "forklift", "crane", 1))
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			next := build(t, edited, ix)
			if diff := cmp.Diff(want, answers(t, ix, queries)); diff != "" || find(t, next, "forklift").Total != 0 {
				t.Errorf("the two indexes are mixed up: %s", diff)
			}
		})
	}
	group.Wait()
}
