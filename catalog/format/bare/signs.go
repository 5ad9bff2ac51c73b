package bare

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/schema/protobuf"
	"eventbook/catalog/support/textutil"
)

// signs are what speaks for and against a type being an event.
type signs struct {
	// typed reports that it states its event type. marked reports that, or
	// anything else that only an event has: a topic or x-contract.
	typed, marked bool
	// record reports that it has fields, and is no mere choice between events.
	record bool
	// choice reports that it offers other top-level types, events by their names, as alternatives.
	choice bool
	// eventLike and typeLike say how its name reads.
	eventLike, typeLike bool
	// stamped reports that its fields are those of an event.
	stamped bool
	// inner reports that another type of its file holds it, and outshone that
	// its file has a type that is plainly an event.
	inner, outshone bool
	// served reports that its file declares a gRPC service.
	served bool
}

var (
	rpcMessage = regexp.MustCompile(`(Request|Response|Reply|Req|Resp)$`)
	subjectKey = regexp.MustCompile(`[-_.]key$`)
)

func (r reader) signsOf(m *catalog.Message, id identity, typed, hasContract bool) signs {
	root := m.Payload.Root()
	s := signs{typed: typed, marked: typed || hasContract, choice: r.offersEvents(root)}
	s.record = !s.choice && (len(root.Fields)+len(root.Variants) > 0 || root.Kind == catalog.KindObject && !r.onlyDefinitions())
	// The fields matter only where the name or a sibling speaks against it.
	s.stamped = (len(r.siblings) > 0 || partLike(id.name)) && isStamped(root)
	s.typeLike = typeLike(id.name) || isGenericName(id.name) && !r.pathInfo.ownFolder || partLike(id.name) && !s.stamped && !r.namesItsEvent(id) ||
		m.Payload.Format() == catalog.Protobuf && rpcMessage.MatchString(id.name)
	s.eventLike = !s.typeLike && (eventLike(id.name) || eventLike(id.lineage))
	// A schema registry's key is never an event, whatever its record is called.
	if subjectKey.MatchString(r.pathInfo.stem) {
		s.record = false
	}
	return s
}

// isStamped reports whether a type has an event's id or time beside content of its own.
// That holds whatever the language of its name. With a field such as data, it is only an envelope.
func isStamped(t *catalog.Type) bool {
	stamp, content := false, false
	for _, field := range t.Fields {
		switch textutil.Fold(field.Name) {
		case "eventid", "eventtime", "eventtimestamp", "occurredat", "occurredon":
			stamp = true
		case "data", "payload", "body", "detail", "event":
			return false
		default:
			content = true
		}
	}
	return stamp && content
}

// isRowChange reports whether a type is a change to a table's row, as Debezium captures it.
func isRowChange(t *catalog.Type) bool {
	return t.Field("op") != nil && t.Field("before") != nil && t.Field("after") != nil
}

// namesItsEvent reports that a name such as OrderPlacedPayload may be all there is of an event.
func (r reader) namesItsEvent(id identity) bool {
	return slices.ContainsFunc(catalog.LowerWords(id.name), isPastTense) || isEventFolder(r.pathInfo.folder())
}

// onlyDefinitions reports whether the file is a JSON Schema that exists for its definitions.
func (r reader) onlyDefinitions() bool {
	return r.file.Root.Get("$defs") != nil || r.file.Root.Get("definitions") != nil
}

// offersEvents reports whether a type is an index or an envelope of events that are declared elsewhere.
func (r reader) offersEvents(root *catalog.Type) bool {
	alternatives := slices.Clone(root.Variants)
	for _, field := range root.Fields {
		if alternatives = append(alternatives, field.Type.Variants...); field.Group != "" {
			alternatives = append(alternatives, field.Type)
		}
	}
	events := 0
	for _, t := range alternatives {
		elsewhere := r.siblings[t.Name] || len(t.Fields) > 0 && t.Fields[0].At.File != r.file.Path
		if elsewhere && (eventLike(t.Name) || isPastTense(t.Name) || typeConstant(t) != nil) {
			events++
		}
	}
	return events > 1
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
