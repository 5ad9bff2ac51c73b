package store

import (
	"errors"

	index "github.com/blevesearch/bleve_index_api"
)

const (
	// A batch becomes a segment when it has this many terms for each document of
	// the store, or minSegment if that is more. Every lookup visits every segment,
	// so their number must not grow with the store. Larger ones take more memory to build.
	termsPerDocument = 10
	minSegment       = 40_000
	// documentCost is what an empty document costs a batch, counted in terms.
	documentCost = 20
	// A store of manyDocuments or more has termShards batches.
	manyDocuments = 1000
	termShards    = 4
	// longDocument is the number of different words from which one is cut.
	longDocument = 100
)

// writer turns one goroutine's documents into segments.
//
// A term costs ten times more for each segment that it is in than for each
// document. So a long document is cut by its terms into one piece for each
// batch, and a segment then holds more documents and less of the vocabulary.
type writer struct {
	engine  index.Index
	batches []batch
	full    int
}

func newWriter(engine index.Index, shared *frequencies, documents int) *writer {
	w := &writer{engine: engine, batches: make([]batch, 1), full: max(documents*termsPerDocument, minSegment)}
	if documents >= manyDocuments {
		w.batches = make([]batch, termShards)
	}
	for i := range w.batches {
		w.batches[i].shared = shared
	}
	return w
}

func (w *writer) add(number int, d *Document) error {
	shards := len(w.batches)
	if len(d.fields[Words]) < longDocument {
		shards = 1
	}
	for shard := range shards {
		b := &w.batches[shard]
		if b.add(number, d, shard, shards); b.size() < w.full {
			continue
		}
		if err := b.flush(w.engine); err != nil {
			return err
		}
	}
	return nil
}

func (w *writer) close() (err error) {
	for i := range w.batches {
		err = errors.Join(err, w.batches[i].flush(w.engine))
	}
	return err
}
