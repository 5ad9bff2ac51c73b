package openapi

import (
	"cmp"
	"encoding/json"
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
	for _, whole := range m.Examples {
		for _, example := range itemsOf(whole, isBatch) {
			r.giveExample(events, choice.Get("discriminator").Get("propertyName").Str(), example)
		}
	}
	return events
}

// itemsOf returns an example for each event in that of a batch, and otherwise the example itself.
func itemsOf(example catalog.Example, isBatch bool) (examples []catalog.Example) {
	var batch struct{ Events []json.RawMessage }
	text := []byte(example.Payload)
	if !isBatch || json.Unmarshal(text, &batch) != nil && json.Unmarshal(text, &batch.Events) != nil || len(batch.Events) == 0 {
		return []catalog.Example{example}
	}
	for _, item := range batch.Events {
		example.Payload = catalog.JSON(item)
		examples = append(examples, example)
	}
	return examples
}

// giveExample adds an example to the event that its discriminator names, or else to each whose schema it fits.
func (r *reader) giveExample(events []*catalog.Message, discriminator string, example catalog.Example) {
	name, isNamed := textOfField(example.Payload, discriminator)
	takers := slices.DeleteFunc(slices.Clone(events), func(event *catalog.Message) bool { return !isNamed || event.Name != name })
	allChecked := true
	if len(takers) == 0 {
		takers = slices.DeleteFunc(slices.Clone(events), func(event *catalog.Message) bool {
			validator := catalog.ValidatorOf(event.Payload)
			allChecked = allChecked && validator != nil
			return validator == nil || len(validator.Validate([]byte(example.Payload))) > 0
		})
	}
	for _, event := range takers {
		event.Examples = append(event.Examples, example)
	}
	if len(takers) == 0 && allChecked {
		r.part.Findings.Add(catalog.Warningf(catalog.RuleIgnoredKey, example.At, "This example fits none of the webhook's events, so it is not shown.").
			WithFix("Make it match one of the body's alternatives."))
	}
}

// textOfField returns a top-level field of a payload, if it has one that holds text.
func textOfField(payload catalog.JSON, field string) (text string, found bool) {
	var fields map[string]json.RawMessage
	var value *string
	if json.Unmarshal([]byte(payload), &fields) != nil || json.Unmarshal(fields[field], &value) != nil || value == nil {
		return "", false
	}
	return *value, true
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
