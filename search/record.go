package search

import (
	"hash/maphash"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/search/item"
	"eventbook/search/store"
	"eventbook/search/words"
)

// record is what indexing leaves of an item. Indexes share it for as long as
// the item's passages stay the same, so it points to nothing in a snapshot.
type record struct {
	store  *store.Store
	number int32
	digest uint64
	// names and aliases hold the keys of the passages with those roles.
	names, aliases []string
	// sequence holds a code for each word in order, and a gap after each passage.
	// A phrase is a substring of it, at a fraction of the cost of term vectors.
	sequence string
}

// gap is as long as a word's code. A false phrase needs its words to be in the
// item, and a neighbour to have the same code: one chance in 16 million.
const gap = "\x00\x00\x00"

func appendCode(sequence []byte, seed maphash.Seed, term string) []byte {
	code := maphash.String(seed, term)
	return append(sequence, byte(code), byte(code>>8), byte(code>>16))
}

// digestOf covers all that analyse reads from the passages.
func digestOf(seed maphash.Seed, passages []item.Passage) uint64 {
	var digest maphash.Hash
	digest.SetSeed(seed)
	for i := range passages {
		p := &passages[i]
		_, _ = digest.Write([]byte{0, byte(p.Role), byte(p.Weight)})
		_, _ = digest.WriteString(p.Text)
		if p.Role == item.FieldName {
			_, _ = digest.WriteString(p.Place.Row.Path)
		}
	}
	return digest.Sum64()
}

// analyser turns items into terms, and reuses its buffers from one to the next.
type analyser struct {
	seed     maphash.Seed
	splitter words.Splitter
	passages []item.Passage
	tokens   []words.Token
	sequence []byte
}

func (a *analyser) analyse(it *item.Item, document *store.Document) *record {
	a.passages, a.sequence = it.AppendPassages(a.passages[:0]), a.sequence[:0]
	r := &record{digest: digestOf(a.seed, a.passages)}
	for i := range a.passages {
		p := &a.passages[i]
		a.addWords(p, document)
		switch p.Role {
		case item.Name:
			r.names = appendKeys(r.names, p.Text)
		case item.Alias:
			r.aliases = appendKeys(r.aliases, p.Text)
		case item.FieldName:
			for _, key := range fieldKeys(p) {
				document.Add(store.Carried, key, 1)
			}
		}
	}
	r.sequence = string(a.sequence)
	return r
}

func (a *analyser) addWords(p *item.Passage, document *store.Document) {
	a.tokens = a.splitter.Append(a.tokens[:0], p.Text)
	weight := wordWeight(p, a.tokens)
	for _, token := range a.tokens {
		if token.Joined {
			document.Add(store.Joined, token.Term, weight)
			continue
		}
		document.Add(store.Words, token.Term, weight)
		if p.Role == item.Name {
			document.Add(store.Names, token.Term, weight)
		}
		a.sequence = appendCode(a.sequence, a.seed, token.Term)
	}
	a.sequence = append(a.sequence, gap...)
}

// wordWeight returns the weight of each word of a passage. A word says more of
// a short name than of a long one: "email" is more like "email" than like
// "lastEmailBounceReason".
func wordWeight(p *item.Passage, tokens []words.Token) store.Weight {
	if p.Role == item.Prose {
		return p.Weight
	}
	count := 0
	for _, token := range tokens {
		if !token.Joined {
			count++
		}
	}
	return store.Weight(float32(p.Weight) * (0.65 + 0.35/float32(max(count, 1))))
}

// fieldKeys returns the keys of a field's name and of its path.
func fieldKeys(p *item.Passage) []string {
	keys := appendKeys(nil, p.Text)
	if path := p.Place.Row.Path; path != p.Text {
		keys = appendKeys(keys, catalog.PlainPath(path))
	}
	return keys
}

// appendKeys adds the keys by which a name is known, unless they are there.
func appendKeys(keys []string, name string) []string {
	for _, spelling := range slices.Compact([]string{name, words.Bare(name)}) {
		key := words.Key(spelling)
		if key == "" {
			// A name without letters is known by its signs.
			key = strings.Clone(spelling)
		}
		// Repeats follow each other, and an event may have any number of aliases.
		if len(keys) == 0 || keys[len(keys)-1] != key {
			keys = append(keys, key)
		}
	}
	return keys
}
