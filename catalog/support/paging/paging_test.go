package paging_test

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog/support/paging"
)

func TestPagesHoldEveryItemOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		items, limit := rapid.SliceOf(rapid.Int()).Draw(t, "items"), rapid.IntRange(1, 5).Draw(t, "limit")
		var seen []int
		for number, more := 1, true; more; number++ {
			part, page := paging.Cut(items, paging.Numbered(number, limit, len(items)).Offset, limit)
			if page.Number() != number {
				t.Fatalf("page %d has the number %d", number, page.Number())
			}
			seen, more = append(seen, part...), page.HasNext()
			if more != (number < page.Count()) {
				t.Fatalf("page %d of %d has a next one: %v", number, page.Count(), more)
			}
		}
		if !slices.Equal(seen, items) {
			t.Fatalf("the pages hold %v", seen)
		}
	})
}

func TestPagesOutsideTheList(t *testing.T) {
	for number, want := range map[int]int{math.MinInt: 1, 0: 1, 4: 3, math.MaxInt: 3} {
		if got := paging.Numbered(number, 10, 25).Number(); got != want {
			t.Errorf("page %d is taken for %d, want %d", number, got, want)
		}
	}
	if part, _ := paging.Cut([]int{1, 2}, math.MaxInt, 10); len(part) > 0 {
		t.Errorf("past the end there is %v", part)
	}
}
