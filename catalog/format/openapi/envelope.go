package openapi

import (
	"cmp"
	"path"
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
	events := make([]*catalog.Message, len(alternatives))
	for i, a := range alternatives {
		event, schema := *m, r.follow(a.schema, new(catalog.Findings))
		event.Name, event.At, event.Payload = a.name, a.schema.Position(), r.schemas.Read(a.schema, r.schemaFormat)
		event.Contract, event.Examples = r.shared.Contract(schema).WithDefaults(m.Contract), nil
		if own := schema.Get("description").Str(); own != "" {
			event.Summary, event.Description = "", strings.TrimSpace(own)
		}
		events[i] = &event
	}
	isBatch := choice != r.follow(body, new(catalog.Findings))
	var examples []catalog.Example
	for _, whole := range m.Examples {
		examples = append(examples, itemsOf(whole, isBatch)...)
	}
	r.giveExamples(events, choice.Get("discriminator").Get("propertyName").Str(), examples)
	return events
}

// choiceIn returns the schema of one event in a body. That is the body's own,
// unless the body is a batch: a list, or an object with a list called events.
func (r *reader) choiceIn(body *document.Node) *document.Node {
	unreported := new(catalog.Findings)
	body = r.follow(body, unreported)
	list := cmp.Or(r.follow(body.Get("properties").Get("events"), unreported), body)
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
		a.name = entry.Key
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
