package change

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// Cause is one edit, with the changes that it makes wherever its schema or block is shared.
type Cause struct {
	// Change is the first of them, with the subscribers of all.
	Change
	// Review is the event that the first belongs to.
	Review *Event
	// Others are the rest.
	Others []*Change
}

// Causes returns the changes with one entry for each edit: those of meaning
// first, then the breaking and the safe ones, and within each those that fail.
func (r *Report) Causes() []Cause {
	type key struct {
		was, at       catalog.Position
		kind          Kind
		class         Class
		before, after string
		exemption     Exemption
		// own keeps apart what one line says of different things.
		own string
	}
	var causes []Cause
	index := map[key]int{}
	for i := range r.Events {
		for n := range r.Events[i].Changes {
			c := &r.Events[i].Changes[n]
			k := key{c.Was, c.At, c.Kind, c.Class, c.Before, c.After, c.Exemption, c.Message}
			if c.Part != Contract && c.Before+c.After != "" && c.Kind != MeaningChanged {
				k.own = ""
			}
			// What is added was nowhere, and what is withdrawn is nowhere. The position is then only the event's.
			if c.Kind == FieldAdded || c.Part == Contract && c.Before == "" && c.After != "" {
				k.was = catalog.Position{}
			} else if c.Part == Contract && c.Before != "" && c.After == "" {
				k.at = catalog.Position{}
			}
			if at, known := index[k]; known {
				causes[at].Others, causes[at].Subscribers = append(causes[at].Others, c), append(causes[at].Subscribers, c.Subscribers...)
				continue
			}
			index[k], causes = len(causes), append(causes, Cause{Change: *c, Review: &r.Events[i]})
			causes[index[k]].Subscribers = slices.Clone(c.Subscribers)
		}
	}
	for i := range causes {
		causes[i].Subscribers = oncePerService(causes[i].Subscribers)
	}
	slices.SortStableFunc(causes, func(a, b Cause) int { return cmp.Or(a.Class.rank()-b.Class.rank(), FailingFirst(a, b)) })
	return causes
}

// FailingFirst orders the causes that fail the review before those that pass.
func FailingFirst(a, b Cause) int {
	switch {
	case a.Fails == b.Fails:
		return 0
	case a.Fails:
		return -1
	}
	return 1
}

// oncePerService sorts hits by service, and keeps the surest reason of each.
func oncePerService(hits []Hit) []Hit {
	surest := []HitReason{Uses, OwnCopy, Versions, Receives, Sends, Validates, Unstated, Listens}
	slices.SortStableFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Service, b.Service), slices.Index(surest, a.Why)-slices.Index(surest, b.Why))
	})
	return slices.CompactFunc(hits, func(a, b Hit) bool { return a.Service == b.Service })
}
