package change

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// location is one spot of an event, on both sides of a comparison.
type location struct {
	part Part
	// root names a schema that is neither a payload nor headers, as in "the message key".
	root string
	// sendersSide reports that the schema is what a receiver accepts, and not what a publisher sends.
	sendersSide bool
	// oldPath and newPath are its paths, which differ below a renamed field.
	oldPath, newPath string
	oldPos, newPos   catalog.Position
	// sunset is the earliest that the earlier state gives the field or one that holds it.
	sunset catalog.Date
	// waivers stand on those fields in the later state, and stood in the earlier one.
	waivers, oldWaivers []catalog.Waiver
	// moved names the fields that go between an object and its alternatives.
	moved map[string]bool
	// alternative, unless empty, describes the one alternative of the value that is meant.
	alternative string
}

// forField returns the location of a field. Either side may be nil.
func (p location) forField(old, now *catalog.Field) location {
	p.oldPath, p.newPath, p.moved = joinPath(p.oldPath, cmp.Or(old, now).Name), joinPath(p.newPath, cmp.Or(now, old).Name), nil
	if old != nil {
		p.oldPos = cmp.Or(old.At, p.oldPos)
	}
	if now != nil {
		p.newPos = cmp.Or(now.At, p.newPos)
	}
	return p
}

// withFieldKeys adds what the keys on a field say for its review. Either may be nil.
func (p location) withFieldKeys(old, now *catalog.FieldContract) location {
	if old != nil {
		if sunset := old.Deprecation.Sunset.Get(); sunset != "" {
			p.sunset = min(sunset, cmp.Or(p.sunset, sunset))
		}
		p.oldWaivers = slices.Concat(old.Waivers, p.oldWaivers)
	}
	if now != nil {
		p.waivers = slices.Concat(now.Waivers, p.waivers)
	}
	return p
}

// forElements returns the location of an array's items, for "[]", or a map's values, for "{}".
func (p location) forElements(mark string) location {
	p.oldPath, p.newPath, p.moved = p.oldPath+mark, p.newPath+mark, nil
	return p
}

// withPositions returns the location with the positions at which something about it is stated.
func (p location) withPositions(was, at catalog.Position) location {
	p.oldPos, p.newPos = cmp.Or(was, p.oldPos), cmp.Or(at, p.newPos)
	return p
}

func joinPath(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}

// String names the location within a sentence, as in "the field lines[].sku".
func (p location) String() string {
	holder := p
	switch {
	case p.alternative != "":
		holder.alternative = ""
		return "an alternative of " + holder.String() + " (" + p.alternative + ")"
	case p.part == Contract:
		return "the event"
	case p.oldPath == "" && p.root != "":
		return p.root
	case p.oldPath == "" && p.part == Headers:
		return "the set of headers"
	case p.oldPath == "":
		return "the payload"
	case strings.HasSuffix(p.oldPath, "[]"):
		holder.oldPath = strings.TrimSuffix(p.oldPath, "[]")
		return "each item of " + holder.String()
	case strings.HasSuffix(p.oldPath, "{}"):
		holder.oldPath = strings.TrimSuffix(p.oldPath, "{}")
		return "each value of " + holder.String()
	case p.root != "":
		return "the field " + p.oldPath + " of " + p.root
	case p.part == Headers:
		return "the header " + p.oldPath
	}
	return "the field " + p.oldPath
}

// anchor returns the fragment of the location's row, or else of its section.
func (p location) anchor(hasRow bool) string {
	row := catalog.Row{Path: p.newPath}
	switch hasRow = hasRow && catalog.PlainPath(p.newPath) != ""; {
	case p.part == File:
		return ""
	case p.part == Contract:
		return sectionOf(p.newPath)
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
	case "address", "channel", "protocol", "bindings", "security", "server", "reply":
		return "connection"
	}
	if known := catalog.ContractKeys.Find(key); known != nil && known.Area == catalog.AreaPromises {
		return "promises"
	}
	return ""
}
