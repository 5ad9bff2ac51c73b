package bare

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/schema/protobuf"
	"eventbook/catalog/support/textutil"
)

// envelope is a type's choice between alternatives that are taken for events.
type envelope struct {
	// certain reports that the alternatives are events by their own names or
	// types. Otherwise the choice counts only if nothing uses the envelope.
	certain bool
	// symbols are those of the alternatives that are top-level types.
	symbols []string
	// exhaustive reports that the alternatives say all that the type does, so that it is no event itself.
	exhaustive bool
}

// choice is a place where a type offers alternatives: its root, a field, or a Protobuf oneof.
type choice struct {
	// field is empty at the root.
	field        string
	alternatives []*catalog.Type
	// sole reports that the type has nothing but this choice.
	sole bool
	// oneof reports that it is Protobuf's, which is a choice even while it has one alternative.
	oneof bool
	// index reports that the type only lists the alternatives as its fields, which says less than a choice does.
	index bool
}

// alternatives are those of a choice, sorted by where they are declared.
type alternatives struct {
	// symbols are those of top-level types, in this file or another.
	symbols []string
	// inner are declared within the envelope's own type or file.
	inner []catalog.Schema
	// missed counts those that cannot be shown as events.
	missed int
}

// readEnvelope notes whether a type is an envelope, and returns the
// alternatives that are declared within it.
func (r reader) readEnvelope(t *declaredType) (inner []*declaredType) {
	// OrderPaid, with a choice between Card and Bank, is an event and no envelope.
	announces := t.message.Contract.Envelope.Type != nil && t.declaration != "" ||
		slices.ContainsFunc(catalog.LowerWords(t.message.Name), isPastTense)
	for _, c := range append(choicesOf(t.message.Payload), taggedChoices(t)...) {
		certain := !c.index && countEvents(c.alternatives) > 1
		carries := c.field == "" || c.sole || isCarrier(c.field)
		if !certain && (announces || !carries) {
			continue
		}
		found := r.alternativesOf(t.message.Payload, c)
		// A choice between a file's own definitions is mostly one message with several forms.
		if announces || !carries || !certain && !isCarrier(c.field) && !isNamedAsEnvelope(t) {
			found.missed, found.inner = found.missed+len(found.inner), nil
		}
		if count := len(found.symbols) + len(found.inner); count == 0 || count == 1 && !c.awaitsMore(t) {
			continue
		}
		t.envelope = &envelope{certain: certain, symbols: found.symbols, exhaustive: found.missed == 0 && !announces}
		for _, s := range found.inner {
			member := r.readInner(s)
			member.within, inner = t, append(inner, member)
		}
		break
	}
	return inner
}

// awaitsMore reports whether a choice with a single alternative is that of an envelope all the same.
func (c choice) awaitsMore(t *declaredType) bool {
	return c.oneof && len(c.alternatives) == 1 && strings.HasSuffix(t.message.Name, "Envelope")
}

// choicesOf returns a type's choices. Its root always counts as one, since a
// JSON Schema's alternatives need not show in the display.
func choicesOf(s catalog.Schema) []choice {
	root := s.Root()
	if spellsOneof := s.Format() == catalog.Avro && isAllOptionalRecords(root); spellsOneof || isIndexOfEvents(root) {
		all := choice{sole: true, index: !spellsOneof}
		for _, field := range root.Fields {
			all.alternatives = append(all.alternatives, field.Type)
		}
		return []choice{all}
	}
	choices := []choice{{alternatives: root.Variants, sole: len(root.Fields) == 0}}
	groups := map[string]int{}
	for _, field := range root.Fields {
		if field.Group == "" {
			if len(field.Type.Variants) > 1 {
				choices = append(choices, choice{field: field.Name, alternatives: field.Type.Variants, sole: len(root.Fields) == 1})
			}
			continue
		}
		if groups[field.Group] == 0 {
			groups[field.Group], choices = len(choices), append(choices, choice{field: field.Group, oneof: true})
		}
		group := &choices[groups[field.Group]]
		group.alternatives = append(group.alternatives, field.Type)
		group.sole = len(group.alternatives) == len(root.Fields)
	}
	return choices
}

// taggedChoices returns the choice of a type called Event or Envelope that has an
// enum whose values name its fields. That is how a oneof is spelled without one.
func taggedChoices(t *declaredType) (choices []choice) {
	root := t.message.Payload.Root()
	if t.message.Payload.Format() == catalog.JSONSchema || !isGenericName(t.message.Name) && !strings.HasSuffix(t.message.Name, "Envelope") {
		return nil
	}
	optional := map[string]*catalog.Type{}
	for _, field := range root.Fields {
		if !field.Required && field.Type.Kind == catalog.KindObject {
			optional[textutil.Fold(field.Name)] = field.Type
		}
	}
	for _, tag := range root.Fields {
		var tagged choice
		for _, value := range tag.Type.Enum {
			if alternative := optional[textutil.Fold(value.JSON.Plain())]; alternative != nil {
				tagged.alternatives = append(tagged.alternatives, alternative)
			}
		}
		if len(tagged.alternatives) > 1 {
			choices = append(choices, tagged)
		}
	}
	return choices
}

// isAllOptionalRecords reports whether a record has nothing but records that may be null. That is how Avro spells a oneof.
func isAllOptionalRecords(root *catalog.Type) bool {
	return len(root.Fields) > 1 && !slices.ContainsFunc(root.Fields, func(field catalog.Field) bool {
		return field.Required || field.Type.Kind != catalog.KindObject
	})
}

