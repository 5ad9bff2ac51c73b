package store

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
	// Keys holds the document's names and aliases, each whole.
	Keys
	// FieldPaths holds the names and paths of payload fields and headers, for filters.
	// Unlike the fields above, it is only asked for whole terms.
	FieldPaths
	fieldCount
)

func (f Field) String() string { return [...]string{"words", "joined", "names", "keys", "carried"}[f] }

// Weight says how much a term counts in the place where it stands.
type Weight uint8

// Frequency holds a term's greatest weight in a document and, in its low bits,
// how often the term is repeated. One field can thus rank a name above a
// description, at a fraction of the cost of a field for each. Zero is no occurrence.
type Frequency uint16

const (
	repeatBits = 3
	maxRepeats = 1<<repeatBits - 1
)

// With adds other occurrences of the term.
func (f Frequency) With(other Frequency) Frequency {
	if f == 0 {
		return other
	}
	return max(f, other)&^maxRepeats | min(f&maxRepeats+other&maxRepeats+1, maxRepeats)
}

// Strength returns the weight, to which repeats add up to a third, the first ones most.
func (f Frequency) Strength() float32 {
	repeats := float32(f & maxRepeats)
	return float32(f>>repeatBits) * (1 + 0.45*repeats/(repeats+2.5))
}

// Document collects the terms of one document, each with its frequency.
type Document struct {
	fields [fieldCount][]posting
	// positions says where in its field each term stands.
	positions [fieldCount]map[string]int32
}

type posting struct {
	term      string
	frequency Frequency
}

func newDocument() *Document {
	d := &Document{}
	d.reset()
	return d
}

// maxTermLength is the length in bytes past which a term, such as a runaway name, is left out.
const maxTermLength = 1 << 12

// Add records one occurrence of a term.
func (d *Document) Add(f Field, term string, weight Weight) {
	if len(term) > maxTermLength {
		return
	}
	frequency := Frequency(weight) << repeatBits
	if place, seen := d.positions[f][term]; seen {
		p := &d.fields[f][place]
		p.frequency = p.frequency.With(frequency)
		return
	}
	d.positions[f][term] = int32(len(d.fields[f]))
	d.fields[f] = append(d.fields[f], posting{term, frequency})
}

func (d *Document) reset() {
	for f := range d.fields {
		d.fields[f] = d.fields[f][:0]
		d.positions[f] = reuseMap(d.positions[f])
	}
}

// reuseMap returns a map to use again. A huge one would slow every document after it.
func reuseMap[M ~map[string]V, V any](used M) M {
	const huge = 2000
	if used == nil || len(used) > huge {
		return M{}
	}
	clear(used)
	return used
}
