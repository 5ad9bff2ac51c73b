package memo

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestValueAndMapComputeOnceForConcurrentCallers(t *testing.T) {
	var value Value[int]
	var byKey Map[int, int]
	var valueRuns, keyRuns atomic.Int64
	var callers sync.WaitGroup
	for i := range 20 {
		callers.Go(func() {
			if got := value.Get(func() int { return int(valueRuns.Add(1)) }); got != 1 {
				t.Errorf("Value.Get = %d, want 1", got)
			}
			key := i % 2
			got := byKey.Get(key, func() int {
				keyRuns.Add(1)
				return 10 * key
			})
			if got != 10*key {
				t.Errorf("Map.Get(%d) = %d", key, got)
			}
		})
	}
	callers.Wait()
	if got := keyRuns.Load(); got != 2 {
		t.Errorf("two keys were computed %d times", got)
	}
}

func TestMapKeepsAnError(t *testing.T) {
	var byKey Map[string, int]
	failure := errors.New("no such file")
	_, _ = byKey.Try("a", func() (int, error) { return 0, failure })
	if _, err := byKey.Try("a", func() (int, error) { return 1, nil }); !errors.Is(err, failure) {
		t.Errorf("the second call returned %v", err)
	}
}

func TestWeakKeepsAResultOnlyWhileItIsUsed(t *testing.T) {
	var large Weak[[1024]byte]
	runs := 0
	compute := func() *[1024]byte {
		runs++
		return new([1024]byte)
	}
	first := large.Get(compute)
	runtime.GC()
	if large.Get(compute) != first {
		t.Error("a result that is in use was computed again")
	}
	runtime.GC()
	large.Get(compute)
	if runs != 2 {
		t.Errorf("computed %d times, want once more after the result was dropped", runs)
	}
}

func TestTaskOutlivesACallerWhoGivesUp(t *testing.T) {
	proceed := make(chan struct{})
	task := NewTask(func() (string, error) {
		<-proceed
		return "done", nil
	})
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := task.Wait(ended); !errors.Is(err, context.Canceled) {
		t.Errorf("an impatient caller got %v", err)
	}
	close(proceed)
	<-task.Done()
	if got, err := task.Wait(ended); got != "done" {
		t.Errorf("a finished task gave %q, %v", got, err)
	}
}

func TestTaskTurnsAPanicIntoAnError(t *testing.T) {
	_, err := NewTask(func() (int, error) { panic("out of range") }).Wait(t.Context())
	if err == nil || !strings.Contains(err.Error(), "out of range") {
		t.Errorf("err = %v", err)
	}
}

func TestCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	cache := NewCache[string, int](4, NewSlots(1))
	var computed []string
	use := func(key string, weight int) {
		_, _ = cache.Get(t.Context(), key, func() (int, error) {
			computed = append(computed, key)
			if weight == 0 {
				return 0, errors.New("no such commit")
			}
			return weight, nil
		})
		cache.Trim(2, 10, func(weight int) int { return weight })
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
		// A failure is tried again.
		{"e", 0, []string{"d", "e"}},
		{"e", 1, []string{"d", "e"}},
	} {
		use(step.key, step.weight)
		if got := cache.tasks.Keys(); !slices.Equal(got, step.kept) {
			t.Fatalf("after %s it keeps %q, want %q", step.key, got, step.kept)
		}
	}
	if want := []string{"a", "b", "c", "d", "e", "e"}; !slices.Equal(computed, want) {
		t.Errorf("it computed %q, want %q", computed, want)
	}
}
