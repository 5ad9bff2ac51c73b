package change

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema"
)

// SchemaFiles reviews the changes between all that two schema files define. Only
// a field's sunset or waiver can exempt one.
func SchemaFiles(olds, news []schema.Definition, today catalog.Date) *Report {
	pairs := pairDefinitions(olds, news)
	var events []Event
	var oldFindings, newFindings catalog.Findings
	for _, pair := range pairs {
		e := reviewDefinition(pair, today)
		if len(pairs) > 1 {
			for i := range e.Changes {
				e.Changes[i].Event = cmp.Or(pair.now, pair.old).Name()
			}
		}
		if pair.old != nil {
			oldFindings.Add(pair.old.Findings()...)
		}
		if pair.now != nil {
			newFindings.Add(pair.now.Findings()...)
		}
		events = append(events, e)
	}
	events = append(events, compareRestOfFiles(olds, news, events, today)...)
	return reportOf(events, gapsOf(oldFindings, newFindings))
}

// pairDefinitions pairs two files' definitions by name, and leaves out those
// that are compared as part of another. If just one root goes and one comes, it is renamed.
func pairDefinitions(olds, news []schema.Definition) []matchedPair[schema.Definition] {
	var m matcher[schema.Definition]
	for i := range olds {
		m.olds = append(m.olds, &olds[i])
	}
	for i := range news {
		m.news = append(m.news, &news[i])
	}
	m.by((*schema.Definition).Name)
	m.by(func(d *schema.Definition) string { return d.Root().Name })
	m.by(func(d *schema.Definition) string {
		if d.Standalone {
			return "standalone"
		}
		return ""
	})
	return slices.DeleteFunc(m.all(), func(pair matchedPair[schema.Definition]) bool {
		return (pair.old == nil || !pair.old.Standalone) && (pair.now == nil || !pair.now.Standalone)
	})
}

func reviewDefinition(pair matchedPair[schema.Definition], today catalog.Date) Event {
	if pair.old != nil && pair.now != nil {
		return reviewSchemas(pair.old.Schema, pair.now.Schema, today)
	}
	e, only := Event{Backward: verdictOf(catalog.Yes), Forward: verdictOf(catalog.Yes)}, cmp.Or(pair.old, pair.now)
	at := location{part: Contract, oldPos: only.Position(), newPos: only.Position()}
	var changes changeList
	if pair.old == nil {
		changes.add(at, Safe, EventAdded, "the type %s is added.", only.Name())
	} else {
		changes.add(at, Breaking, EventRemoved, "the type %s is removed.", only.Name()).Fails = true
		e.Backward = verdictOf(catalog.No)
	}
	return e.with(changes)
}

func reviewSchemas(old, now catalog.Schema, today catalog.Date) Event {
	j := &comparer{today: today}
	bare := &catalog.Event{Message: &catalog.Message{}}
	r := exemptionCheck{Pair: Pair{Before: bare, After: bare}, today: today, current: bare, baseConfig: &catalog.Config{}, config: &catalog.Config{}}
	fs := j.compareWholeSchemas(location{part: Payload}, old, now)
	for _, f := range fs {
		r.decide(f)
	}
	e := Event{Judged: true, Backward: j.verdict(now, old), Forward: j.verdict(old, now)}
	return e.with(fs)
}

// compareRestOfFiles compares two schema files as data, for what the reviews of
// their types leave out: unused definitions, options, comments and the like.
func compareRestOfFiles(olds, news []schema.Definition, reviews []Event, today catalog.Date) []Event {
	if len(olds) == 0 || len(news) == 0 || olds[0].File == nil || news[0].File == nil {
		return nil
	}
	old, now := schemaFileSide(olds), schemaFileSide(news)
	c := newFileComparison(&comparer{today: today}, newTipIndex(Base{Fork: old.Snapshot, Tip: old.Snapshot}), old, now)
	for _, review := range reviews {
		for _, change := range review.Changes {
			c.listed.add(change)
			c.listed.addFiles([]string{olds[0].File.Path, news[0].File.Path})
		}
	}
	c.moves[olds[0].File.Path] = news[0].File.Path
	c.compareContractFiles()
	return append(c.standalone, c.reviewsOfFiles()...)
}

// schemaFileSide returns one schema file as a state without events, in which its types have been compared.
func schemaFileSide(definitions []schema.Definition) *catalogSide {
	name := definitions[0].File.Path
	s := newSideOf(&catalog.Snapshot{Config: &catalog.Config{}}, definitions[0].Others, map[string]document.InventoryItem{name: {Role: document.SchemaFile}})
	s.changed = []string{name}
	s.cover(nil)
	for _, definition := range definitions {
		s.compared.add(definition.Schema, s.resolve)
	}
	return s
}
