package eventview

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/markdown"
	"eventbook/web/view"
	"eventbook/web/view/event/fieldtable"
	"eventbook/web/wording"
)

// Payload is an event's schemas, as the page divides them.
type Payload struct {
	// Root is the business payload. It is nil when no schema describes one.
	Root                      *catalog.Field
	Data, Attributes, Headers fieldtable.Fields
}

// splitPayload parts a whole CloudEvent into its data and its attributes.
// Either way, a row keeps the anchor of its path on the wire.
func (s *View) splitPayload() Payload {
	roles, current := s.fieldRoles(), s.Snapshot.Event(s.ID)
	indexed := current != nil && slices.Contains(current.Versions, s.Event.Event)
	table := func(rows catalog.Table, prefix string) fieldtable.Fields {
		return fieldtable.Fields{Table: rows, Prefix: prefix, Roles: roles, Indexed: indexed}
	}
	whole := table(s.Layout.Fields, catalog.FieldAnchor)
	split := Payload{Data: whole, Headers: table(s.Layout.Headers, catalog.HeaderAnchor)}
	if s.Message.Payload == nil {
		return split
	}
	split.Root = fieldtable.RootField(s.Message.Payload)
	if !s.Message.IsWholeCloudEvent() {
		return split
	}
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
	return split
}

// PayloadNote says what the field table describes, as in "Avro · version 2.0.0 · closed".
func (s *View) PayloadNote() string {
	root := s.Payload.Root
	if root == nil {
		return ""
	}
	parts := []string{s.Format().Title()}
	if s.Version() != "" {
		parts = append(parts, "version "+s.Version())
	}
	if s.Payload.Data.Top > 0 {
		parts = append(parts, "inside the envelope's data")
	}
	if root.Type.Kind == catalog.KindObject {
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

// EnvelopeName returns the envelope's format with its own version, or "".
func EnvelopeName(e catalog.Envelope) string {
	format := e.Format.Get()
	if format == catalog.CloudEvents {
		format = "CloudEvents"
	}
	return wording.Join(" ", format, e.SpecVersion.Get())
}

// ModeText says how a mode of CloudEvents travels.
func ModeText(mode string) string {
	switch mode {
	case catalog.Structured:
		return "Structured: the attributes and the data are one JSON object"
	case catalog.Binary:
		return "Binary: the attributes are headers, and the data is the body"
	}
	return mode
}

// WireText returns an example as it travels: XML or plain text is not a quoted JSON string.
func WireText(payload catalog.JSON, contentType string) (language, text string) {
	text = payload.Plain()
	switch isString := text != string(payload); {
	case isString && strings.Contains(contentType, "xml"):
		return "xml", text
	case isString && strings.HasPrefix(contentType, "text/"):
		return "", text
	}
	return "json", markdown.Indented(payload)
}

// HasEnvelopeFacts reports whether anything but headers is stated about the envelope.
func (s *View) HasEnvelopeFacts() bool {
	m := s.Message
	return s.Contract.Envelope != catalog.Envelope{} || m.ContentType != "" || m.Correlation != nil || view.HasSettings(m.Bindings)
}

// UnreadPayloadFinding returns the finding that says why a message without a payload
// could not be read, or nil if it simply states none.
func (s *View) UnreadPayloadFinding() *catalog.Finding {
	for i, finding := range s.Message.Findings {
		if finding.Rule == catalog.RuleRemote || finding.Rule == catalog.RuleReference {
			return &s.Message.Findings[i]
		}
	}
	return nil
}
