package fieldtable

import (
	"strings"

	"eventbook/catalog"
	"eventbook/web/eventview"
)

// Payload is an event's schemas, as the page divides them.
type Payload struct {
	// Root is the business payload. It is nil when no schema describes one.
	Root *catalog.Field
	// Envelope is set when the schema describes a whole CloudEvent, whose Attributes are then apart.
	Envelope                  *catalog.Field
	Data, Attributes, Headers Fields
	// KeyRoot is the root of Key, or nil if the Kafka key has no schema.
	KeyRoot *catalog.Field
	Key     Fields
}

// PayloadOf splits a whole CloudEvent into its data and its attributes.
// Either way, a row keeps the anchor of its path on the wire.
func PayloadOf(v *eventview.View) Payload {
	roles, indexed := v.FieldRoles(), v.Historical == nil
	table := func(rows catalog.Table, prefix string) Fields {
		return Fields{Table: rows, Prefix: prefix, Roles: roles, Indexed: indexed}
	}
	whole := table(v.FieldIndex.Fields, catalog.FieldAnchor)
	split := Payload{Data: whole, Headers: table(v.FieldIndex.Headers, catalog.HeaderAnchor)}
	split.KeyRoot, split.Key = v.KeyRoot(), Fields{Table: v.KeyFields(), Prefix: catalog.KeyAnchor}
	if v.Message.Payload == nil {
		return split
	}
	split.Root = catalog.RootField(v.Message.Payload)
	if !v.Message.IsWholeCloudEvent() {
		return split
	}
	split.Envelope = split.Root
	split.Attributes, split.Data.Rows = table(catalog.Table{}, catalog.FieldAnchor), nil
	// Where the envelope has alternatives, each has a data row of its own, which
	// stays above its fields to tell them apart.
	if len(split.Root.Type.Variants) == 0 {
		split.Root, split.Data.Top = split.Root.Type.Field(catalog.DataField), 1
	}
	inData := false
	for _, row := range whole.Rows {
		if row.Depth == 0 {
			inData = row.Path == catalog.DataField
		}
		if inData && row.Depth >= split.Data.Top {
			split.Data.Rows = append(split.Data.Rows, row)
		} else {
			split.Attributes.Rows = append(split.Attributes.Rows, row)
		}
	}
	if split.Data.Top == 0 {
		// The rules of the whole stand with the data, and are not said twice.
		split.Envelope = &catalog.Field{Type: &catalog.Type{Kind: catalog.KindObject}, At: split.Root.At}
	}
	return split
}

// Apart returns the fields of a value that is no part of the event itself, such as the
// answer to a webhook. The prefix keeps their anchors apart from those of other tables.
func Apart(root *catalog.Field, prefix string) Fields {
	return Fields{Table: root.Type.Rows(nil), Prefix: prefix}
}

// Note says what the field table describes, as in "Avro · version 2.0.0 · closed".
func (p Payload) Note(event *catalog.Event) string {
	root := p.Root
	if root == nil {
		return ""
	}
	parts := []string{event.Format().Title()}
	if event.Version() != "" {
		parts = append(parts, "version "+event.Version())
	}
	if p.Data.Top > 0 {
		parts = append(parts, "inside the envelope's data")
	}
	if root.Type.Kind == catalog.KindObject && len(root.Type.Unread()) == 0 {
		parts = append(parts, contentModelText(root.Type.Content))
	}
	return strings.Join(parts, " · ")
}

func contentModelText(model catalog.ContentModel) string {
	switch model {
	case catalog.Closed:
		return "closed: no other fields"
	case catalog.Open:
		return "open: other fields may appear"
	}
	return "open by default: other fields may appear"
}
