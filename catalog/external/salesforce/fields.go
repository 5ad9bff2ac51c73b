package salesforce

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"eventbook/catalog"
	"eventbook/catalog/external/registry"
)

// A contract and an org describe one field in different terms. The org gives a date
// as an Avro long, where the contract may have text with a format, a timestamp, or
// either. So both sides are first put into Salesforce's own few types.

// fieldType is one of those types, as the keywords of a JSON Schema.
type fieldType struct {
	Type   string `json:"type"`
	Format string `json:"format,omitempty"`
}

var (
	text     = fieldType{Type: "string"}
	number   = fieldType{Type: "number"}
	checkbox = fieldType{Type: "boolean"}
	date     = fieldType{Type: "string", Format: "date"}
	dateTime = fieldType{Type: "string", Format: "date-time"}
)

// field is a custom field, with the types that its definition may stand for, the likeliest first.
type field struct {
	name  string
	types []fieldType
	at    catalog.Position
}

// liveEvent is what an org has said of an event.
type liveEvent struct {
	absent bool
	// problem says why there are no fields to compare, or is "".
	problem  string
	schemaID string
	fields   []field
}

// parseEvent reads a schema in the compact form, which is Avro with the schema's id added as uuid.
func parseEvent(body []byte) *liveEvent {
	var record struct {
		ID string `json:"uuid"`
	}
	parsed := registry.Parse(string(body), catalog.Avro)
	if json.Unmarshal(body, &record) != nil || parsed == nil || parsed.Root().Kind != catalog.KindObject ||
		slices.ContainsFunc(parsed.Findings(), catalog.Finding.HidesDefinition) {
		return &liveEvent{problem: "The org's schema is not an Avro record."}
	}
	event := &liveEvent{schemaID: record.ID}
	for _, f := range parsed.Root().Fields {
		if catalog.IsCustomField(f) {
			event.fields = append(event.fields, field{name: f.Name, types: liveTypes(f)})
		}
	}
	return event
}

// liveTypes goes by a field's doc where its type is long. The doc looks like Data:DateTime:00N….
func liveTypes(f catalog.Field) []fieldType {
	switch {
	case f.Type.Kind == catalog.KindInteger && strings.Contains(f.Description, ":DateOnly"):
		return []fieldType{date}
	case f.Type.Kind == catalog.KindInteger && strings.Contains(f.Description, ":DateTime"):
		return []fieldType{dateTime}
	}
	return typesOf(f.Type, true)
}

// typesOf returns the types that a schema's type may stand for. Salesforce's own
// schemas are exact. Other documents are written for one API or another, and
// often give a date simply as a string or a number.
func typesOf(t *catalog.Type, exact bool) (types []fieldType) {
	switch {
	case t.Format == "date":
		types = append(types, date)
	case t.Format == "date-time" || strings.Contains(t.Format, "timestamp"):
		types = append(types, dateTime)
	}
	if exact && len(types) > 0 {
		return types
	}
	switch t.Kind {
	case catalog.KindString:
		types = append(types, text)
	case catalog.KindNumber:
		types = append(types, number)
	case catalog.KindInteger:
		return append(types, number, dateTime, date)
	case catalog.KindBoolean:
		return append(types, checkbox)
	case catalog.KindUnion:
		for _, variant := range t.Variants {
			types = append(types, typesOf(variant, exact)...)
		}
		return types
	case catalog.KindArray:
		return []fieldType{{Type: "array"}}
	case catalog.KindObject, catalog.KindMap:
		return []fieldType{{Type: "object"}}
	default:
		return []fieldType{text, number, checkbox, dateTime, date}
	}
	if !exact {
		types = append(types, dateTime, date)
	}
	return types
}

// documentedFields returns the custom fields of a message. It reports false if it cannot tell where they are.
func documentedFields(message *catalog.Message) (fields []field, found bool) {
	holder := catalog.CustomFieldsHolder(message.Payload.Root())
	if holder == nil {
		return nil, false
	}
	// The rows have the fields of alternatives and conditions too. The first definition of a name counts.
	for _, row := range holder.Rows(nil).Rows {
		if row.Depth == 0 && catalog.IsCustomField(row.Field) && !slices.ContainsFunc(fields, func(f field) bool { return f.name == row.Name }) {
			fields = append(fields, field{name: row.Name, types: typesOf(row.Type, message.FileFormat.Kind == catalog.PlatformMetadata), at: row.At})
		}
	}
	return fields, true
}
