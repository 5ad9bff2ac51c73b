package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Between two collections the heap may double, up to roomyHeap bytes. It may
// always grow by leastHeadroom bytes, and by leastPercent of what is live.
const (
	roomyHeap     = 384 << 20
	leastHeadroom = 56 << 20
	leastPercent  = 20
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
		size := max(int64(live[0].Value.Uint64()), smallestHeap)
		headroom := max(min(size, roomyHeap-size), leastHeadroom)
		debug.SetGCPercent(max(leastPercent, int(100*headroom/size)))
		// An object that nothing points to reports the end of the next collection.
		runtime.AddCleanup(new(*byte), adjust, struct{}{})
	}
	adjust(struct{}{})
}
