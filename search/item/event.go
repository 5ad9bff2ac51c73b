package item

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/schema/avro"
)

// AppendHeadPassages adds the first of an event's passages: those at the top of its page,
// which is all that most hits show. It adds nothing for other items.
func (it *Item) AppendHeadPassages(passages []Passage) []Passage {
	c := collector{passages: passages}
	if event := it.Event(); event != nil && !it.Superseded {
		c.top(event)
	}
	return c.passages
}

func (c *collector) top(e *catalog.Event) {
	m := e.Message
	c.add(Name, WeightName, m.Name)
	if m.Title != m.Name {
		c.add(Name, WeightName, m.Title)
	}
	if m.Caption != "" {
		c.add(Name, WeightName, m.Caption)
	}
	c.markdown(weightSummary, m.Summary, e.Contract.Meaning.Get())
	c.markdown(weightProse, m.Description)
	if m.Payload != nil && m.Payload.Root().Description != m.Description {
		c.markdown(weightDetail, m.Payload.Root().Description)
	}
	c.deprecation(e.Contract.Deprecation, e.Contract.Status.Get() == catalog.Deprecated)
}

func (c *collector) event(e *catalog.Event) {
	c.top(e)
	c.identifiers(e)
	c.promises(&e.Contract)
	c.table(e.Message.Payload, c.omittedTypes[0], e.FieldKeys, payloadTable)
	c.envelope(e)
	c.table(e.Message.Headers, c.omittedTypes[1], nil, headerTable)
	if root := e.KeyRoot(); root != nil {
		c.moveTo(keyTable.rowLabel, keyTable.section)
		c.markdown(weightDetail, root.Description)
		c.fields(root.Type, nil, keyTable)
	}
	c.examples(e.Examples)
	c.parties(e)
	c.manual(e.Manual, "manual")
	c.moveTo("service", "")
	c.markdown(WeightContext, e.Service.Summary, e.Service.Description)
}

func (c *collector) identifiers(e *catalog.Event) {
	c.moveTo("channel", "")
	for _, carriage := range e.Channels {
		if route := carriage.Route; route != nil {
			c.add(Alias, weightAddress, route.Address)
			c.markdown(WeightContext, route.Title, route.Description)
		}
	}
	c.moveTo("former name", "")
	c.add(Alias, weightTag, e.Contract.Formerly.Get()...)
	c.moveTo("tag", "")
	c.text(weightTag, e.Message.Tags...)
	c.moveTo("service", "")
	c.text(weightDetail, e.Service.Title)
	c.ownership(e.Owner, e.Domain)
	c.fingerprint(e)
	c.id(e.ID)
}

func (c *collector) id(id string) {
	c.moveTo("id", "")
	c.add(Alias, WeightNone, id)
}

// superseded adds what leads to an older version and not to the latest.
func (c *collector) superseded(e *catalog.Event) {
	c.fingerprint(e)
	c.moveTo("channel", "")
	for _, old := range e.Channels {
		shared := func(latest catalog.EventChannel) bool { return latest.Channel == old.Channel }
		if old.Channel != nil && !slices.ContainsFunc(e.Latest().Channels, shared) {
			c.add(Alias, WeightNone, old.Channel.Address)
		}
	}
}

func (c *collector) fingerprint(e *catalog.Event) {
	if schema, ok := e.Message.Payload.(*avro.Schema); ok {
		others := schema.Fingerprints()
		c.moveTo("fingerprint", "fields")
		c.add(Alias, weightAddress, schema.Fingerprint())
		c.add(Alias, WeightNone, others.Long, others.MD5, others.SHA256)
	}
}

func (c *collector) promises(contract *catalog.Contract) {
	c.moveTo("promises", "promises")
	addPromises(c, catalog.ContractKeys, contract)
}

// addPromises adds a line for each promise, with its name, since people ask for it by that.
func addPromises[Block any](c *collector, table *catalog.KeyTable[Block], block *Block) {
	for i := range table.Keys {
		key := &table.Keys[i]
		if key.Area != catalog.AreaPromises {
			continue
		}
		var values []string
		for _, statement := range key.Statements(block) {
			values = append(values, statement.Values()...)
		}
		if key.Prominent {
			c.markdown(weightTag, values...)
		} else if len(values) > 0 {
			c.labelled(promiseLabel(key.Title(), key.Label), values...)
		}
	}
}

// promiseLabel names a promise by its key, and by the page's word for it if that is another.
func promiseLabel(title, label string) string {
	if label == "" || strings.EqualFold(label, title) {
		return title
	}
	return label + " (" + strings.ToLower(title) + ")"
}

// labelled adds a labelled line, unless it has no values.
func (c *collector) labelled(label string, values ...string) {
	if slices.ContainsFunc(values, func(value string) bool { return value != "" }) {
		values = slices.DeleteFunc(slices.Clone(values), func(value string) bool { return value == "" })
		c.text(weightManual, label+": "+strings.Join(values, ", "))
	}
}

func (c *collector) envelope(e *catalog.Event) {
	c.moveTo("envelope", "envelope")
	for _, statement := range e.Contract.StatementsIn(catalog.AreaEnvelope) {
		if statement.Key == "envelope.type" {
			c.add(Alias, weightAddress, statement.Text)
		} else {
			c.text(weightDetail, statement.Text)
		}
	}
	if correlation := e.Message.Correlation; correlation != nil {
		c.labelled("Correlation id", correlation.Location, correlation.Description)
	}
}

func (c *collector) examples(examples []catalog.Example) {
	c.moveTo("example", "examples")
	for _, example := range examples {
		if !example.Generated {
			c.text(weightManual, example.Summary)
			c.text(weightExample, example.Name, unescapeJSON(example.Payload), unescapeJSON(example.Headers))
		}
	}
}

// unescapeJSON undoes the escapes that would glue a letter to the next word.
func unescapeJSON(value catalog.JSON) string {
	if !strings.Contains(string(value), `\`) {
		return string(value)
	}
	return strings.NewReplacer(`\\`, `\`, `\"`, `"`, `\n`, " ", `\r`, " ", `\t`, " ").Replace(string(value))
}

func (c *collector) parties(e *catalog.Event) {
	for _, party := range e.Publishers {
		c.moveTo("publisher", "parties")
		c.markdown(weightDetail, party.Use.Summary, party.Use.Description)
		c.text(weightExample, party.Use.Operation)
		if party.Service != e.Service {
			c.text(weightDetail, party.Service.Title)
		}
	}
	for _, party := range e.Subscribers {
		consumer := &party.Use.Consumer
		c.moveTo("subscriber "+party.Service.Title, "parties")
		c.markdown(weightManual, consumer.Purpose.Get(), party.Use.Summary, party.Use.Description)
		addPromises(c, catalog.ConsumerKeys, consumer)
		c.text(weightExample, party.Service.Title, party.Use.Operation)
	}
}
