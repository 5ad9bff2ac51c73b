package live

import (
	"context"
	"sync"

	"eventbook/catalog/support/parallel"
)

// task is work that is done once, in the background, from when it is first
// wanted. It goes on when whoever waits for it gives up.
type task[T any] struct {
	once sync.Once
	work func() (T, error)
	// done is closed once value or err is set.
	done  chan struct{}
	value T
	err   error
}

func newTask[T any](work func() (T, error)) *task[T] {
	return &task[T]{work: work, done: make(chan struct{})}
}

func (t *task[T]) start() { t.once.Do(func() { go t.run() }) }

func (t *task[T]) run() {
	defer close(t.done)
	t.err = parallel.CatchPanic(func() (err error) {
		t.value, err = t.work()
		return err
	})
	// What the work holds on to, such as an earlier edition, can go.
	t.work = nil
}

func (t *task[T]) finished() bool {
	select {
	case <-t.done:
		return true
	default:
		return false
	}
}

func (t *task[T]) failed() bool { return t.finished() && t.err != nil }

// wait returns the result. One that is there is returned even if ctx has ended.
func (t *task[T]) wait(ctx context.Context) (value T, err error) {
	t.start()
	select {
	case <-t.done:
	case <-ctx.Done():
	}
	if !t.finished() {
		return value, ctx.Err()
	}
	return t.value, t.err
}
