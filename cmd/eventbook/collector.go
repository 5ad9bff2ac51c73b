package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Between two collections the heap may grow by minHeadroom bytes, and by some
// percent of what is live. Past smallHeap, a large catalog is being read and
// little of it is garbage: the heap may then grow faster, up to roomyHeap.
const (
	smallHeap     = 64 << 20
	roomyHeap     = 360 << 20
	minHeadroom   = 40 << 20
	frugalPercent = 20
	hastyPercent  = 100
	// paceInterval is far shorter than it takes to fill the headroom. A finalizer
	// would report a collection too late, sometimes only after the next one.
	paceInterval = 20 * time.Millisecond
	// idleAfter is the pause in which garbage is collected early, so that the next
	// reload or search finds room and need not share its time with the collector.
	idleAfter = 200 * time.Millisecond
)

// paceCollector fits the garbage collector to a heap that is built once and
// then kept. Go's default of doubling collects a small catalog needlessly often
// while it loads, and lets a large one take twice its size. GOGC overrules it.
func paceCollector(minPercent int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	var percent int
	var before int64
	for ticks, busy := time.Tick(paceInterval), time.Now(); ; <-ticks {
		metrics.Read(samples)
		live, used := int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())
		if due := max(minPercent, growthPercent(live)); due != percent {
			percent = due
			debug.SetGCPercent(percent)
		}
		if used != before {
			before, busy = used, time.Now()
		}
		if time.Since(busy) > idleAfter && used-live > minHeadroom/2 {
			runtime.GC()
		}
	}
}

func growthPercent(live int64) int {
	// The runtime takes any heap to be at least this large.
	live = max(live, 4<<20)
	return int(100 * max(min(2*(live-smallHeap), roomyHeap-live), minHeadroom) / live)
}
