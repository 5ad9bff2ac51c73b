// Package searchindex writes the files that an export's search reads in the browser.
//
// The texts and their weights are those of the server's search. The index is cut into small
// files, so that a query loads only its own words and hits. static/export/search.js reads them:
//
//	search/index.json        how to find the rest
//	search/terms/7.json      a run of the terms in order, each with the items that have it
//	search/words/2.json      all the words with one first letter, for correcting typos
//	search/items/41-0.json   what a hit shows of an item, with a run of its places
package searchindex

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
	"eventbook/search/item"
	"eventbook/search/words"
)

const (
	// minShardBytes is the size at which a file of terms takes no further one.
	minShardBytes = 8 << 10
	// maxShards bounds search/index.json. A larger index has larger files instead.
	maxShards = 1500
	// bytesPerPosting is about what one takes as JSON.
	bytesPerPosting = 8
	placesPerFile   = 48
	// itemsPerBatch is how many items one worker analyses in a row.
	itemsPerBatch = 500
)

// manifest is search/index.json.
type manifest struct {
	Items         int `json:"items"`
	PlacesPerFile int `json:"placesPerFile"`
	// Shards holds, for each file of terms, a text that sorts after all earlier terms and not after its first.
	Shards []string `json:"shards"`
	// Initials holds the first letter of each file of words.
	Initials  []string `json:"initials"`
	StopWords []string `json:"stopWords"`
}

// hit is a file of search/items.
type hit struct {
	Kind    item.Kind      `json:"kind"`
	Title   string         `json:"title"`
	Link    string         `json:"link"`
	Context string         `json:"context"`
	Status  catalog.Status `json:"status,omitempty"`
	Places  []place        `json:"places"`
}

// posting is an item that has a term.
type posting struct {
	item int32
	occurrence
}

type postings map[string][]posting

// indexWriter writes the files of one index.
type indexWriter struct {
	today catalog.Date
	items []item.Item
	link  func(path string) string
	write func(file string, content []byte) error
}

// Write writes a snapshot's index. Link returns the link from the root of the export to
// a page. It and write must be safe for concurrent use.
func Write(ctx context.Context, snapshot *catalog.Snapshot, today catalog.Date, link func(path string) string, write func(file string, content []byte) error) error {
	w := &indexWriter{today: today, items: item.List(snapshot), link: link, write: write}
	all, err := w.writeItems(ctx)
	if err != nil {
		return err
	}
	terms := slices.SortedFunc(maps.Keys(all), compareAsJavaScript)
	index := manifest{Items: len(w.items), PlacesPerFile: placesPerFile, StopWords: words.StopWords()}
	if index.Shards, err = w.writeTerms(terms, all); err != nil {
		return err
	}
	if index.Initials, err = w.writeWords(terms); err != nil {
		return err
	}
	return w.writeJSON("search/index.json", index)
}

func (w *indexWriter) writeJSON(file string, value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return w.write(file, content)
}

// writeItems writes the file of every item, and returns the items of every term, in order.
func (w *indexWriter) writeItems(ctx context.Context) (postings, error) {
	type batch struct {
		postings postings
		err      error
	}
	var starts []int
	for start := 0; start < len(w.items); start += itemsPerBatch {
		starts = append(starts, start)
	}
	batches, err := parallel.Map(ctx, starts, func(start int) batch {
		found, err := w.writeBatch(start, min(start+itemsPerBatch, len(w.items)))
		return batch{found, err}
	})
	all := postings{}
	for i, batch := range batches {
		err = cmp.Or(err, batch.err)
		for term, list := range batch.postings {
			all[term] = append(all[term], list...)
		}
		batches[i].postings = nil
	}
	return all, err
}

func (w *indexWriter) writeBatch(start, end int) (postings, error) {
	found, a := postings{}, newAnalyser(w.today)
	for number := start; number < end; number++ {
		it := &w.items[number]
		a.analyse(it)
		for term, best := range a.terms {
			found[term] = append(found[term], posting{int32(number), best}) //nolint:gosec // No catalog has so many items.
		}
		shown := hit{Kind: it.Kind, Title: it.Title, Link: w.link(it.Path()), Context: it.Context(), Status: it.Status(w.today)}
		for part, places := range slices.Collect(slices.Chunk(a.places, placesPerFile)) {
			shown.Places = places
			if err := w.writeJSON(fmt.Sprintf("search/items/%d-%d.json", number, part), shown); err != nil {
				return nil, err
			}
		}
	}
	return found, nil
}

// writeTerms writes the sorted terms in runs, and returns where each run starts.
func (w *indexWriter) writeTerms(terms []string, all postings) ([]string, error) {
	sizeOf := func(term string) int { return len(term) + bytesPerPosting*len(all[term]) }
	total := 0
	for _, term := range terms {
		total += sizeOf(term)
	}
	starts := []string{}
	for at, limit := 0, max(minShardBytes, total/maxShards); at < len(terms); {
		file := fmt.Sprintf("search/terms/%d.json", len(starts))
		starts = append(starts, distinctStart(terms, at))
		shard := map[string][]int32{}
		for size := 0; at < len(terms) && size < limit; at++ {
			shard[terms[at]] = flatten(all[terms[at]])
			size += sizeOf(terms[at])
		}
		if err := w.writeJSON(file, shard); err != nil {
			return nil, err
		}
	}
	return starts, nil
}

// flatten gives three numbers for each posting: the step from the item before, the weight and the place.
func flatten(list []posting) []int32 {
	numbers := make([]int32, 0, 3*len(list))
	var previous int32
	for _, p := range list {
		numbers, previous = append(numbers, p.item-previous, int32(p.weight), int32(p.place)), p.item
	}
	return numbers
}

// distinctStart returns the shortest start of a term that the term before does not have.
func distinctStart(terms []string, at int) string {
	if at == 0 {
		return ""
	}
	for end := range terms[at] {
		if !strings.HasPrefix(terms[at-1], terms[at][:end]) {
			return terms[at][:end]
		}
	}
	return terms[at]
}

// writeWords writes the words that a typo may be meant for, and returns their first letters.
func (w *indexWriter) writeWords(terms []string) ([]string, error) {
	const minLength = 3
	byInitial := map[string][]string{}
	for _, term := range terms {
		if first, _ := utf8.DecodeRuneInString(term); unicode.IsLetter(first) && utf8.RuneCountInString(term) >= minLength {
			byInitial[string(first)] = append(byInitial[string(first)], term)
		}
	}
	initials := slices.AppendSeq([]string{}, maps.Keys(byInitial))
	slices.Sort(initials)
	for number, initial := range initials {
		if err := w.writeJSON(fmt.Sprintf("search/words/%d.json", number), byInitial[initial]); err != nil {
			return nil, err
		}
	}
	return initials, nil
}

// compareAsJavaScript orders texts by their UTF-16, which differs from UTF-8 only beyond U+FFFF.
func compareAsJavaScript(a, b string) int {
	const fourByteStart = 0xF0
	if strings.IndexByte(a, fourByteStart) < 0 && strings.IndexByte(b, fourByteStart) < 0 {
		return strings.Compare(a, b)
	}
	return slices.Compare(utf16.Encode([]rune(a)), utf16.Encode([]rune(b)))
}
