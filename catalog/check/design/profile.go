package design

import (
	"math"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/glossary"
	"eventbook/catalog/internal/cloudevents"
)

// facet is one of the ways in which two events are compared.
type facet int

const (
	byName facet = iota
	byMeaning
	byFields
	facetCount
)

// A profile reads this much of an event's texts and fields. What comes first says most about it.
const (
	maxProfileText   = 400
	maxProfileFields = 60
)

// profile is an event as sets of terms, one for each facet. Each set is sorted.
type profile struct {
	event *catalog.Event
	terms [facetCount][]string
	// name holds the name's terms in their order. Verb is the one that says what happened, or "".
	name []string
	verb string
	role role
}

// role tells a request and its reply from the fact that follows, which all have much the same words.
type role int

const (
	unknownRole role = iota
	factRole
	requestRole
	replyRole
)

func roleOf(event *catalog.Event, name []term) role {
	if len(name) == 0 {
		return unknownRole
	}
	switch last := name[len(name)-1]; {
	case last.text == stem("reply") && !last.isPast:
		return replyRole
	case event.Message.Kind != catalog.KindEvent || slices.Contains([]string{"command", "cmd", stem("query"), "request"}, last.text) && !last.isPast:
		return requestRole
	case slices.ContainsFunc(name, func(t term) bool { return t.isPast && t.text != "request" }):
		return factRole
	}
	return unknownRole
}

// verbOf returns the index of the word that says what happened: the last in the past tense, or
// else a known action at either end, as in payment.failure and CancelOrder. It is -1 for none.
func verbOf(name []term) int {
	for i, t := range slices.Backward(name) {
		if t.isPast {
			return i
		}
	}
	// Generators put "send" or "receive" before every name, to give the direction.
	switch last := len(name) - 1; {
	case last >= 0 && name[last].isAction:
		return last
	case last >= 0 && name[0].isAction && name[0].stem != stem("receive") && name[0].stem != stem("send"):
		return 0
	}
	return -1
}

// mentions reports whether a term is anywhere in the profile.
func (p *profile) mentions(t string) bool {
	for _, terms := range p.terms {
		if _, found := slices.BinarySearch(terms, t); found {
			return true
		}
	}
	return false
}

// nameSuffixes are the terms with which some teams end every name, as in OrderPlacedMessage.
var nameSuffixes = []string{stem("message"), stem("data"), stem("payload"), "dto"}

// profiler makes profiles. It is for one goroutine.
type profiler struct {
	words termReader
	// fieldTerms holds the terms of each field name, since names repeat far more often than not.
	fieldTerms map[string][]string
}

func newProfiler() *profiler {
	return &profiler{words: termReader{}, fieldTerms: map[string][]string{}}
}

func (r *profiler) profile(event *catalog.Event) *profile {
	name := r.words.read(event.Name())
	if last := len(name) - 1; last > 0 && slices.Contains(nameSuffixes, name[last].text) {
		name = name[:last]
	}
	p := &profile{event: event, role: roleOf(event, name)}
	verb := verbOf(name)
	for i, t := range name {
		switch {
		case i == verb:
			p.verb = t.text
		case t.isAction:
			// The record of RecordDeleted is a thing, and no synonym of "create".
			t.text = t.stem
		}
		p.name = append(p.name, t.text)
	}
	// A name is part of the meaning too, and often all that is said of it.
	p.terms[byName], p.terms[byMeaning] = slices.Clone(p.name), slices.Clone(p.name)
	for _, t := range r.words.read(meaningOf(event)) {
		p.terms[byMeaning] = append(p.terms[byMeaning], t.text)
	}
	for _, name := range fieldNames(event) {
		if _, known := r.fieldTerms[name]; !known {
			r.fieldTerms[name] = nil
			for _, t := range r.words.read(name) {
				r.fieldTerms[name] = append(r.fieldTerms[name], t.text)
			}
		}
		p.terms[byFields] = append(p.terms[byFields], r.fieldTerms[name]...)
	}
	for f := range p.terms {
		slices.Sort(p.terms[f])
		p.terms[f] = slices.Clone(slices.Compact(p.terms[f]))
	}
	return p
}

