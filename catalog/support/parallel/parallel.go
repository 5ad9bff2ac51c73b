// Package parallel spreads work over the cores without letting a fault in it end the process.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Map returns work's result for every item, worked out on all cores.
func Map[T, R any](ctx context.Context, items []T, work func(T) R) ([]R, error) {
	return MapOn(ctx, runtime.GOMAXPROCS(0), items, work)
}

// MapOn is Map on a number of cores. It stops early, with an error, when ctx
// ends. A panic in work goes on in the caller, where it can be recovered.
func MapOn[T, R any](ctx context.Context, cores int, items []T, work func(T) R) ([]R, error) {
	results := make([]R, len(items))
	var next atomic.Int64
	var fault atomic.Pointer[error]
	var workers sync.WaitGroup
	takeItems := func() {
		err := CatchPanic(func() error {
			for i := next.Add(1) - 1; i < int64(len(items)) && ctx.Err() == nil; i = next.Add(1) - 1 {
				results[i] = work(items[i])
			}
			return nil
		})
		if err != nil {
			fault.Store(&err)
		}
	}
	// The caller is one of the workers, so a single item needs no goroutine.
	for range min(cores, len(items)) - 1 {
		workers.Go(takeItems)
	}
	takeItems()
	workers.Wait()
	if err := fault.Load(); err != nil {
		panic(*err)
	}
	return results, ctx.Err()
}

// Do runs jobs side by side, and returns when all have.
func Do(jobs ...func()) { Each(jobs, func(job func()) { job() }) }

// Each is Map for short work that has no result.
func Each[T any](items []T, work func(T)) {
	_, _ = Map(context.Background(), items, func(item T) (none struct{}) {
		work(item)
		return none
	})
}

// CatchPanic runs work, and turns a panic in it into an error with its stack.
func CatchPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
