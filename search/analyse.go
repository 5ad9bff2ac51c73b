package search

import (
	"hash/maphash"
	"slices"

	"eventbook/catalog"
	"eventbook/search/item"
	"eventbook/search/store"
	"eventbook/search/words"
)

// indexedItem holds an item's place in the index, and its words. Indexes share it for as long as
// the item's passages stay the same, so it points to nothing in a snapshot.
type indexedItem struct {
	store    *store.Store
	number   int32
	digest   uint64
	sequence termSequence
	// cuts are the places in sequence where shared tables are left out.
	cuts [len(omittedTypes{})]int32
}

// The weights of the terms in store.Keys.
const (
	aliasKey = 1
	nameKey  = 2
)

// digestOf covers all that analyse reads from the passages.
func digestOf(seed maphash.Seed, passages []item.Passage) uint64 {
	var digest maphash.Hash
	digest.SetSeed(seed)
	for i := range passages {
		p := &passages[i]
		_, _ = digest.Write([]byte{0, byte(p.Role), byte(p.Weight)})
		_, _ = digest.WriteString(p.Text)
		if p.Role == item.FieldName {
			_, _ = digest.WriteString(p.Location.Row.Path)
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
	sequence termSequence
}

// analyse indexes the passages.
func (a *analyser) analyse(document *store.Document) *indexedItem {
	a.sequence = a.sequence[:0]
	r := &indexedItem{digest: digestOf(a.seed, a.passages)}
	cuts := r.cuts[:0]
	for i := range a.passages {
		p := &a.passages[i]
		if p.Role == item.RowsPlaceholder {
			cuts = append(cuts, int32(len(a.sequence)))
			continue
		}
		a.addWords(p, document)
		switch p.Role {
		case item.Name:
			addAll(document, store.Keys, appendKeys(nil, p.Text), nameKey)
		case item.Alias:
			addAll(document, store.Keys, appendKeys(nil, p.Text), aliasKey)
		case item.FieldName:
			addAll(document, store.FieldPaths, fieldKeys(p), 1)
		}
	}
	r.sequence = slices.Clone(a.sequence)
	return r
}

func addAll(document *store.Document, f store.Field, terms []string, weight store.Weight) {
	for _, term := range terms {
		document.Add(f, term, weight)
	}
}

func (a *analyser) addWords(p *item.Passage, document *store.Document) {
	if a.tokens = a.tokens[:0]; p.Weight != item.WeightNone {
		a.tokens = a.splitter.Append(a.tokens, p.Text)
	}
	start := len(a.sequence)
	for _, token := range a.tokens {
		if !token.Joined {
			a.sequence = append(a.sequence, hashTerm(token.Term))
		}
	}
	weight := wordWeight(p, len(a.sequence)-start)
	for _, token := range a.tokens {
		if token.Joined {
			document.Add(store.Joined, token.Term, weight)
			a.sequence = append(a.sequence, hashTerm(token.Term))
			continue
		}
		document.Add(store.Words, token.Term, weight)
		if p.Role == item.Name {
			document.Add(store.Names, token.Term, weight)
		}
	}
	a.sequence = append(a.sequence, termHash(weight))
}

// wordWeight returns the weight of each word of a passage. A word says more of
// a short name than of a long one: "email" is more like "email" than like
// "lastEmailBounceReason".
func wordWeight(p *item.Passage, count int) store.Weight {
	if p.Role == item.Prose {
		return p.Weight
	}
	return store.Weight(float32(p.Weight) * (0.65 + 0.35/float32(max(count, 1))))
}

// fieldKeys returns the keys of a field's name and of its path.
func fieldKeys(p *item.Passage) []string {
	keys := appendKeys(make([]string, 0, 2), p.Text)
	if path := p.Location.Row.Path; path != p.Text {
		keys = appendKeys(keys, catalog.PlainPath(path))
	}
	return keys
}

// appendKeys adds the keys by which a name is known.
func appendKeys(keys []string, name string) []string {
	keys = append(keys, words.Key(name))
	if bare := words.TrimSalesforceSuffix(name); bare != name {
		keys = append(keys, words.Key(bare))
	}
	return keys
}
