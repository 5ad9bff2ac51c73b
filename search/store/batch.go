package store

import (
	"encoding/binary"

	index "github.com/blevesearch/bleve_index_api"
)

// frequencies holds one value for each frequency. Bleve only reads them, so
// sharing them spares an allocation for every term of every document.
type frequencies [256 << repeatBits]index.TokenFreq

func newFrequencies() *frequencies {
	var shared frequencies
	for i := range shared {
		shared[i].SetFrequency(i)
	}
	return &shared
}

// batch gathers documents for one segment. Bleve wants a map for each field of
// each, which would take five times the memory. So the terms are kept in one list,
// and one set of maps is refilled for each document.
type batch struct {
	documents []analysedDocument
	// text holds the terms one after another. It becomes terms when the batch is full.
	text    []byte
	terms   string
	entries []batchPosting
	shared  *frequencies
	shown   [fieldCount]index.TokenFrequencies
}

// batchPosting is a posting whose term lies in the batch's text.
type batchPosting struct {
	start     uint32
	length    uint16
	frequency Frequency
}

// add takes those of a document's terms that belong to one of several shards.
func (b *batch) add(number int, d *Document, shard, shards int) {
	id := append(binary.BigEndian.AppendUint32(nil, uint32(number)), byte(shard))
	a := analysedDocument{id: idField{value: string(id), once: &b.shared[1]}}
	for f := range fieldCount {
		first := len(b.entries)
		for _, p := range d.fields[f] {
			if shardOf(p.term, shards) == shard {
				b.entries = append(b.entries, batchPosting{uint32(len(b.text)), uint16(len(p.term)), p.frequency})
				b.text = append(b.text, p.term...)
			}
		}
		a.fields[f] = termField{batch: b, name: f, first: int32(first), count: int32(len(b.entries) - first)}
	}
	b.documents = append(b.documents, a)
}

// shardOf only needs to spread terms about evenly.
func shardOf(term string, shards int) int {
	if term == "" {
		return 0
	}
	return (len(term) + int(term[0]) + int(term[len(term)/2])) % shards
}

func numberOf(id string) int32 { return int32(binary.BigEndian.Uint32([]byte(id))) }

// size is what the batch costs to index, counted in terms.
func (b *batch) size() int { return len(b.entries) + documentCost*len(b.documents) }

// flush makes a segment of the batch, and empties it.
func (b *batch) flush(engine index.Index) error {
	all := index.NewBatch()
	for i := range b.documents {
		all.Update(&b.documents[i])
	}
	b.terms = string(b.text)
	err := engine.Batch(all)
	b.documents, b.text, b.entries = b.documents[:0], b.text[:0], b.entries[:0]
	return err
}

// termFrequencies returns some entries as a map, which is valid until the next call for the same field.
func (b *batch) termFrequencies(f Field, entries []batchPosting) index.TokenFrequencies {
	b.shown[f] = reuseMap(b.shown[f])
	for _, e := range entries {
		b.shown[f][b.terms[e.start:e.start+uint32(e.length)]] = &b.shared[e.frequency]
	}
	return b.shown[f]
}
