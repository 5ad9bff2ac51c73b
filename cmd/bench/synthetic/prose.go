package synthetic

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

var (
	domains = strings.Fields("harbour rail customs finance crew catering safety sales planning repairs")
	things  = strings.Fields(`anchor audit badge barge beacon berth bond bridge buoy cabin cable canal cargo charter
		convoy crane crate crossing deck dock draught engine fare ferry fuel gangway gate hatch hold hull jetty keel
		lane ledger lighter lock mast meal meter mooring notice passage passenger pier pilot quay radar ramp roster
		rudder sailing seal signal siding survey tank tender tide timetable toll tug voyage wagon wharf winch yard`)
	deeds = strings.Fields(`added amended booked called charged checked cleared counted docked drained filled granted
		halted held inspected launched lifted loaded locked logged measured moved painted planned posted refused
		repaired sealed signed towed weighed withdrawn`)
	glue = strings.Fields(`the a an of to in on at is are has been if it its not no until while since from as
		any every first last same other may must known given kept left`)
)

// prose makes text whose words are about as unevenly spread as a language's.
type prose struct {
	rng   *rand.Rand
	words []string
	rank  *rand.Zipf
}

func newProse(rng *rand.Rand) *prose {
	const rareWords, consonants, vowels = 20000, "bdfgklmnprstvz", "aeiou"
	p := &prose{rng: rng, words: slices.Concat(glue, things, deeds)}
	for range rareWords {
		var word []byte
		for range 4 {
			word = append(word, consonants[rng.IntN(len(consonants))], vowels[rng.IntN(len(vowels))])
		}
		p.words = append(p.words, string(word))
	}
	p.rank = rand.NewZipf(rng, 1.01, 3, uint64(len(p.words)-1))
	return p
}

func (p *prose) pick(from []string) string { return from[p.rng.IntN(len(from))] }

func (p *prose) sentences(count int) string {
	sentences := make([]string, count)
	for i := range sentences {
		words := make([]string, 6+p.rng.IntN(11))
		for j := range words {
			words[j] = p.words[p.rank.Uint64()]
		}
		sentences[i] = capital(strings.Join(words, " ")) + "."
	}
	return strings.Join(sentences, " ")
}

// eventNames returns different names, with a number once the plain ones run out.
func (p *prose) eventNames(count int) []string {
	order := p.rng.Perm(len(things) * len(deeds))
	names := make([]string, count)
	for i := range names {
		pair := order[i%len(order)]
		names[i] = capital(things[pair/len(deeds)]) + capital(deeds[pair%len(deeds)])
		if round := i / len(order); round > 0 {
			names[i] += strconv.Itoa(round + 1)
		}
	}
	return names
}

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
