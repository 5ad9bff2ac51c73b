package parallel_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/support/parallel"
)

func TestMapKeepsTheOrder(t *testing.T) {
	got, err := parallel.MapOn(t.Context(), 3, []string{"a", "b", "c", "d"}, strings.ToUpper)
	if err != nil || !slices.Equal(got, []string{"A", "B", "C", "D"}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestMapStopsWhenItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	got, err := parallel.MapOn(ctx, 1, []int{1, 2}, func(n int) int { cancel(); return n })
	if !errors.Is(err, context.Canceled) || got[1] != 0 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	err := parallel.CatchPanic(func() error {
		_, err := parallel.Map(t.Context(), []int{1, 0}, func(n int) int { return 1 / n })
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "divide by zero") {
		t.Errorf("err = %v", err)
	}
}
