package memo

import (
	"context"
	"sync"

	"eventbook/catalog/support/parallel"
)

// Task is work that is done once, in the background, from when it is first
// wanted. It goes on when a caller stops waiting. A panic becomes its error.
type Task[T any] struct {
	once sync.Once
	work func() (T, error)
	// done is closed once value or err is set.
	done  chan struct{}
	value T
	err   error
}

// NewTask returns a task that has not started.
func NewTask[T any](work func() (T, error)) *Task[T] {
	return &Task[T]{work: work, done: make(chan struct{})}
}

// Start begins the work, unless it has begun already.
func (t *Task[T]) Start() { t.once.Do(func() { go t.run() }) }

func (t *Task[T]) run() {
	defer close(t.done)
	t.err = parallel.CatchPanic(func() (err error) {
		t.value, err = t.work()
		return err
	})
	// This frees what the closure refers to, such as an earlier edition.
	t.work = nil
}

// Done returns a channel that is closed when the work has ended.
func (t *Task[T]) Done() <-chan struct{} { return t.done }

// Finished reports whether the work has ended, with or without an error.
func (t *Task[T]) Finished() bool {
	select {
	case <-t.done:
		return true
	default:
		return false
	}
}

// Failed reports whether the work has ended with an error.
func (t *Task[T]) Failed() bool { return t.Finished() && t.err != nil }

// Wait starts the task and waits for its result, but no longer than ctx lasts.
// A result that is ready is returned even if ctx has ended.
func (t *Task[T]) Wait(ctx context.Context) (value T, err error) {
	t.Start()
	select {
	case <-t.done:
	case <-ctx.Done():
	}
	if !t.Finished() {
		return value, ctx.Err()
	}
	return t.value, t.err
}
