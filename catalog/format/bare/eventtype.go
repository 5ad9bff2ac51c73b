package bare

import (
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/schema/protobuf"
	"eventbook/catalog/support/textutil"
)

// isRowChange reports whether a type is a change to a table's row, as Debezium captures it.
func isRowChange(t *catalog.Type) bool {
	return t.Field("op") != nil && t.Field("before") != nil && t.Field("after") != nil
}

// typeConstant returns the event type that a schema fixes, at its top or within its envelope.
func typeConstant(root *catalog.Type) *catalog.Text {
	holders := []*catalog.Type{root}
	for _, field := range root.Fields {
		if isOneOf(strings.ToLower(field.Name), "context", "meta", "metadata", "header", "headers", "envelope") {
			holders = append(holders, field.Type)
		}
	}
	for _, holder := range holders {
		for i := range holder.Fields {
			field := &holder.Fields[i]
			if value := constant(field); value != "" && namesEventType(holder, field.Name, value) {
				return &catalog.Text{Value: value, At: field.At, From: "the constant " + field.Name}
			}
		}
	}
	return nil
}

// namesEventType tells an event's type from the tag of a mere alternative, such as type: card.
func namesEventType(holder *catalog.Type, field, value string) bool {
	switch textutil.Fold(field) {
	case "eventtype", "eventname", "detailtype", "event":
		return true
	case "type":
		name, _ := cutNamespace(value)
		return holder.Field("specversion") != nil || strings.Count(value, ".") > 1 || eventLike(name)
	}
	return false
}

// constant returns the one text that a field may hold, or "".
func constant(field *catalog.Field) string {
	if field == nil || len(field.Type.Enum) != 1 || !strings.HasPrefix(string(field.Type.Enum[0].JSON), `"`) {
		return ""
	}
	return field.Type.Enum[0].JSON.Plain()
}

// typeOption returns the event type that a message states in an option of its own.
func typeOption(s *protobuf.Schema) *catalog.Text {
	options := s.Options()
	for _, name := range slices.Sorted(maps.Keys(options)) {
		if slug := catalog.Slug(name); options[name] != "" && (strings.HasSuffix(slug, "event-type") || strings.HasSuffix(slug, "event-name")) {
			return &catalog.Text{Value: options[name], At: s.Position(), From: "the option " + name}
		}
	}
	return nil
}
