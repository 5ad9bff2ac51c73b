package facet_test

import (
	"slices"
	"testing"

	"eventbook/search/facet"
)

func column(items ...[]string) *facet.Column {
	c := facet.NewColumn("tag", len(items))
	for _, values := range items {
		for _, value := range values {
			c.Add(value, value)
		}
		c.EndItem()
	}
	return c
}

func TestCountsIgnoreTheirOwnFilterOnly(t *testing.T) {
	tags := column([]string{"PII", "pii"}, []string{"pii", "money"}, []string{"money"}, nil)
	rejections := make(facet.Rejections, 4)
	rejections.Require(0, tags.Having([]bool{true, false}))
	rejections.Forbid(1, []bool{false, true, false, false})

	all := []int32{0, 1, 2, 3}
	if got := rejections.Count(0, tags, slices.Values(all)); !slices.Equal(got, []int{1, 1}) {
		t.Errorf("the counts of %v are %v", tags.Values, got)
	}
	if got := slices.DeleteFunc(all, rejections.Passes); !slices.Equal(got, []int32{1, 2, 3}) {
		t.Errorf("the filters reject %v", got)
	}
}

func TestMenuKeepsARareChosenValue(t *testing.T) {
	tags := column([]string{"a", "b", "c", "d"})
	got, more := tags.Menu([]int{5, 9, 0, 0}, []bool{false, false, false, true}, 2)
	if want := []facet.Choice{{Value: "b", Label: "b", Count: 9}, {Value: "d", Label: "d", Chosen: true}}; !slices.Equal(got, want) {
		t.Errorf("the menu is %v, want %v", got, want)
	}
	if more != 1 {
		t.Errorf("%d values are left out, want 1", more)
	}
}
