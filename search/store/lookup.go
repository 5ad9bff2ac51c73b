package store

import (
	"context"
	"errors"

	index "github.com/blevesearch/bleve_index_api"
)

// Len returns the number of documents.
func (s *Store) Len() int { return len(s.numbers) }

// Postings visits the documents that hold a term, in no order, until visit
// returns false.
func (s *Store) Postings(ctx context.Context, f Field, term string, visit func(number int32, frequency Frequency) bool) error {
	reader, err := s.reader.TermFieldReader(ctx, []byte(term), f.String(), true, false, false)
	if err != nil {
		return err
	}
	var posting index.TermFieldDoc
	for {
		next, err := reader.Next(&posting)
		if next == nil || err != nil || !visit(s.numbers[next.ID.Value()], Frequency(next.Freq)) {
			return errors.Join(err, reader.Close())
		}
	}
}

// Starting returns the terms that start with a prefix, in order.
func (s *Store) Starting(f Field, prefix string) ([]string, error) {
	return terms(s.reader.FieldDictPrefix(f.String(), []byte(prefix)))
}

// Near returns the terms within one or two typos of a term, in order.
func (s *Store) Near(f Field, term string, typos int) ([]string, error) {
	return terms(s.reader.FieldDictFuzzy(f.String(), term, typos, ""))
}

func terms(dictionary index.FieldDict, err error) ([]string, error) {
	if err != nil {
		return nil, err
	}
	var found []string
	for {
		entry, err := dictionary.Next()
		if entry == nil || err != nil {
			return found, errors.Join(err, dictionary.Close())
		}
		found = append(found, entry.Term)
	}
}
