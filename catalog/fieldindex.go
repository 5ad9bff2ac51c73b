package catalog

import (
	"slices"
	"strings"
)

// FieldIndex holds an event's unfolded payload and headers, to look up the field
// paths that a contract names.
type FieldIndex struct {
	Fields, Headers Table
	event           *Event
}

// FieldRef is where a named field lies. Both members are empty when it is nowhere.
type FieldRef struct {
	// Row is the field, of the payload, the headers or the Kafka key, that a schema declares.
	Row         *Row
	Header, Key bool
	// Attribute is set for a CloudEvents attribute that no schema declares.
	Attribute string
}

// FieldIndex unfolds the event's schemas.
func (e *Event) FieldIndex() FieldIndex {
	return FieldIndex{Fields: e.Fields(), Headers: e.Headers(), event: e}
}

// WholeFieldIndex is FieldIndex for inventories. Where a large table only points to
// the first use of a repeated type, this lists the type's fields at every path.
func (e *Event) WholeFieldIndex() FieldIndex { return e.WholeFieldIndexOver(FieldIndex{}) }

// WholeFieldIndexOver is WholeFieldIndex in the memory of an index that is no longer needed.
func (e *Event) WholeFieldIndexOver(old FieldIndex) FieldIndex {
	return FieldIndex{Fields: allRows(old.Fields.Rows, e.Message.Payload, e.FieldKeys), Headers: allRows(old.Headers.Rows, e.Message.Headers, nil), event: e}
}

// Locate finds a field that a contract names: in the payload, below the data
// of a CloudEvent, among the headers, or among the envelope's attributes.
func (l FieldIndex) Locate(path string) FieldRef {
	path = strings.TrimPrefix(path, "$.")
	cloudEvent := l.event.Contract.Envelope.Format.Get() == CloudEvents
	paths := []string{path, strings.TrimPrefix(path, "payload.")}
	if l.event.Message.IsWholeCloudEvent() {
		paths = append(paths, DataField+"."+path)
	} else if cloudEvent {
		paths = append(paths, strings.TrimPrefix(path, DataField+"."))
	}
	for _, candidate := range paths {
		if row := l.Fields.Find(candidate); row != nil {
			return FieldRef{Row: row}
		}
	}
	for i, row := range l.Headers.Rows {
		if strings.EqualFold(PlainPath(row.Path), strings.TrimPrefix(path, "headers.")) || path != "" && HeaderAttribute(row.Path) == path {
			return FieldRef{Row: &l.Headers.Rows[i], Header: true}
		}
	}
	if cloudEvent && slices.Contains(CloudEventsAttributes(), path) {
		return FieldRef{Attribute: path}
	}
	return FieldRef{}
}

// Found reports whether the field is anywhere.
func (s FieldRef) Found() bool { return s != FieldRef{} }

// Anchor returns the fragment of the field's row on the event's page, or "".
func (s FieldRef) Anchor() string {
	switch {
	case s.Row == nil:
		return ""
	case s.Header:
		return s.Row.Anchor(HeaderAnchor)
	case s.Key:
		return s.Row.Anchor(KeyAnchor)
	}
	return s.Row.Anchor(FieldAnchor)
}
