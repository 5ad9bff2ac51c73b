package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Between two collections the heap may grow by what is live, within these
// bounds in bytes, and always by this share of it.
const (
	leastHeadroom = 64 << 20
	mostHeadroom  = 128 << 20
	leastPercent  = 30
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
		size := max(live[0].Value.Uint64(), smallestHeap)
		headroom := min(max(size, leastHeadroom), mostHeadroom)
		debug.SetGCPercent(max(leastPercent, int(100*headroom/size)))
		// An object that nothing points to reports the end of the next collection.
		runtime.AddCleanup(new(*byte), adjust, struct{}{})
	}
	adjust(struct{}{})
}
