package openapi

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/driver"
)

// alternative is one of the named schemas between which a body chooses.
type alternative struct {
	// name is its value of the discriminator, or else the name of its schema.
	name string
	// schemaName is the last step of the reference that schema holds.
	schemaName string
	schema     *document.Node
	// mapped reports that the discriminator's mapping gives it its name.
	mapped bool
}

// eventsIn returns an event for each alternative of a body that is an envelope,
// and otherwise the message itself.
func (r *reader) eventsIn(m *catalog.Message, body *document.Node) []*catalog.Message {
	choice := r.choiceIn(body)
	alternatives := r.alternativesOf(choice)
	names := make([][]string, len(alternatives))
	for i, a := range alternatives {
		names[i] = []string{a.name, a.schemaName}
	}
	if !bare.IsChoiceOfEvents(m.Name, names) {
		return []*catalog.Message{m}
	}
	isBatch := choice != r.follow(body, new(catalog.Findings))
	if isBatch {
		m.Webhook.Batch, m.Webhook.BatchField = batchOf(m.Payload)
	}
	discriminator := choice.Get("discriminator").Get("propertyName").Str()
	events := make([]*catalog.Message, len(alternatives))
	for i, a := range alternatives {
		event, schema := *m, r.follow(a.schema, new(catalog.Findings))
		event.Name, event.At, event.Payload = a.name, a.schema.Position(), r.schemas.Read(a.schema, r.schemaFormat)
		event.Contract, event.Examples = r.shared.Contract(schema).WithDefaults(m.Contract), nil
		if own := schema.Get("description").Str(); own != "" {
			event.Summary, event.Description = "", strings.TrimSpace(own)
		}
		// Without a mapping, the value is the schema's name unless the schema states another.
		if tag := event.Payload.Root().Field(discriminator); discriminator != "" && (a.mapped || tag != nil && len(tag.Type.Enum) == 0) {
			event.Webhook.TagField, event.Webhook.TagValue = discriminator, a.name
		}
		events[i] = &event
	}
	var examples []catalog.Example
	for _, whole := range m.Examples {
		examples = append(examples, itemsOf(whole, isBatch)...)
	}
	r.giveExamples(events, discriminator, examples)
	return events
}

// batchField is the name of the list in a body that is an object around its events.
const batchField = "events"

// batchOf returns a body that holds a list of events, and the name of that list if
// it has one. The items are left out, since each event has a page of its own.
func batchOf(body catalog.Schema) (batch *catalog.Field, field string) {
	withoutItems := func(list *catalog.Type) *catalog.Type {
		return &catalog.Type{Kind: catalog.KindArray, Elem: &catalog.Type{Kind: catalog.KindObject}, Constraints: list.Constraints}
	}
	batch = catalog.RootField(body)
	if batch.Type.Field(batchField) == nil {
		batch.Type = withoutItems(batch.Type)
		return batch, ""
	}
	around := *batch.Type
	around.Fields, batch.Type = slices.Clone(around.Fields), &around
	list := around.Field(batchField)
	list.Type = withoutItems(list.Type)
	return batch, batchField
}

// choiceIn returns the schema of one event in a body. That is the body's own,
// unless the body is a batch: a list, or an object with a list called events.
func (r *reader) choiceIn(body *document.Node) *document.Node {
	unreported := new(catalog.Findings)
	body = r.follow(body, unreported)
	list := cmp.Or(r.follow(body.Get("properties").Get(batchField), unreported), body)
	return cmp.Or(r.follow(list.Get("items"), unreported), body)
}

// alternativesOf returns a schema's alternatives, or nil unless each of them
// has a name and describes the whole.
func (r *reader) alternativesOf(choice *document.Node) (alternatives []alternative) {
	options := cmp.Or(choice.Get("oneOf"), choice.Get("anyOf"))
	if options != nil && choice.Get("properties") != nil {
		return nil
	}
	mapped := map[*document.Node]bool{}
	for entry := range choice.Get("discriminator").Get("mapping").Members() {
		a := alternativeAt(entry)
		a.name, a.mapped = entry.Key, true
		alternatives, mapped[r.follow(a.schema, new(catalog.Findings))] = append(alternatives, a), true
	}
	for option := range options.Elements() {
		if option.Ref() == nil {
			return nil
		}
		if !mapped[r.follow(option, new(catalog.Findings))] {
			alternatives = append(alternatives, alternativeAt(option.Ref()))
		}
	}
	return alternatives
}

// alternativeAt returns the alternative that a reference, or the name of a component, stands for.
func alternativeAt(ref *document.Node) alternative {
	target := ref.Str()
	if !strings.ContainsAny(target, "#/") && !driver.IsData(target) {
		target = "#/components/schemas/" + target
	}
	name := path.Base(target)
	if driver.IsData(name) {
		name = strings.TrimSuffix(name, path.Ext(name))
	}
	compose := document.Composer{From: ref}
	schema := compose.Object("", compose.Scalar("$ref", document.String, target))
	return alternative{name: name, schemaName: name, schema: &schema}
}
