package change

import (
	"slices"

	"eventbook/catalog"
)

// Reader is one party that receives an event, with what it says that it reads.
type Reader struct{ subscriber }

// Readers returns the subscribers of an event, given its layout.
func Readers(event *catalog.Event, layout catalog.FieldIndex) []Reader {
	readers := make([]Reader, len(event.Subscribers))
	for i, party := range event.Subscribers {
		readers[i] = Reader{subscriberOf(party, event, []catalog.FieldIndex{layout})}
	}
	return readers
}

// Reads returns Uses or OwnCopy if the reader is known to read a field,
// Unstated if it may, and "" if it does not.
func (r Reader) Reads(field catalog.FieldRef) HitReason {
	part, path := Payload, field.Row.Path
	if field.Header {
		part = Headers
	}
	overlaps := func(used string) bool { return pathsOverlap(used, path) }
	switch copied := r.copies[part].hasAny(path); {
	case slices.ContainsFunc(r.uses[part], overlaps):
		return Uses
	case copied == catalog.Yes:
		return OwnCopy
	case copied == catalog.No || r.uses != nil && !slices.ContainsFunc(r.unclear, overlaps):
		return ""
	}
	return Unstated
}
