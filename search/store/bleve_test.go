package store

import (
	"fmt"
	"maps"
	"runtime"
	"testing"

	index "github.com/blevesearch/bleve_index_api"
)

// The store relies on five things that bleve does today and does not promise.
// Each has a test here. If one fails after an upgrade, its comment says what to change.

// oneTermEach has documents whose only term, in every field, is their own.
func oneTermEach() FillFunc {
	return func(number int, d *Document) {
		for f := range fieldCount {
			d.Add(f, fmt.Sprint(f, number), Weight(1+number%255))
		}
	}
}

func postingsOf(t *testing.T, s *Store, f Field, term string) map[int32]Frequency {
	t.Helper()
	found := map[int32]Frequency{}
	err := s.Postings(t.Context(), f, term, func(number int32, frequency Frequency) bool {
		found[number] = frequency
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func build(t *testing.T, count int) *Store {
	t.Helper()
	s, err := Build(t.Context(), count, oneTermEach)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// If this fails, batch.termFrequencies must return a new map each time, and
// batch.flush must stop reusing its slices.
func TestBleveIsDoneWithOneDocumentsTermsBeforeItAsksForTheNext(t *testing.T) {
	// These are more than the workers' first batches hold, so a batch is used again.
	const count = maxWorkers*minSegment/(documentCost+int(fieldCount)) + 100
	s := build(t, count)
	for number := 0; number < count; number += 97 {
		for f := range fieldCount {
			found := postingsOf(t, s, f, fmt.Sprint(f, number))
			if _, own := found[int32(number)]; !own || len(found) != 1 {
				t.Fatalf("the term of document %d in %s is found in %v", number, f, found)
			}
		}
	}
}

// If this fails, weights must be stored apart from bleve's frequencies.
func TestBleveReturnsAFrequencyAsItWasGiven(t *testing.T) {
	s := build(t, 255)
	for number := range int32(255) {
		want := map[int32]Frequency{number: Frequency(1+number) << repeatBits}
		if got := postingsOf(t, s, Words, fmt.Sprint(Words, number)); !maps.Equal(got, want) {
			t.Fatalf("the postings are %v, want %v", got, want)
		}
	}
}

// If this fails, each posting needs an index.TokenFreq of its own.
func TestBleveDoesNotChangeTheFrequenciesThatDocumentsShare(t *testing.T) {
	engine, stop, err := openEngine()
	if err != nil {
		t.Fatal(err)
	}
	shared := newFrequencies()
	w, document := newWriter(engine, shared, 3), newDocument()
	document.Add(Words, "parcel", 7)
	for number := range 3 {
		if err := w.add(number, document); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.close(); err != nil {
		t.Fatal(err)
	}
	if err := stop(); err != nil {
		t.Fatal(err)
	}
	for i := range shared {
		if shared[i].Frequency() != i || shared[i].Term != nil || shared[i].Locations != nil {
			t.Fatalf("frequency %d has become %+v", i, shared[i])
		}
	}
}

// If this fails, Store.numbers must become a map.
func TestBleveNumbersDocumentsFromZeroWithoutGaps(t *testing.T) {
	const count = 5000
	ids, err := build(t, count).reader.DocIDReaderAll()
	if err != nil {
		t.Fatal(err)
	}
	defer ids.Close()
	for want := range uint64(count) {
		var id index.IndexInternalID
		if id, err = ids.Next(); err != nil || id == nil || id.Value() != want {
			t.Fatalf("bleve's number after %d others is %v: %v", want, id, err)
		}
	}
}

// If this fails, a Store must keep its engine open, and be closed when no index uses it.
func TestBleveReaderOutlivesItsEngine(t *testing.T) {
	s := build(t, 10)
	runtime.GC()
	if found := postingsOf(t, s, Words, fmt.Sprint(Words, 3)); len(found) != 1 {
		t.Errorf("once the engine is closed, a term is found in %v", found)
	}
}
