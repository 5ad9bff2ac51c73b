package store

import (
	"context"
	"errors"

	index "github.com/blevesearch/bleve_index_api"
)

// Len returns the number of documents.
func (s *Store) Len() int { return s.count }

// Postings visits the documents that hold a term, in no order, until visit
// returns false.
func (s *Store) Postings(ctx context.Context, f Field, term string, visit func(number int32, frequency Frequency) bool) error {
	if f != FieldPaths {
		if known, err := s.vocabularies[f].Contains([]byte(term)); !known || err != nil {
			return err
		}
	}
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
