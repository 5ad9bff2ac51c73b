package document_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

func TestNearestFirst(t *testing.T) {
	got := slices.Collect(document.NearestFirst("a/b/x", []string{"a/b/c/t", "a/b/t", "a/t", "c/t", "t"}))
	if want := []string{"a/b/t", "a/b/c/t", "a/t", "t", "c/t"}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestNearestFirstEqualsSortingAllFiles(t *testing.T) {
	anyPath := rapid.StringMatching(`(~[st]/)?((a|b|a-b|ab)/){0,3}(a|x)\.json`)
	rapid.Check(t, func(t *rapid.T) {
		from := anyPath.Draw(t, "from")
		files := slices.Sorted(slices.Values(rapid.SliceOfDistinct(anyPath, rapid.ID).Draw(t, "files")))
		distance := func(file string) []int {
			abroad, shared := 0, 0
			if catalog.SourceOf(file) != catalog.SourceOf(from) {
				abroad = 1
			}
			for i := 0; i < min(len(from), len(file)) && from[i] == file[i]; i++ {
				shared += strings.Count(from[i:i+1], "/")
			}
			return []int{abroad, -shared, strings.Count(file, "/")}
		}
		want := slices.SortedFunc(slices.Values(files), func(a, b string) int {
			return cmp.Or(slices.Compare(distance(a), distance(b)), strings.Compare(a, b))
		})
		if got := slices.Collect(document.NearestFirst(from, files)); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
