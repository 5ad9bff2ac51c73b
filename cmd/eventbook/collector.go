package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Between two collections the heap may grow by half, up to roomyHeap bytes. It may
// always grow by leastHeadroom bytes, and by leastPercent of what is live.
const (
	roomyHeap     = 336 << 20
	leastHeadroom = 40 << 20
	leastPercent  = 20
	// paceInterval is far shorter than it takes to fill the headroom. A finalizer
	// would report a collection too late, sometimes only after the next one.
	paceInterval = 20 * time.Millisecond
)

// paceCollector fits the garbage collector to a heap that is built once and
// then kept. Go's default of doubling collects a small catalog needlessly often
// while it loads, and lets a large one take twice its size. GOGC overrules it.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for ticks, percent := time.Tick(paceInterval), 0; ; <-ticks {
		metrics.Read(live)
		if due := growthPercent(int64(live[0].Value.Uint64())); due != percent {
			percent = due
			debug.SetGCPercent(percent)
		}
	}
}

func growthPercent(live int64) int {
	// The runtime takes any heap to be at least this large.
	live = max(live, 4<<20)
	return max(leastPercent, int(100*max(min(live/2, roomyHeap-live), leastHeadroom)/live))
}
