package search_test

import (
	_ "embed"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
	"eventbook/cmd/bench/synthetic"
	"eventbook/contracts"
	"eventbook/search"
)

//go:embed testdata/golden.txt
var golden string

func TestGoldenRanking(t *testing.T) {
	ix := build(t, loadtest.FS(t, contracts.FS()), nil)
	var queries, sum float64
	for line := range strings.Lines(golden) {
		query, answers, ok := strings.Cut(strings.TrimSpace(line), " => ")
		if !ok || strings.HasPrefix(line, "#") {
			continue
		}
		result := ask(t, ix, search.Query{Text: query, Limit: 10})
		rank := 1 + slices.IndexFunc(result.Hits, func(hit search.Hit) bool {
			return slices.Contains(strings.Split(answers, ", "), goldenID(hit))
		})
		queries++
		if rank == 0 {
			t.Errorf("%q does not find %s among %q", query, answers, titles(result))
			continue
		}
		if sum += 1 / float64(rank); rank > 1 {
			t.Logf("%q has its answer at %d of %q", query, rank, titles(result)[:rank])
		}
	}
	t.Logf("mean reciprocal rank %.3f over %.0f queries", sum/queries, queries)
	if queries < 60 || sum/queries < 0.9 {
		t.Error("want 0.9 or better over at least 60")
	}
}

func goldenID(hit search.Hit) string {
	if hit.Event != nil {
		return hit.ID
	}
	return string(hit.Kind) + " " + hit.Title
}

func TestNamesComeFirstInAGeneratedCatalog(t *testing.T) {
	snapshot := loadtest.FS(t, synthetic.Catalog(500, 1))
	ix, random := build(t, snapshot, nil), rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		name    string
		spell   func(string) string
		percent int
	}{
		{"name", func(name string) string { return name }, 99},
		{"spaced", spaced, 99},
		{"name with a typo", func(name string) string { return mistype(random, name) }, 90},
		{"spaced with a typo", func(name string) string { return mistype(random, spaced(name)) }, 90},
	} {
		first := 0
		for _, event := range snapshot.Events {
			hits := ask(t, ix, search.Query{Text: c.spell(event.Name()), Limit: 1}).Hits
			if len(hits) == 1 && hits[0].Event == event {
				first++
			}
		}
		t.Logf("%s: first %d times in %d", c.name, first, len(snapshot.Events))
		if first*100 < c.percent*len(snapshot.Events) {
			t.Errorf("%s: want %d in 100", c.name, c.percent)
		}
	}
}

func spaced(name string) string { return strings.ToLower(strings.Join(catalog.Words(name), " ")) }

// mistype drops, adds, changes or swaps a letter.
func mistype(random *rand.Rand, text string) string {
	i, letter := random.IntN(len(text)-1), string(rune('a'+random.IntN(26)))
	edits := []string{text[i+1 : i+2], letter + text[i:i+2], letter + text[i+1:i+2], text[i+1:i+2] + text[i:i+1]}
	return text[:i] + edits[random.IntN(len(edits))] + text[i+2:]
}
