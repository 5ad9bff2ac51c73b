package live

import (
	"context"
	"slices"
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// memo keeps the tasks that were last asked for. Those who ask for one key at
// once share a task, and a task that failed is tried again.
type memo[K comparable, V any] struct {
	// slots bounds the tasks that run at once. A caller waits for one itself,
	// so that no work queues up for callers who have gone.
	slots chan struct{}
	mu    sync.Mutex
	tasks *simplelru.LRU[K, *task[V]]
}

func newMemo[K comparable, V any](size int, slots chan struct{}) *memo[K, V] {
	// The only error is for a size below one.
	tasks, _ := simplelru.NewLRU[K, *task[V]](size, nil)
	return &memo[K, V]{slots: slots, tasks: tasks}
}

func (m *memo[K, V]) get(ctx context.Context, key K, work func() (V, error)) (value V, err error) {
	if t, _ := m.find(key, nil); t != nil {
		return t.wait(ctx)
	}
	select {
	case m.slots <- struct{}{}:
	case <-ctx.Done():
		return value, ctx.Err()
	}
	t, added := m.find(key, func() (V, error) {
		defer func() { <-m.slots }()
		return work()
	})
	if !added {
		<-m.slots
	}
	return t.wait(ctx)
}

// find returns a key's task. If there is none, it adds one for work, unless that is nil.
func (m *memo[K, V]) find(key K, work func() (V, error)) (t *task[V], added bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if t, known := m.tasks.Get(key); known && !t.failed() {
		return t, false
	}
	if work != nil {
		t = newTask(work)
		m.tasks.Add(key, t)
	}
	return t, t != nil
}

// trim forgets the values used longest ago, so that the rest weigh no more than
// a limit. It keeps the latest few, whatever they weigh.
func (m *memo[K, V]) trim(keep, limit int, weigh func(V) int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	keys, tasks, total := m.tasks.Keys(), m.tasks.Values(), 0
	for i, t := range slices.Backward(tasks) {
		if !t.finished() || t.err != nil {
			continue
		}
		if total += weigh(t.value); total > limit && i < len(tasks)-keep {
			m.tasks.Remove(keys[i])
		}
	}
}
