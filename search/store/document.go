package store

import (
	"encoding/binary"

	index "github.com/blevesearch/bleve_index_api"
)

// Field is one of the term dictionaries of a Store.
type Field uint8

// The fields.
const (
	// Words holds every word of a document.
	Words Field = iota
	// Joined holds identifiers of several words, each written as one.
	Joined
	// Names holds the words of the document's name, few enough to search by one letter.
	Names
	// Carried holds the names and paths of payload fields and headers, for filters.
	Carried
	// Keys holds the document's names and aliases, each whole.
	Keys
	fieldCount
)

func (f Field) String() string { return [...]string{"words", "joined", "names", "carried", "keys"}[f] }

// Weight says how much a term counts in the place where it stands.
type Weight uint8

// A posting's frequency holds the term's greatest weight in the document and,
// in its low bits, how often the term is repeated. One field can thus rank a
// name above a description, at a fraction of the cost of a field for each.
const (
	repeatBits = 3
	maxRepeats = 1<<repeatBits - 1
)

// strength reads a frequency. Repeats add up to a third, the first ones most.
func strength(frequency uint64) float32 {
	repeats := float32(frequency & maxRepeats)
	return float32(frequency>>repeatBits) * (1 + 0.45*repeats/(repeats+2.5))
}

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

// Document collects the terms of one document.
type Document struct {
	id     string
	fields [fieldCount]field
	shared *frequencies
}

func newDocument(shared *frequencies) *Document {
	d := &Document{shared: shared}
	for f := range fieldCount {
		d.fields[f] = field{name: f.String(), terms: index.TokenFrequencies{}}
	}
	return d
}

// Add records one occurrence of a term.
func (d *Document) Add(f Field, term string, weight Weight) {
	terms := d.fields[f].terms
	frequency := int(weight) << repeatBits
	if seen := terms[term]; seen != nil {
		frequency = max(frequency, seen.Frequency()&^maxRepeats) | min(seen.Frequency()&maxRepeats+1, maxRepeats)
	}
	terms[term] = &d.shared[frequency]
}

func (d *Document) reset(number int) {
	d.id = string(binary.BigEndian.AppendUint32(nil, uint32(number)))
	for f := range d.fields {
		clear(d.fields[f].terms)
	}
}

func numberOf(id string) int32 { return int32(binary.BigEndian.Uint32([]byte(id))) }

// analysed presents a Document to bleve, which then has nothing to analyse or store.
type analysed struct{ *Document }

func (a analysed) VisitFields(visit index.FieldVisitor) {
	visit(&field{name: "_id", value: []byte(a.id), terms: index.TokenFrequencies{a.id: &a.shared[1]}})
	for f := range a.fields {
		visit(&a.fields[f])
	}
}

func (a analysed) ID() string                               { return a.id }
func (analysed) Size() int                                  { return 0 }
func (analysed) VisitComposite(index.CompositeFieldVisitor) {}
func (analysed) HasComposite() bool                         { return false }
func (analysed) NumPlainTextBytes() uint64                  { return 0 }
func (analysed) AddIDField()                                {}
func (analysed) StoredFieldsBytes() uint64                  { return 0 }
func (analysed) Indexed() bool                              { return true }

// field is a bleve field that is already analysed. Only the id has a value to store.
type field struct {
	name  string
	value []byte
	terms index.TokenFrequencies
}

func (f *field) Options() index.FieldIndexingOptions {
	if f.value != nil {
		return index.IndexField | index.StoreField
	}
	return index.IndexField
}

func (f *field) Name() string                                     { return f.name }
func (f *field) Value() []byte                                    { return f.value }
func (f *field) AnalyzedTokenFrequencies() index.TokenFrequencies { return f.terms }
func (*field) AnalyzedLength() int                                { return 1 }
func (*field) ArrayPositions() []uint64                           { return nil }
func (*field) EncodedFieldType() byte                             { return 't' }
func (*field) Analyze()                                           {}
func (*field) NumPlainTextBytes() uint64                          { return 0 }
