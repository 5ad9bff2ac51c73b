package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
)

// These say by how many percent the heap may grow between two collections. More trades memory for time.
const (
	// shortLivedGrowth is for a command that ends soon.
	shortLivedGrowth = 250
	// largeHeapGrowth is for the start of a server, and for an export, which holds all history.
	largeHeapGrowth = 100
	// runningGrowth is for a server whose search is ready. It keeps its catalog for good.
	runningGrowth = 50
)

// ballast counts as live for the collector, which has no setting for a least size of the heap. Without it, a small
// catalog is collected every few megabytes, for a third of its time. Nothing writes to it, so it takes no memory itself.
var ballast []byte

const ballastSize = 32 << 20

func heapGrowthFor(command string) int {
	if command == "serve" || command == "export" {
		return largeHeapGrowth
	}
	return shortLivedGrowth
}

// setHeapGrowth leaves the collector alone if the user has set GOGC.
func setHeapGrowth(percent int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(percent)
	switch {
	case os.Getenv("GOMEMLIMIT") != "", liveHeap()-len(ballast) > ballastSize:
		ballast = nil
	case ballast == nil:
		ballast = make([]byte, ballastSize)
	}
}

// liveHeap returns the bytes that the latest collection found in use.
func liveHeap() int {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return int(samples[0].Value.Uint64())
}