// isIndexOfEvents reports whether a type has nothing but objects, several of which are named as events.
func isIndexOfEvents(root *catalog.Type) bool {
	if len(root.Fields) < 2 || len(root.Variants) > 0 || slices.ContainsFunc(root.Fields, func(field catalog.Field) bool {
		return field.Type.Kind != catalog.KindObject || field.Group != ""
	}) {
		return false
	}
	namedAsEvents := map[string]bool{}
	for _, field := range root.Fields {
		if name, _ := cutVersion(cmp.Or(field.Type.Name, field.Name)); eventLike(name) && !describesNoun(name) {
			namedAsEvents[name] = true
		}
	}
	return len(namedAsEvents) > 1
}

// isCarrier reports whether a field is named as the one in which an envelope carries its content.
func isCarrier(field string) bool {
	return isOneOf(textutil.Fold(field), "data", "payload", "body", "detail", "event", "message", "eventdata", "eventpayload")
}

// isNamedAsEnvelope reports whether a type is called Event, Envelope or gate_events, and so names no event itself.
func isNamedAsEnvelope(t *declaredType) bool {
	words := catalog.LowerWords(t.message.Name)
	return isGenericName(t.message.Name) || isOneOf(words[len(words)-1], "event", "events", "envelope")
}

// isOpenEnvelope reports whether a type wraps events of any kind. It is called Envelope or
// has the attributes of a CloudEvent, and says neither which event it holds nor what its data is.
func isOpenEnvelope(t *declaredType) bool {
	root := t.message.Payload.Root()
	eventType := root.Field("type")
	isCloudEvent := eventType != nil && len(eventType.Type.Enum) == 0 && root.Field("source") != nil &&
		(root.Field("specversion") != nil || root.Field("datacontenttype") != nil)
	isNamedSo := slices.ContainsFunc([]string{t.message.Name, schemaStem(t.message.At.File)}, func(name string) bool {
		return isGenericName(name) && slices.Contains(catalog.LowerWords(name), "envelope")
	})
	describesData := isRowChange(root) || len(root.Variants) > 0 || slices.ContainsFunc(root.Fields, func(field catalog.Field) bool {
		data := field.Type
		return isCarrier(field.Name) && (data.Kind == catalog.KindUnresolved || data.Kind == catalog.KindArray || len(data.Fields)+len(data.Variants) > 0)
	})
	return (isCloudEvent || isNamedSo) && t.envelope == nil && !describesData
}

// IsChoiceOfEvents reports whether a message's alternatives are events of their own, given
// the names that each goes by. They are if several are named as events, or if the message
// has a name such as callback. One that is called order.paid stays one event.
func IsChoiceOfEvents(message string, alternatives [][]string) bool {
	words := catalog.LowerWords(message)
	if len(alternatives) == 0 || slices.ContainsFunc(words, isPastTense) {
		return false
	}
	namedAsEvents := 0
	for _, names := range alternatives {
		if slices.ContainsFunc(names, eventLike) {
			namedAsEvents++
		}
	}
	return namedAsEvents > 1 || !slices.ContainsFunc(words, func(word string) bool {
		return !isGenericName(word) && !isEventFolder(word) && !isOneOf(word, "webhook", "callback", "callbacks", "notification", "on")
	})
}

// countEvents counts the types that are named as events, or that fix an event type.
func countEvents(types []*catalog.Type) (count int) {
	for _, t := range types {
		name, _ := cutVersion(t.Name)
		if eventLike(name) && !describesNoun(name) || isPastTense(strings.ToLower(name)) || typeConstant(t) != nil {
			count++
		} else {
			// An alternative may only group others.
			count += countGrouped(t)
		}
	}
	return count
}

func countGrouped(group *catalog.Type) (count int) {
	for _, t := range group.Variants {
		if name, _ := cutVersion(t.Name); len(group.Fields) == 0 && eventLike(name) {
			count++
		}
	}
	return count
}

func (r reader) alternativesOf(s catalog.Schema, c choice) alternatives {
	switch s := s.(type) {
	case *protobuf.Schema:
		return r.protobufAlternatives(s, c)
	case *avro.Schema:
		return r.avroAlternatives(s, c)
	}
	return r.jsonAlternatives(c)
}

func (r reader) protobufAlternatives(s *protobuf.Schema, c choice) (found alternatives) {
	used := map[string]string{}
	for _, full := range s.Uses() {
		used[shortName(full)] = full
	}
	for _, t := range c.alternatives {
		switch full := used[shortName(t.Name)]; {
		case t.Kind != catalog.KindObject || full == "":
			found.missed++
		case strings.HasPrefix(full, s.FullName()+"."):
			found.addInner(protobuf.Read(r.files, r.refTo(full)))
		default:
			found.symbols = append(found.symbols, full)
		}
	}
	return found
}

func (r reader) avroAlternatives(s *avro.Schema, c choice) (found alternatives) {
	for _, t := range c.alternatives {
		names := r.avroFullNames(s, t)
		switch {
		case t.Kind != catalog.KindObject || len(names) == 0:
			found.missed++
		case r.siblings[t.Name] || !slices.Contains(document.Derived(r.file, indexAvroNames)[t.Name], names[0]):
			found.symbols = append(found.symbols, names[0])
		default:
			found.addInner(avro.Read(r.files, r.refTo(names[0])))
		}
	}
	return found
}

func (a *alternatives) addInner(s catalog.Schema) {
	if s.Root().Kind == catalog.KindObject {
		a.inner = append(a.inner, s)
	} else {
		a.missed++
	}
}

// refTo returns a reference to a named type of the file.
func (r reader) refTo(name string) *document.Node {
	ref := document.Node{Key: "$ref", Type: document.String, Text: "#/" + name, File: r.file, Line: 1}
	return &document.Node{Type: document.Object, Items: []document.Node{ref}, File: r.file, Line: 1}
}
