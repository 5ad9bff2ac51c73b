package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"eventbook/catalog/load/loadtest"
	"eventbook/cmd/bench/synthetic"
	"eventbook/search"
)

// A type that stands in a file of its own is shared, and a copy in each event is not.
func TestASharedTypeIsFoundAsItsCopiesAre(t *testing.T) {
	queries := []string{"crate", "crat", "crateid", "palete", "pallet dock", `"dock crate"`, "field:dock", "is the grate in a dock"}
	rapid.Check(t, func(rt *rapid.T) {
		word := func() string {
			return rapid.SampledFrom([]string{"crate", "crates", "grate", "crateId", "pallet", "dock"}).Draw(rt, "word")
		}
		var shared *search.Index
		for range 3 {
			referring, copying := fstest.MapFS{}, fstest.MapFS{}
			var types, references []string
			for n := range 2 {
				types = append(types, fmt.Sprintf("{properties: {%s: {description: %s %s}}}", word(), word(), word()))
				references = append(references, fmt.Sprintf("{$ref: t%d.yaml}", n))
				referring[fmt.Sprintf("t%d.yaml", n)] = &fstest.MapFile{Data: []byte(types[n])}
			}
			for n := range rapid.IntRange(2, 8).Draw(rt, "events") {
				summary, payload, headers := word()+" "+word(), rapid.IntRange(0, 1).Draw(rt, "payload"), 1
				document := func(schemas []string) *fstest.MapFile {
					return &fstest.MapFile{Data: fmt.Appendf(nil, "asyncapi: 2.6.0\ninfo: {title: S%d}\nchannels:\n  c%[1]d:\n    subscribe:\n"+
						"      message: {name: Moved, summary: %s, payload: %s, headers: %s}\n", n, summary, schemas[payload], schemas[headers])}
				}
				referring[fmt.Sprintf("s%d.yaml", n)], copying[fmt.Sprintf("s%d.yaml", n)] = document(references), document(types)
			}
			shared = build(t, loadtest.FS(t, referring), shared)
			want := answers(t, build(t, loadtest.FS(t, copying), nil), queries)
			if diff := cmp.Diff(eventsOf(want), eventsOf(answers(t, shared, queries))); diff != "" {
				rt.Fatalf("copied against shared: %s", diff)
			}
		}
	})
}

func eventsOf(results []search.Result) (hits [][]search.Hit) {
	for _, result := range results {
		hits = append(hits, slices.DeleteFunc(result.Hits, func(hit search.Hit) bool { return hit.Kind != "event" }))
	}
	return hits
}

func TestAnEditToASharedTypeIndexesNoEventAgain(t *testing.T) {
	files := synthetic.Catalog(40, 1)
	ix := build(t, loadtest.FS(t, files), nil)
	base := ix.Layers()

	edited := strings.Replace(string(files[synthetic.SharedHeaders].Data), "The company", "The quokka", 1)
	files[synthetic.SharedHeaders] = &fstest.MapFile{Data: []byte(edited)}
	ix = build(t, loadtest.FS(t, files), ix)

	if !slices.Equal(ix.Layers(), base) {
		t.Errorf("the layers are %v, want %v", ix.Layers(), base)
	}
	if result := find(t, ix, "quokka"); result.Total != 40 || result.Hits[0].Where != "header tenant" {
		t.Errorf("the new word finds %d, first %+v", result.Total, result.Hits)
	}
}
