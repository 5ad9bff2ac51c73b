package memo

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// Slots limits how many computations run at once. Several caches may share one
// limit. A nil value means no limit.
type Slots chan struct{}

// NewSlots returns a limit of n computations at once.
func NewSlots(n int) Slots { return make(Slots, n) }

func (s Slots) acquire(ctx context.Context) error {
	if s == nil {
		return nil
	}
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s Slots) release() {
	if s != nil {
		<-s
	}
}

// Cache keeps the results of the keys that were used last. Each is computed by
// a [Task]. Errors are not kept, so a computation that failed is tried again.
type Cache[K comparable, V any] struct {
	slots Slots
	mu    sync.Mutex
	tasks *simplelru.LRU[K, *Task[V]]
}

// NewCache returns a cache of at most size results.
func NewCache[K comparable, V any](size int, slots Slots) *Cache[K, V] {
	// The only error is for a size below one.
	tasks, _ := simplelru.NewLRU[K, *Task[V]](max(size, 1), nil)
	return &Cache[K, V]{slots: slots, tasks: tasks}
}

// Get returns the result for a key, and waits for it no longer than ctx lasts.
// Work outlives its caller, so it should not depend on ctx. The caller itself
// waits for a free slot, so no work queues up for callers who have left.
func (c *Cache[K, V]) Get(ctx context.Context, key K, work func() (V, error)) (value V, err error) {
	if task := c.find(key); task != nil {
		return task.Wait(ctx)
	}
	if err := c.slots.acquire(ctx); err != nil {
		return value, err
	}
	task, added := c.findOrAdd(key, func() (V, error) {
		defer c.slots.release()
		return work()
	})
	if !added {
		c.slots.release()
	}
	return task.Wait(ctx)
}

func (c *Cache[K, V]) find(key K) *Task[V] {
	c.mu.Lock()
	defer c.mu.Unlock()
	if task, found := c.tasks.Get(key); found && !task.Failed() {
		return task
	}
	return nil
}

func (c *Cache[K, V]) findOrAdd(key K, work func() (V, error)) (task *Task[V], added bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if task, found := c.tasks.Get(key); found && !task.Failed() {
		return task, false
	}
	task = NewTask(work)
	c.tasks.Add(key, task)
	return task, true
}

// Trim drops the results that were used longest ago, until the rest weigh no
// more than limit. The last keep results stay, whatever they weigh.
func (c *Cache[K, V]) Trim(keep, limit int, weigh func(V) int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	keys, tasks := c.tasks.Keys(), c.tasks.Values()
	total := 0
	for i, task := range slices.Backward(tasks) {
		if !task.Finished() || task.Failed() {
			continue
		}
		total += weigh(task.value)
		if total > limit && i < len(tasks)-keep {
			c.tasks.Remove(keys[i])
		}
	}
}
