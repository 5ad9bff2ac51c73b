package design

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/glossary"
	"eventbook/catalog/support/memo"
)

// Index is what a catalog already has, arranged for reviews. Each part is built when
// it is first needed, so a change that brings no event and no field costs nothing.
// It is safe for concurrent use.
type Index struct {
	events []*catalog.Event
	types  []*catalog.SharedType
	// proposed marks the fields of those events that are themselves under review, and so are no precedent.
	proposed map[catalog.Position]bool

	tables   memo.Value[*indexTables]
	profiles memo.Value[*profileIndex]
}

// NewIndex returns the index of a catalog.
func NewIndex(snapshot *catalog.Snapshot) *Index {
	return &Index{events: snapshot.Events, types: snapshot.Types}
}

// Prepare builds all parts, so that the first review need not wait for them.
func (x *Index) Prepare() {
	x.build()
	x.buildProfiles()
}

type indexTables struct {
	// fields holds the types of each field name, by its glossary.Key.
	fields map[string][]*fieldType
	// sharedByPosition finds a shared type by its first field, and sharedByField by the key of any field.
	sharedByPosition map[catalog.Position]*catalog.SharedType
	sharedByField    map[string][]*catalog.SharedType
}

// fieldType is one of the types that a field name has.
type fieldType struct {
	name   string
	sample *catalog.Type
	events []*catalog.Event
}

func (x *Index) build() *indexTables {
	return x.tables.Get(func() *indexTables {
		t := &indexTables{
			fields:           map[string][]*fieldType{},
			sharedByPosition: map[catalog.Position]*catalog.SharedType{}, sharedByField: map[string][]*catalog.SharedType{},
		}
		keys := map[string]string{}
		for _, event := range x.events {
			eachField(event.Message.Payload, func(field *catalog.Field) {
				if _, known := keys[field.Name]; !known {
					keys[field.Name] = glossary.Key(field.Name)
				}
				if !x.proposed[field.At] {
					t.addField(keys[field.Name], field, event)
				}
			})
		}
		for _, shared := range x.types {
			t.addSharedType(shared)
		}
		return t
	})
}

// eachField visits every field of a schema, which may be nil, once and outer ones first.
func eachField(schema catalog.Schema, visit func(*catalog.Field)) {
	if schema == nil {
		return
	}
	// Type.Reachable would also keep track of every plain type, which takes several times as long.
	queue := []*catalog.Type{schema.Root()}
	seen := map[*catalog.Type]bool{schema.Root(): true}
	enqueue := func(t *catalog.Type) {
		if t != nil && (len(t.Fields) > 0 || t.Elem != nil || len(t.Variants) > 0) && !seen[t] {
			seen[t], queue = true, append(queue, t)
		}
	}
	for next := 0; next < len(queue); next++ {
		t := queue[next]
		for i := range t.Fields {
			visit(&t.Fields[i])
			enqueue(t.Fields[i].Type)
		}
		enqueue(t.Elem)
		for _, variant := range t.Variants {
			enqueue(variant)
		}
	}
}

func (t *indexTables) addField(key string, field *catalog.Field, event *catalog.Event) {
	name, types := glossary.TypeName(field.Type), t.fields[key]
	i := slices.IndexFunc(types, func(known *fieldType) bool { return known.name == name })
	if i < 0 {
		i, types = len(types), append(types, &fieldType{name: name, sample: field.Type})
		t.fields[key] = types
	}
	if known := types[i]; len(known.events) == 0 || known.events[len(known.events)-1] != event {
		known.events = append(known.events, event)
	}
}

func (t *indexTables) addSharedType(shared *catalog.SharedType) {
	if shared.Unrelated || shared.Schema == nil || len(shared.Schema.Root().Fields) == 0 {
		return
	}
	fields := shared.Schema.Root().Fields
	t.sharedByPosition[fields[0].At] = shared
	for _, field := range fields {
		key := glossary.Key(field.Name)
		t.sharedByField[key] = append(t.sharedByField[key], shared)
	}
}

// rivalType returns the commonest type of a field name that disagrees with one's own, and the
// events other than one's own that have it. It returns nil if at least as many events agree.
func (x *Index) rivalType(key, own, ownID string) (rival *fieldType, events []*catalog.Event) {
	agreeing := 0
	for _, known := range x.build().fields[key] {
		switch {
		case known.name == glossary.UnknownType:
		case !glossary.Disagree(own, known.name):
			agreeing += len(known.events)
		case rival == nil || len(known.events) > len(rival.events):
			rival = known
		}
	}
	if rival == nil || len(rival.events) <= agreeing {
		return nil, nil
	}
	events = slices.DeleteFunc(slices.Clone(rival.events), func(e *catalog.Event) bool { return e.ID == ownID })
	if len(events) == 0 {
		return nil, nil
	}
	return rival, events
}
