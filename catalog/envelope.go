package catalog

import (
	"slices"
	"strings"
)

// CloudEventsAttributes lists the context attributes of CloudEvents 1.0.2,
// the four required ones first.
func CloudEventsAttributes() []string {
	return []string{"specversion", "id", "source", "type", "time", "subject", "datacontenttype", "dataschema"}
}

// DataField is the member of a structured CloudEvent that holds the business payload.
const DataField = "data"

// Field returns the type's own field of that name, or nil.
func (t *Type) Field(name string) *Field {
	if i := slices.IndexFunc(t.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return &t.Fields[i]
	}
	return nil
}

// IsWholeCloudEvent reports whether the payload's schema describes a whole CloudEvent,
// with the business payload under DataField.
func (m *Message) IsWholeCloudEvent() bool {
	if m.Payload == nil {
		return false
	}
	has := func(name string) bool { return m.Payload.Root().Field(name) != nil }
	return has("specversion") && (has("type") || has("source") || has(DataField))
}

// HeaderAttribute returns the CloudEvents attribute that a header carries in
// binary mode, as "id" for "ce_id", or "".
func HeaderAttribute(header string) string {
	header = strings.ToLower(header)
	for _, prefix := range []string{"ce_", "ce-", "cloudevents_", "cloudevents:"} {
		if attribute, ok := strings.CutPrefix(header, prefix); ok {
			return attribute
		}
	}
	return ""
}

// ImpliedEnvelope returns what the message's schemas say about its envelope.
func (m *Message) ImpliedEnvelope() Envelope {
	var attributes []Field
	from, mode := "the payload's shape", Structured
	if m.IsWholeCloudEvent() {
		attributes = m.Payload.Root().Fields
	} else if m.Headers != nil {
		from, mode = "the headers", Binary
		for _, header := range m.Headers.Root().Fields {
			if header.Name = HeaderAttribute(header.Name); header.Name != "" {
				attributes = append(attributes, header)
			}
		}
	}
	if len(attributes) == 0 {
		return Envelope{}
	}
	constant := func(name string) *Text {
		field := (&Type{Fields: attributes}).Field(name)
		if field == nil || len(field.Type.Enum) != 1 {
			return nil
		}
		return &Text{Value: field.Type.Enum[0].JSON.Plain(), At: field.At, From: from}
	}
	return Envelope{
		Format:      &Text{Value: CloudEvents, At: attributes[0].At, From: from},
		Mode:        &Text{Value: mode, At: attributes[0].At, From: from},
		SpecVersion: constant("specversion"),
		Type:        constant("type"),
		Source:      constant("source"),
		DataSchema:  constant("dataschema"),
	}
}
