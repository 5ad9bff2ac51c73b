package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap may grow between two collections by this many bytes, or by this
// share of what is live, whichever is more.
const (
	headroom        = 64 << 20
	headroomPercent = 35
)

// paceCollector fits the garbage collector to a heap that is built once and
// then kept. Go's default of doubling collects a small catalog needlessly often
// while it loads, and lets a large one take twice its size. GOGC overrules it.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const smallestHeap = 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var adjust func(struct{})
	adjust = func(struct{}) {
		metrics.Read(live)
		debug.SetGCPercent(max(headroomPercent, int(100*headroom/max(live[0].Value.Uint64(), smallestHeap))))
		// An object that nothing points to reports the end of the next collection.
		runtime.AddCleanup(new(*byte), adjust, struct{}{})
	}
	adjust(struct{}{})
}
