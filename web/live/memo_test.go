package live

import (
	"errors"
	"slices"
	"testing"
)

func TestAMemoForgetsWhatWasUsedLongestAgo(t *testing.T) {
	m := newMemo[string, int](4, make(chan struct{}, 1))
	var worked []string
	use := func(key string, weight int) {
		_, _ = m.get(t.Context(), key, func() (int, error) {
			if worked = append(worked, key); weight == 0 {
				return 0, errors.New("no such commit")
			}
			return weight, nil
		})
		m.trim(2, 10, func(weight int) int { return weight })
	}
	for _, step := range []struct {
		key    string
		weight int
		kept   []string
	}{
		{"a", 4, []string{"a"}},
		{"b", 4, []string{"a", "b"}},
		{"a", 4, []string{"b", "a"}},
		{"c", 4, []string{"a", "c"}},
		// The latest two stay, whatever they weigh.
		{"d", 50, []string{"c", "d"}},
		{"e", 0, []string{"d", "e"}},
		{"e", 1, []string{"d", "e"}},
	} {
		if use(step.key, step.weight); !slices.Equal(m.tasks.Keys(), step.kept) {
			t.Fatalf("after %s it keeps %q, want %q", step.key, m.tasks.Keys(), step.kept)
		}
	}
	if want := []string{"a", "b", "c", "d", "e", "e"}; !slices.Equal(worked, want) {
		t.Errorf("it worked on %q, want %q", worked, want)
	}
}
