package web

import (
	"context"
	"net/http"
	"runtime"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"eventbook/web/auth"
)

const (
	// maxBodyBytes is the most that any route reads. Each has a limit of its own below it.
	maxBodyBytes = 32 << 20
	// maxWait is how long a costly request waits for its turn.
	maxWait = 15 * time.Second
)

// workQueue lets a few requests of one kind run, and a bounded number wait. Each
// kind has its own, so that a run on previews leaves search alone.
type workQueue struct {
	// admitted counts those that run and those that wait.
	running, admitted chan struct{}
}

func newWorkQueue(running, waiting int) *workQueue {
	return &workQueue{running: make(chan struct{}, running), admitted: make(chan struct{}, running+waiting)}
}

// acquire waits for a turn, which must be ended with leave. With the queue full it refuses at once.
func (l *workQueue) acquire(ctx context.Context) bool {
	select {
	case l.admitted <- struct{}{}:
	default:
		return false
	}
	select {
	case l.running <- struct{}{}:
		return true
	case <-time.After(maxWait):
	case <-ctx.Done():
	}
	<-l.admitted
	return false
}

func (l *workQueue) release() {
	<-l.running
	<-l.admitted
}

type workQueues struct{ search, history, payloads, catalog *workQueue }

func newWorkQueues() workQueues {
	cores := runtime.GOMAXPROCS(0)
	return workQueues{
		search:   newWorkQueue(2*cores, 512),
		history:  newWorkQueue(2*cores, 128),
		payloads: newWorkQueue(2*cores, 128),
		// Each of these holds a copy of the whole catalog until it is sent.
		catalog: newWorkQueue(2, 64),
	}
}

// of returns the lane of a costly route, or nil.
func (l workQueues) of(method, pattern string) *workQueue {
	switch {
	case strings.HasSuffix(pattern, "/mcp"), strings.HasSuffix(pattern, "/oembed"):
		// These wait for the routes that they wrap, and would deadlock in the same lane.
		return nil
	case strings.HasSuffix(pattern, "/api/v1/catalog"):
		return l.catalog
	case strings.HasPrefix(pattern, "/at/"), strings.Contains(pattern, "/compare"), strings.Contains(pattern, "/changes"), strings.HasSuffix(pattern, "/history"), pattern == "/branches":
		return l.history
	case strings.HasSuffix(pattern, "/search"):
		return l.search
	case method == http.MethodPost && accessLevelOf(pattern) == auth.Catalog:
		return l.payloads
	}
	return nil
}

// limit bounds bodies and costly work. It stands behind the guard, so strangers fill no queue.
func (s *server) limit(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		req := c.Request()
		if req.ContentLength > maxBodyBytes {
			return s.writeError(c, httpError{http.StatusRequestEntityTooLarge, "The request's body is too large."})
		}
		if req.ContentLength != 0 {
			req.Body = http.MaxBytesReader(c.Response().Writer, req.Body, maxBodyBytes)
		}
		if lane := s.queues.of(req.Method, s.patterns.of(c).path); lane != nil {
			if !lane.acquire(req.Context()) {
				return s.writeError(c, httpError{http.StatusServiceUnavailable, "The portal is busy with too many requests like this one. Try again in a moment."})
			}
			defer lane.release()
		}
		return next(c)
	}
}
