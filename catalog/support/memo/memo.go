// Package memo holds the ways to compute something once and keep it.
//
//   - [Value] keeps one result in a struct's field. For a result that a closure
//     can hold, use [sync.OnceValue].
//   - [Weak] keeps one large result only while something else uses it.
//   - [Map] keeps a result for every key, for as long as the map lives.
//   - [Task] computes in the background, so that a caller can give up waiting.
//   - [Cache] keeps the tasks of the keys that were used last.
//
// All of them are safe for concurrent use, and callers who ask at the same time
// share one computation.
//
// A key must cover everything that the computation reads. The safest way is to
// keep the memo inside the immutable thing that it is computed from, such as a
// parsed file or an edition. Otherwise use a digest that was recorded while
// reading, such as that of a Part or a Snapshot. Never list the inputs by hand.
package memo

import (
	"sync"
	"weak"
)

// Value is one result that is computed on first use. Its zero value is ready.
type Value[T any] struct {
	once  sync.Once
	value T
}

// Get returns the result. Only the first call runs compute.
func (v *Value[T]) Get(compute func() T) T {
	v.once.Do(func() { v.value = compute() })
	return v.value
}

// Weak is a result that the garbage collector may drop once nobody uses it. Its
// zero value is ready.
type Weak[T any] struct {
	mu      sync.Mutex
	pointer weak.Pointer[T]
}

// Get returns the result that is still in use, or else computes a new one. A
// nil result is not kept.
func (w *Weak[T]) Get(compute func() *T) *T {
	w.mu.Lock()
	defer w.mu.Unlock()
	value := w.pointer.Value()
	if value == nil {
		value = compute()
		w.pointer = weak.Make(value)
	}
	return value
}

// Map holds a result for each key and forgets none. Its zero value is ready.
type Map[K comparable, V any] struct {
	// results maps each K to a func() (V, error).
	results sync.Map
}

// Get returns the result for a key. Only the first call for a key runs compute,
// which may ask the map for other keys but not for its own.
func (m *Map[K, V]) Get(key K, compute func() V) V {
	result, found := m.results.Load(key)
	if !found {
		result, _ = m.results.LoadOrStore(key, sync.OnceValues(func() (V, error) { return compute(), nil }))
	}
	value, _ := result.(func() (V, error))()
	return value
}

// Try is Get for a computation that can fail. An error is kept like a result.
func (m *Map[K, V]) Try(key K, compute func() (V, error)) (V, error) {
	result, found := m.results.Load(key)
	if !found {
		result, _ = m.results.LoadOrStore(key, sync.OnceValues(compute))
	}
	return result.(func() (V, error))()
}
