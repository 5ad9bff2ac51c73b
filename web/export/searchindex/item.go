package searchindex

import (
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
	"eventbook/search"
	"eventbook/search/item"
	"eventbook/search/words"
)

// A term that is not a plain word starts with a sign for its kind.
const (
	// joinedSign marks an identifier written as one word, such as "+orderid".
	joinedSign = "+"
	// nameSign marks a word of a name, in which even one letter is looked for.
	nameSign = "^"
	// keySign marks the whole of a name or an alias. Its weight is its tier.
	keySign = "="
	// filterSign marks the value of a filter, such as ":owner:depot".
	filterSign = ":"
)

// The tiers of a key.
const (
	aliasTier = 1
	nameTier  = 2
)

const (
	maxSnippetLength = 160
	// maxPlaces bounds the places of one item. A match in a later one leads to the top of the page.
	maxPlaces = 2000
	// maxKeyLength is the length past which a name is taken for data.
	maxKeyLength = 200
	// relatedWordFactor is what a synonym or an irregular form counts for, against the word itself.
	relatedWordFactor = 0.8
)

// place is a part of an item's page: its name for a reader, its anchor, and how its text begins.
type place [3]string

// occurrence is the best place that a term has in an item.
type occurrence struct {
	weight uint8
	place  uint16
}

// analyser finds the terms and places of items, and reuses its buffers from one to the next.
type analyser struct {
	today    catalog.Date
	splitter words.Splitter
	passages []item.Passage
	tokens   []words.Token
	related  map[string][]string

	terms  map[string]occurrence
	places []place
}

func newAnalyser(today catalog.Date) *analyser {
	return &analyser{today: today, related: map[string][]string{}, terms: map[string]occurrence{}}
}

// analyse fills terms and places. The first place is the top of the page.
func (a *analyser) analyse(it *item.Item) {
	clear(a.terms)
	a.places = append(a.places[:0], place{})
	a.passages = it.AppendPassagesWithout(a.passages[:0], item.Types{})
	factor := search.ItemFactor(it, a.today)
	var number uint16
	for i := range a.passages {
		p := &a.passages[i]
		if i == 0 || p.Location != a.passages[i-1].Location {
			number = a.addPlace(p.Location)
		}
		// The first text of a place says what it is about.
		if text := &a.places[number][2]; *text == "" && p.Role != item.Name && p.Role != item.FieldName && (number > 0 || p.Location.Label() == "") {
			*text = textutil.Truncate(p.Text, maxSnippetLength)
		}
		a.addWords(p, factor, number)
		a.addKeys(p, number)
	}
	a.addFilters(it)
}

func (a *analyser) addPlace(location item.Location) uint16 {
	if location == (item.Location{}) || len(a.places) == maxPlaces {
		return 0
	}
	a.places = append(a.places, place{location.Label(), (&url.URL{Fragment: location.Anchor()}).EscapedFragment()})
	return uint16(len(a.places) - 1) //nolint:gosec // maxPlaces bounds it.
}

func (a *analyser) add(term string, weight float32, place uint16) {
	if rounded := max(uint8(weight+0.5), 1); rounded > a.terms[term].weight {
		a.terms[term] = occurrence{rounded, place}
	}
}

func (a *analyser) addWords(p *item.Passage, factor float32, place uint16) {
	if p.Weight == item.WeightNone {
		return
	}
	a.tokens = a.splitter.Append(a.tokens[:0], p.Text)
	count := 0
	for _, token := range a.tokens {
		if !token.Joined {
			count++
		}
	}
	weight := factor * float32(search.WordWeight(p, count))
	for _, token := range a.tokens {
		if token.Joined {
			a.add(joinedSign+token.Term, weight, place)
			continue
		}
		a.add(token.Term, weight, place)
		if p.Role == item.Name {
			a.add(nameSign+token.Term, weight, place)
		}
		for _, related := range a.relatedTo(token.Term) {
			a.add(related, weight*relatedWordFactor, place)
		}
	}
}

// relatedTo returns the words that should find a term, and that no rule of endings leads to.
func (a *analyser) relatedTo(term string) []string {
	related, known := a.related[term]
	if !known {
		related = slices.Concat(words.Irregular(term), words.Synonyms(term))
		a.related[term] = related
	}
	return related
}

func (a *analyser) addKeys(p *item.Passage, place uint16) {
	for _, key := range search.Keys(p) {
		switch {
		case len(key) > maxKeyLength:
		case p.Role == item.Name:
			a.add(keySign+key, nameTier, place)
		case p.Role == item.Alias:
			a.add(keySign+key, aliasTier, place)
		default:
			a.add(filterSign+"field:"+key, 1, place)
		}
	}
}

func (a *analyser) addFilters(it *item.Item) {
	add := func(filter string, values ...string) {
		for _, value := range values {
			if strings.TrimSpace(value) != "" {
				a.add(filterSign+filter+":"+words.Key(value), 1, 0)
			}
		}
	}
	facets := it.Facets()
	add("kind", string(it.Kind))
	add("status", string(it.Status(a.today)))
	add("format", string(facets.Format))
	add("tag", facets.Tags...)
	if facets.Owner != nil {
		add("owner", facets.Owner.ID, facets.Owner.Name)
	}
	if facets.Domain != nil {
		add("domain", facets.Domain.ID, facets.Domain.Title)
	}
	if facets.Service != nil {
		add("service", facets.Service.ID, facets.Service.Title)
	}
	for _, publisher := range facets.Publishers {
		add("service", publisher.Service.ID, publisher.Service.Title)
	}
}