// meaningOf returns the start of all that an event says about itself.
func meaningOf(event *catalog.Event) string {
	texts := []string{event.Message.Summary, event.Contract.Meaning.Get(), event.Message.Description}
	if payload := event.Message.Payload; payload != nil {
		texts = append(texts, payload.Root().Description)
	}
	var meaning strings.Builder
	for _, text := range texts {
		meaning.WriteString(text[:min(len(text), max(0, maxProfileText-meaning.Len()))])
		meaning.WriteByte(' ')
	}
	return meaning.String()
}

// fieldNames returns the names of a payload's outermost fields, without those of an envelope.
func fieldNames(event *catalog.Event) (names []string) {
	wrapped := event.Message.IsWholeCloudEvent()
	eachField(event.Message.Payload, func(field *catalog.Field) {
		if len(names) < maxProfileFields && (!wrapped || !cloudevents.Core(field.Name) && !cloudevents.IsData(field.Name)) {
			names = append(names, field.Name)
		}
	})
	return names
}

// commonFields returns the names of the fields that two events both have, in any spelling.
func commonFields(a, b *catalog.Event) (names []string) {
	inB := map[string]bool{}
	for _, name := range fieldNames(b) {
		inB[glossary.Key(name)] = true
	}
	for _, name := range fieldNames(a) {
		if inB[glossary.Key(name)] {
			names = append(names, name)
			delete(inB, glossary.Key(name))
		}
	}
	return names
}

// profileIndex finds the profiles that have a term.
type profileIndex struct {
	profiles []*profile
	// holders lists, for each facet and term, the profiles that have it, by their index.
	holders [facetCount]map[string][]int32
	// lengths holds the length of each profile's vector in each facet.
	lengths [][facetCount]float64
}

func (x *Index) buildProfiles() *profileIndex {
	return x.profiles.Get(func() *profileIndex {
		index, reader := &profileIndex{}, newProfiler()
		for f := range index.holders {
			index.holders[f] = map[string][]int32{}
		}
		for i, event := range x.events {
			p := reader.profile(event)
			index.profiles = append(index.profiles, p)
			for f, terms := range p.terms {
				for _, t := range terms {
					index.holders[f][t] = append(index.holders[f][t], int32(i))
				}
			}
		}
		index.measureLengths()
		return index
	})
}

func (x *profileIndex) measureLengths() {
	x.lengths = make([][facetCount]float64, len(x.profiles))
	for f := range facetCount {
		weights := make(map[string]float64, len(x.holders[f]))
		for t := range x.holders[f] {
			weights[t] = x.weight(f, t)
		}
		for i, p := range x.profiles {
			squares := 0.0
			for _, t := range p.terms[f] {
				squares += weights[t] * weights[t]
			}
			x.lengths[i][f] = math.Sqrt(squares)
		}
	}
}

// weight is higher for a rarer term, since a field that every event has says little.
// A term that no event has weighs as much as the rarest.
func (x *profileIndex) weight(f facet, t string) float64 {
	return math.Log(float64(len(x.profiles)+1) / float64(max(1, len(x.holders[f][t]))))
}

// cosines returns how alike a profile is to each of the index.
func (x *profileIndex) cosines(p *profile) []cosines {
	all := make([]cosines, len(x.profiles))
	for f := range facetCount {
		squares := 0.0
		for _, t := range p.terms[f] {
			weight := x.weight(f, t)
			squares += weight * weight
			for _, i := range x.holders[f][t] {
				all[i][f] += weight * weight
			}
		}
		length := math.Sqrt(squares)
		for i := range all {
			if all[i][f] > 0 {
				all[i][f] /= length * x.lengths[i][f]
			}
		}
	}
	return all
}
