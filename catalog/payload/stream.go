package payload

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"

	"eventbook/catalog"
	"eventbook/catalog/internal/member"
)

// Stream checks the messages of an input, and passes their results to emit in
// order. It uses every core, holds only a few
// batches at a time, and keeps up with a slow pipe. When the context ends the
// checks stop, and it returns even if a read is still under way.
func (c *Checker) Stream(ctx context.Context, r io.Reader, emit func([]Result) error) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	feed := &feeder{ctx: ctx, checker: c, source: r, batches: make(chan chan []Result, 2*runtime.GOMAXPROCS(0))}
	go feed.run()
	for {
		select {
		case batch, more := <-feed.batches:
			if !more {
				return feed.err
			}
			// A batch ends soon after the context does, but its results then say nothing.
			results := <-batch
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err := emit(results); err != nil {
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// feeder reads a stream and starts the check of each batch of its messages.
type feeder struct {
	ctx     context.Context
	checker *Checker
	source  io.Reader
	pending []rawMessage
	// batches holds the future results in order. Once it is closed, err is set.
	batches chan chan []Result
	err     error
	// readErr is set if the source has failed, which is then no fault of a message.
	readErr error
}

func (f *feeder) run() {
	defer close(f.batches)
	f.err = f.read()
	if err := f.dispatch(); f.err == nil {
		f.err = err
	}
}

func (f *feeder) add(message rawMessage) { f.pending = append(f.pending, message) }

// Read first sends off what has been found, since the source may block.
func (f *feeder) Read(p []byte) (int, error) {
	if f.readErr == nil {
		f.readErr = f.dispatch()
	}
	if f.readErr != nil {
		return 0, f.readErr
	}
	n, err := f.source.Read(p)
	if !errors.Is(err, io.EOF) {
		f.readErr = err
	}
	return n, err
}

func (f *feeder) dispatch() error {
	if pieces := f.pending; len(pieces) > 0 {
		f.pending = make([]rawMessage, 0, len(pieces))
		results := make(chan []Result, 1)
		select {
		case f.batches <- results:
			go func() { results <- f.checker.checkAll(f.ctx, pieces) }()
		case <-f.ctx.Done():
		}
	}
	return f.ctx.Err()
}

func (c *Checker) checkAll(ctx context.Context, pieces []rawMessage) []Result {
	var splitter member.Splitter
	results := make([]Result, len(pieces))
	for i, p := range pieces {
		if ctx.Err() != nil {
			return nil
		}
		switch {
		case p.overlong:
			message := fmt.Sprintf("The payload is larger than the limit of %d MiB.", MaxSize>>20)
			results[i] = Result{Violations: []catalog.Violation{{Rule: RuleLimit, Message: message}}}
		case p.check != nil:
			results[i] = p.check(ctx)
		default:
			results[i] = c.check(ctx, &splitter, p.text)
		}
		results[i].Line += p.line
	}
	return results
}
