package view

import (
	"strings"

	"github.com/a-h/templ"

	"eventbook/catalog"
	"eventbook/web/markdown"
)

// payloadView is an event's schemas, as the page divides them.
type payloadView struct {
	// Root is the business payload. It is nil when no schema describes one.
	Root                      *catalog.Field
	Data, Attributes, Headers Fields
}

// splitPayload parts a whole CloudEvent into its data and its attributes.
// Either way, a row keeps the anchor of its path on the wire.
func (v *eventView) splitPayload() payloadView {
	roles := v.roles()
	whole := Fields{Table: v.layout.Fields, Prefix: catalog.FieldAnchor, Roles: roles}
	split := payloadView{Data: whole, Headers: Fields{Table: v.layout.Headers, Prefix: catalog.HeaderAnchor, Roles: roles}}
	if v.Message.Payload == nil {
		return split
	}
	split.Root = RootField(v.Message.Payload)
	if !v.Message.Wrapped() {
		return split
	}
	split.Attributes, split.Data.Rows = Fields{Prefix: catalog.FieldAnchor, Roles: roles}, nil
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

// RootField returns a schema's root in the form that Portal.Schema takes.
func RootField(schema catalog.Schema) *catalog.Field {
	return &catalog.Field{Type: schema.Root(), Description: schema.Root().Description, At: schema.Position()}
}

// payloadNote says what the field table describes, as in "Avro · version 2.0.0 · closed".
func (v *eventView) payloadNote() string {
	root := v.payload.Root
	if root == nil {
		return ""
	}
	parts := []string{FormatName(v.Format())}
	if v.Version() != "" {
		parts = append(parts, "version "+v.Version())
	}
	if v.payload.Data.Top > 0 {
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

// envelopeName returns the envelope's format with its own version, or "".
func envelopeName(e catalog.Envelope) string {
	format := e.Format.Get()
	if format == catalog.CloudEvents {
		format = "CloudEvents"
	}
	return joinStated(" ", format, e.SpecVersion.Get())
}

func modeText(mode string) string {
	switch mode {
	case catalog.Structured:
		return "Structured: the attributes and the data are one JSON object"
	case catalog.Binary:
		return "Binary: the attributes are headers, and the data is the body"
	}
	return mode
}

// correlationAnchor returns the row that a runtime expression such as
// "$message.header#/traceId" names, or "".
func (v *eventView) correlationAnchor(location string) string {
	source, pointer, _ := strings.Cut(location, "#/")
	fields := v.payload.Headers
	if source == "$message.payload" {
		fields = Fields{Table: v.layout.Fields, Prefix: catalog.FieldAnchor}
	}
	if row := fields.Find(strings.ReplaceAll(pointer, "/", ".")); row != nil {
		return row.Anchor(fields.Prefix)
	}
	return ""
}

func payloadCode(payload catalog.JSON, contentType string) templ.Component {
	return markdown.Code(asSent(payload, contentType))
}

// asSent returns an example as it travels: XML or plain text is not a quoted JSON string.
func asSent(payload catalog.JSON, contentType string) (language, text string) {
	text = payload.Plain()
	switch isString := text != string(payload); {
	case isString && strings.Contains(contentType, "xml"):
		return "xml", text
	case isString && strings.HasPrefix(contentType, "text/"):
		return "", text
	}
	return "json", markdown.Indented(payload)
}

func (v *eventView) hasEnvelopeFacts() bool {
	m := v.Message
	return v.Contract.Envelope != catalog.Envelope{} || m.ContentType != "" || m.Correlation != nil || hasSettings(m.Bindings)
}
