package change

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// place is one spot of an event, on both sides of a comparison.
type place struct {
	part Part
	// old and now are its paths, which differ below a renamed field.
	old, now string
	was, at  catalog.Position
	// sunset is the earliest that the earlier state gives the field or one that holds it.
	sunset catalog.Date
	// waivers stand on those fields in the later state, and stood in the earlier one.
	waivers, stood []catalog.Waiver
	// moved names the fields that go between an object and its alternatives.
	moved map[string]bool
}

// member returns the place of a field. Either side may be nil.
func (p place) member(old, now *catalog.Field) place {
	p.old, p.now, p.moved = joinPath(p.old, cmp.Or(old, now).Name), joinPath(p.now, cmp.Or(now, old).Name), nil
	if old != nil {
		p.was = cmp.Or(old.At, p.was)
	}
	if now != nil {
		p.at = cmp.Or(now.At, p.at)
	}
	return p
}

// under adds what the keys on a field say for its review. Either may be nil.
func (p place) under(old, now *catalog.FieldContract) place {
	if old != nil {
		if sunset := old.Deprecation.Sunset.Get(); sunset != "" {
			p.sunset = min(sunset, cmp.Or(p.sunset, sunset))
		}
		p.stood = slices.Concat(old.Waivers, p.stood)
	}
	if now != nil {
		p.waivers = slices.Concat(now.Waivers, p.waivers)
	}
	return p
}

// inside returns the place of an array's items, for "[]", or a map's values, for "{}".
func (p place) inside(mark string) place {
	p.old, p.now, p.moved = p.old+mark, p.now+mark, nil
	return p
}

// stated returns the place with the positions at which something about it is stated.
func (p place) stated(was, at catalog.Position) place {
	p.was, p.at = cmp.Or(was, p.was), cmp.Or(at, p.at)
	return p
}

func joinPath(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}

// String names the place within a sentence, as in "the field lines[].sku".
func (p place) String() string {
	holder := p
	switch {
	case p.part == Contract:
		return "the event"
	case p.old == "" && p.part == Headers:
		return "the set of headers"
	case p.old == "":
		return "the payload"
	case strings.HasSuffix(p.old, "[]"):
		holder.old = strings.TrimSuffix(p.old, "[]")
		return "each item of " + holder.String()
	case strings.HasSuffix(p.old, "{}"):
		holder.old = strings.TrimSuffix(p.old, "{}")
		return "each value of " + holder.String()
	case p.part == Headers:
		return "the header " + p.old
	}
	return "the field " + p.old
}

// anchor returns the fragment of the place's row, or else of its section.
func (p place) anchor(hasRow bool) string {
	row := catalog.Row{Path: p.now}
	switch hasRow = hasRow && catalog.PlainPath(p.now) != ""; {
	case p.part == Contract:
		return sectionOf(p.now)
	case p.part == Headers && hasRow:
		return row.Anchor(catalog.HeaderAnchor)
	case p.part == Headers:
		return "envelope"
	case hasRow:
		return row.Anchor(catalog.FieldAnchor)
	}
	return "fields"
}

// sectionOf returns the section of an event's page that shows a key, or "" for its head.
func sectionOf(key string) string {
	switch group, _, _ := strings.Cut(key, "."); group {
	case "envelope", "examples", "manual":
		return group
	case "correlationId", "contentType":
		return "envelope"
	case "address", "channel", "protocol", "bindings":
		return "connection"
	case "publishedWhen", "systemOfRecord", "identity", "subject", "eventTime", "delivery", "ordering", "retention", "replay", "compatibility", "unknownVersions":
		return "promises"
	}
	return ""
}
