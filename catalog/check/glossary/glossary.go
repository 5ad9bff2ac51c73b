// Package glossary indexes the fields of all events by name, to show where a
// field travels, where its types disagree, and where personal data is.
package glossary

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
	"eventbook/catalog/support/textutil"
)

// Glossary is the index of one snapshot. It holds no rows but those of personal data.
type Glossary struct {
	// Terms are sorted by how many events carry them, most first.
	Terms []*Term
	// Personal lists the fields marked as personal data, worst first.
	Personal []PersonalField
	byKey    map[string]*Term
}

// Term is a field's name in all its spellings.
type Term struct {
	// Spellings are in the order met.
	Spellings []string
	// Events holds every version that has the field, since each has its own
	// subscribers. Count counts the versions of an event as one.
	Events []*catalog.Event
	Count  int
	// Types are the types that the field has, the commonest first.
	Types []*FieldType
	key   string
}

// Key returns what all spellings of a name share: orderId, order_id and ORDER-ID
// have one key. Signs before a name are a part of it, since _id, $id and id are
// different fields. The key is empty for a name without letters or digits.
func Key(name string) string {
	if folded := textutil.Fold(name); folded != "" {
		return leadingSigns(name) + folded
	}
	return ""
}

// Path returns the path of the page of a field's name.
func Path(name string) string {
	return "/fields/" + url.PathEscape(leadingSigns(name)+catalog.Slug(name))
}

// leadingSigns returns what stands before a name's first letter or digit. It
// leaves out spaces, and the slashes and dots that would upset a URL's path.
func leadingSigns(name string) string {
	end := strings.IndexFunc(name, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune(`/\.`, r) {
			return -1
		}
		return r
	}, name[:max(end, 0)])
}

// Name returns the term's first spelling.
func (t *Term) Name() string { return t.Spellings[0] }

// Term returns the term for any spelling of a name, or nil. If no field is
// named id, but one is named _id, then id finds that.
func (g *Glossary) Term(name string) *Term {
	key := Key(name)
	if term := g.byKey[key]; term != nil {
		return term
	}
	for _, term := range g.Terms {
		if strings.TrimPrefix(term.key, leadingSigns(term.key)) == key {
			return term
		}
	}
	return nil
}

// Of indexes a snapshot. It unfolds every schema, so keep the result.
func Of(snapshot *catalog.Snapshot) *Glossary {
	g := &Glossary{byKey: map[string]*Term{}}
	// Names repeat far more often than not, so each is made a key only once.
	spelled := map[string]*Term{}
	for event, layout := range fieldTables(snapshot) {
		for spot := range fieldRefs(layout) {
			term, known := spelled[spot.Row.Name]
			if !known {
				term = g.addSpelling(spot.Row.Name)
				spelled[spot.Row.Name] = term
			}
			if term != nil {
				term.add(event, spot.Row.Type)
			}
			if spot.Row.Personal() {
				// The copy lets the rest of the table be freed.
				g.Personal = append(g.Personal, PersonalField{event, catalog.FieldRef{Row: new(*spot.Row), Header: spot.Header}})
			}
		}
		for _, row := range event.KeyFields().Rows {
			if row.Personal() {
				g.Personal = append(g.Personal, PersonalField{event, catalog.FieldRef{Row: &row, Key: true}})
			}
		}
	}
	g.sort()
	return g
}

// fieldTables unfolds every version of every event, in order. That is most of the
// work, so it is done on all cores, in batches that bound the memory in use.
func fieldTables(snapshot *catalog.Snapshot) iter.Seq2[*catalog.Event, catalog.FieldIndex] {
	const batchSize = 64
	var events []*catalog.Event
	for _, latest := range snapshot.Events {
		events = append(events, latest.Versions...)
	}
	return func(yield func(*catalog.Event, catalog.FieldIndex) bool) {
		for batch := range slices.Chunk(events, batchSize) {
			unfolded, _ := parallel.Map(context.Background(), batch, (*catalog.Event).WholeFieldIndex)
			for i, layout := range unfolded {
				if !yield(batch[i], layout) {
					return
				}
			}
		}
	}
}

func (g *Glossary) addSpelling(name string) *Term {
	key := Key(name)
	if key == "" {
		return nil
	}
	if g.byKey[key] == nil {
		g.byKey[key] = &Term{key: key}
	}
	term := g.byKey[key]
	term.Spellings = append(term.Spellings, name)
	return term
}

func (g *Glossary) sort() {
	g.Terms = slices.SortedFunc(maps.Values(g.byKey), func(a, b *Term) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.key, b.key))
	})
	for _, term := range g.Terms {
		slices.SortStableFunc(term.Types, func(a, b *FieldType) int { return len(b.Events) - len(a.Events) })
	}
	slices.SortStableFunc(g.Personal, worstFirst)
}

// add notes one field. Those of an event, and its versions, come one after another.
func (t *Term) add(event *catalog.Event, of *catalog.Type) {
	if t.Count == 0 || t.Events[len(t.Events)-1].ID != event.ID {
		t.Count++
	}
	t.Events = appendOnce(t.Events, event)
	name := TypeName(of)
	shape := t.Type(name)
	if shape == nil {
		shape = &FieldType{Name: name}
		t.Types = append(t.Types, shape)
	}
	shape.Events = appendOnce(shape.Events, event)
}

func appendOnce(events []*catalog.Event, event *catalog.Event) []*catalog.Event {
	if len(events) > 0 && events[len(events)-1] == event {
		return events
	}
	return append(events, event)
}
