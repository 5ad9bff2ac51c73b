package web

import (
	"context"
	"net/http"
	"runtime"
	"time"
)

// queue names the line in which a costly request waits for its turn. Each kind
// of work has its own, so that a rush on previews does not slow search.
//
// A turn covers only the computing of an answer. The body is read before it and
// the answer is sent after it, so a slow client never holds one.
type queue int

const (
	noQueue queue = iota
	searchQueue
	historyQueue
	payloadQueue
	catalogQueue
)

// maxQueueWait is how long a request waits for its turn.
const maxQueueWait = 15 * time.Second

var errBusy error = httpError{http.StatusServiceUnavailable, "The portal is busy with too many requests like this one. Try again in a moment."}

func newWorkQueues() map[queue]*workQueue {
	cores := runtime.GOMAXPROCS(0)
	return map[queue]*workQueue{
		searchQueue:  newWorkQueue(2*cores, 512),
		historyQueue: newWorkQueue(2*cores, 128),
		payloadQueue: newWorkQueue(2*cores, 128),
		catalogQueue: newWorkQueue(2, 64),
	}
}

// workQueue lets a few requests run, and a bounded number wait. A nil one lets all run.
type workQueue struct {
	// admitted counts those that run and those that wait.
	running, admitted chan struct{}
}

func newWorkQueue(running, waiting int) *workQueue {
	return &workQueue{running: make(chan struct{}, running), admitted: make(chan struct{}, running+waiting)}
}

// acquire waits for a turn, which must be ended with release. It fails at once if the queue is full.
func (q *workQueue) acquire(ctx context.Context) error {
	if q == nil {
		return nil
	}
	select {
	case q.admitted <- struct{}{}:
	default:
		return errBusy
	}
	select {
	case q.running <- struct{}{}:
		return nil
	case <-time.After(maxQueueWait):
	case <-ctx.Done():
	}
	<-q.admitted
	return errBusy
}

func (q *workQueue) release() {
	if q != nil {
		<-q.running
		<-q.admitted
	}
}
