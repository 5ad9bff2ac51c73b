// Package store is an immutable bleve index in memory. It maps terms to the
// documents that hold them, and leaves analysis and ranking to its caller.
//
// For speed it relies on some behaviour that bleve does not promise. Each
// assumption is held by a test in bleve_test.go.
package store

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"

	"eventbook/catalog/support/parallel"

	"github.com/blevesearch/bleve/v2/index/scorch"
	index "github.com/blevesearch/bleve_index_api"
	"github.com/blevesearch/vellum"
	zap "github.com/blevesearch/zapx/v17"
	"golang.org/x/sync/errgroup"
)

const (
	// Each worker holds batches, so more of them cost memory.
	maxWorkers         = 4
	documentsPerWorker = 64
	// idleReaders is the number of term readers that bleve keeps for each field.
	// A new one opens the dictionary of every segment.
	idleReaders = 4
)

// Bleve sizes a segment's buffer by the segment before, and keeps the excess for
// good. Items differ too much in size for that, so each buffer grows as needed.
func init() { zap.NewSegmentBufferNumResultsFactor = 0 }

// Store finds documents, which are numbered from 0. It is safe for concurrent
// use, holds nothing but memory, and needs no closing.
type Store struct {
	reader *scorch.IndexSnapshot
	count  int
	// numbers maps bleve's own numbers, which follow no order, to the caller's.
	numbers      []int32
	vocabularies [FieldPaths]*vellum.FST
}

// FillFunc adds the terms of the document with the given number.
type FillFunc func(number int, document *Document)

// Build indexes count documents. Each of its goroutines asks for a Filler of its own.
func Build(ctx context.Context, count int, newFiller func() FillFunc) (*Store, error) {
	engine, stop, err := openEngine()
	if err != nil {
		return nil, fmt.Errorf("opening the search index: %w", err)
	}
	store, err := fill(ctx, engine, count, newFiller)
	// Stopping ends the engine's goroutines. The reader keeps the segments.
	return store, errors.Join(err, stop())
}

func openEngine() (engine index.Index, stop func() error, err error) {
	queue := index.NewAnalysisQueue(1)
	// Without a path, scorch neither writes files nor merges segments.
	engine, err = scorch.NewScorch(scorch.Name, map[string]any{"path": "", "fieldTFRCacheThreshold": idleReaders}, queue)
	if err == nil {
		err = engine.Open()
	}
	if err != nil {
		queue.Close()
		return nil, nil, err
	}
	return engine, func() error {
		defer queue.Close()
		return engine.Close()
	}, nil
}

func fill(ctx context.Context, engine index.Index, count int, newFiller func() FillFunc) (*Store, error) {
	var taken atomic.Int64
	shared := newFrequencies()
	group, ctx := errgroup.WithContext(ctx)
	for range min(runtime.GOMAXPROCS(0), maxWorkers, count/documentsPerWorker+1) {
		work := func() error {
			w, document, filler := newWriter(engine, shared, count), newDocument(), newFiller()
			for number := int(taken.Add(1)) - 1; number < count; number = int(taken.Add(1)) - 1 {
				document.reset()
				filler(number, document)
				if err := errors.Join(ctx.Err(), w.add(number, document)); err != nil {
					return err
				}
			}
			return w.close()
		}
		group.Go(func() error { return parallel.CatchPanic(work) })
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return open(engine, count)
}

func open(engine index.Index, count int) (*Store, error) {
	reader, err := engine.Reader()
	if err != nil {
		return nil, err
	}
	pieces, err := reader.DocCount()
	if err != nil {
		return nil, err
	}
	s := &Store{reader: reader.(*scorch.IndexSnapshot), count: count, numbers: make([]int32, pieces)}
	var group errgroup.Group
	group.Go(s.readNumbers)
	for f := range FieldPaths {
		group.Go(func() (err error) {
			s.vocabularies[f], err = vocabularyOf(s.reader, f)
			return err
		})
	}
	return s, group.Wait()
}

func (s *Store) readNumbers() error {
	var internal index.IndexInternalID
	for i := range s.numbers {
		internal = index.NewIndexInternalID(internal, uint64(i))
		id, err := s.reader.ExternalID(internal)
		if err != nil {
			return err
		}
		s.numbers[i] = numberOf(id)
	}
	return nil
}
