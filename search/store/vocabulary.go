package store

import (
	"bytes"
	"errors"
	"sync"

	index "github.com/blevesearch/bleve_index_api"
	"github.com/blevesearch/vellum"
	"github.com/blevesearch/vellum/levenshtein"
)

// vocabularyOf merges a field's dictionaries. Every segment has one with most of
// the terms, so a walk for a prefix or a typo would otherwise be made dozens of times.
func vocabularyOf(reader index.IndexReaderRegexp, f Field) (*vellum.FST, error) {
	// Unlike the plain listing, this one does not open each term's postings.
	dictionary, err := reader.FieldDictRegexp(f.String(), "(?s).*")
	if err != nil {
		return nil, err
	}
	defer dictionary.Close()
	var encoded bytes.Buffer
	// A small registry shares fewer endings, and is twice as fast.
	builder, err := vellum.New(&encoded, &vellum.BuilderOpts{Encoder: 1, RegistryTableSize: 256, RegistryMRUSize: 1})
	for err == nil {
		var entry *index.DictEntry
		if entry, err = dictionary.Next(); entry == nil {
			break
		}
		err = builder.Insert([]byte(entry.Term), 0)
	}
	if err != nil {
		return nil, err
	}
	if err := builder.Close(); err != nil {
		return nil, err
	}
	return vellum.Load(encoded.Bytes())
}

// WithPrefix returns the terms that start with a prefix, in order.
func (s *Store) WithPrefix(f Field, prefix string) ([]string, error) {
	// No UTF-8 text holds this byte, and it sorts last.
	return terms(s.vocabularies[f].Iterator([]byte(prefix), []byte(prefix+"\xff")))
}

// TypoMatcher stands for all that is within one or two typos of a term.
type TypoMatcher struct{ automaton vellum.Automaton }

// typoBuilders holds those for one typo and for two. Swapping two letters is one.
var typoBuilders = [...]func() (*levenshtein.LevenshteinAutomatonBuilder, error){1: typoBuilder(1), 2: typoBuilder(2)}

func typoBuilder(typos uint8) func() (*levenshtein.LevenshteinAutomatonBuilder, error) {
	return sync.OnceValues(func() (*levenshtein.LevenshteinAutomatonBuilder, error) {
		return levenshtein.NewLevenshteinAutomatonBuilder(typos, true)
	})
}

// NewTypoMatcher is costly, and its result serves for any field of any store.
func NewTypoMatcher(term string, typos uint8) (TypoMatcher, error) {
	builder, err := typoBuilders[typos]()
	if err != nil {
		return TypoMatcher{}, err
	}
	automaton, err := builder.BuildDfa(term, typos)
	return TypoMatcher{automaton}, err
}

// WithinTypos returns the terms that some typos stand for, in order.
func (s *Store) WithinTypos(f Field, typos TypoMatcher) ([]string, error) {
	return terms(s.vocabularies[f].Search(typos.automaton, nil, nil))
}

func terms(iterator *vellum.FSTIterator, err error) (found []string, _ error) {
	for ; err == nil; err = iterator.Next() {
		term, _ := iterator.Current()
		found = append(found, string(term))
	}
	if errors.Is(err, vellum.ErrIteratorDone) {
		return found, nil
	}
	return nil, err
}
