package change

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// subscriber is one party, with what it says that it reads.
type subscriber struct {
	catalog.Party
	// uses holds, by part, the paths that it names and those that they stand for. It is nil when it names none.
	uses map[Part][]string
	// unclear holds, for each name that the event lacks, the nearest field above it, or "".
	// The name may be a slip for any field below that.
	unclear []string
	// copies holds the fields of its own copy of each part that it has one of.
	copies map[Part]*copiedFields
}

// subscriberOf looks a party's fields up in the layouts of some states of an event.
func subscriberOf(party catalog.Party, event *catalog.Event, layouts []catalog.FieldIndex) subscriber {
	s := subscriber{Party: party, copies: map[Part]*copiedFields{}}
	if len(party.Use.Consumer.Uses) > 0 {
		s.uses = map[Part][]string{}
	}
	for _, named := range party.Use.Consumer.Uses {
		part, path, found := locateIn(layouts, named.Value)
		if !found && !receivesOthers(party, event) {
			s.unclear = append(s.unclear, nearestHolder(layouts, path))
		}
		for _, layout := range layouts {
			s.uses[part] = append(s.uses[part], tableOf(layout, part).PathsOfValue(path)...)
		}
	}
	for _, part := range [...]Part{Payload, Headers} {
		if own := ownCopy(party, event, part); own != nil {
			s.copies[part] = newCopiedFields(own, part, layouts)
		}
	}
	return s
}

// locateIn returns the part and the path of a field that a contract names.
func locateIn(layouts []catalog.FieldIndex, named string) (part Part, path string, found bool) {
	for _, layout := range layouts {
		switch field := layout.Locate(named); {
		case field.Header:
			return Headers, field.Row.Path, true
		case field.Row != nil:
			return Payload, field.Row.Path, true
		case field.Found(), layout.Fields.Has(named) == catalog.Yes:
			found = true
		}
	}
	return Payload, named, found
}

// receivesOthers reports whether a party's operation receives another event too, which may have the fields that this one lacks.
func receivesOthers(party catalog.Party, event *catalog.Event) bool {
	sameOperation := func(p catalog.Party) bool { return p.Use.At == party.Use.At }
	return slices.ContainsFunc(party.Service.Receives, func(other *catalog.Event) bool {
		return other != event && slices.ContainsFunc(other.Subscribers, sameOperation)
	})
}

// nearestHolder returns the longest start of a path that is a field, or "".
func nearestHolder(layouts []catalog.FieldIndex, path string) (nearest string) {
	for _, holder := range pathAndAncestors(path) {
		if _, at, found := locateIn(layouts, holder); found && len(at) > len(nearest) {
			nearest = at
		}
	}
	return nearest
}

func tableOf(layout catalog.FieldIndex, part Part) catalog.Table {
	if part == Headers {
		return layout.Headers
	}
	return layout.Fields
}

// ownCopy returns a subscriber's schema of a part, unless it only refers to the publisher's.
func ownCopy(party catalog.Party, event *catalog.Event, part Part) catalog.Schema {
	if party.Use.Message == nil || party.Use.Message.At == event.Message.At {
		return nil
	}
	own, theirs := schemaOf(party.Use.Message, part), schemaOf(event.Message, part)
	if own == nil || theirs != nil && own.Position() == theirs.Position() {
		return nil
	}
	return own
}

// copiedFields are those of a subscriber's own copy. The methods accept nil, which is no copy.
type copiedFields struct {
	schema catalog.Schema
	table  catalog.Table
	// inEvent marks the paths at which the event's tables would show them.
	inEvent map[string]bool
	// unrelated reports that the copy has none of the event's fields. It may
	// describe another layer of the message, and so says nothing of what is read.
	unrelated bool
}

func newCopiedFields(schema catalog.Schema, part Part, layouts []catalog.FieldIndex) *copiedFields {
	c := &copiedFields{schema: schema, table: catalog.Rows(schema, nil), inEvent: map[string]bool{}}
	for _, layout := range layouts {
		for _, row := range c.table.Rows {
			for _, path := range tableOf(layout, part).SamePaths(row.Path) {
				c.inEvent[path] = true
			}
		}
	}
	c.unrelated = !slices.ContainsFunc(layouts, func(layout catalog.FieldIndex) bool {
		return slices.ContainsFunc(tableOf(layout, part).Rows, func(row catalog.Row) bool { return c.inEvent[catalog.PlainPath(row.Path)] })
	})
	return c
}

// hasAny says whether the copy has a field at any of some paths of the event.
func (c *copiedFields) hasAny(paths ...string) catalog.Answer {
	if c == nil || c.unrelated {
		return catalog.Unknown
	}
	answer := catalog.No
	for _, path := range paths {
		switch has := c.table.Has(path); {
		case has == catalog.Yes || c.inEvent[catalog.PlainPath(path)]:
			return catalog.Yes
		case has == catalog.Unknown:
			answer = catalog.Unknown
		}
	}
	return answer
}

// refuses reports whether a JSON Schema has a closed object where a field is added that it lacks.
func (c *copiedFields) refuses(path string) bool {
	if c == nil || len(c.table.Rows) == 0 || c.schema.Format() != catalog.JSONSchema || c.table.Has(path) == catalog.Yes {
		return false
	}
	cut := strings.LastIndex(path, ".")
	if cut < 0 {
		return c.schema.Root().Content == catalog.Closed
	}
	return slices.ContainsFunc(c.table.SamePaths(path[:cut]), func(holder string) bool {
		row := c.table.Find(holder)
		if row != nil && row.Type.Kind != catalog.KindObject && row.Type.Elem != nil {
			return row.Type.Elem.Content == catalog.Closed
		}
		return row != nil && row.Type.Content == catalog.Closed
	})
}
