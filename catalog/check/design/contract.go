package design

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/payload/example"
	"eventbook/catalog/support/textutil"
)

const (
	// MaxFields is the most fields that a Contract lists. New ones are the last to be left out.
	MaxFields = 40
	// maxListed is the most names that one sentence spells out.
	maxListed = 5
)

// Contract is what a proposal says, in plain text.
type Contract struct {
	// Facts are its meaning, owner, channel, promises and the like, as far as they are stated.
	Facts []Fact
	// Unstated names what a subscriber would miss among them.
	Unstated []string
	// Fields are in the schema's order, and MoreFields counts those that are left out.
	Fields     []Field
	MoreFields int
	// Example is nil if none is stated and none can be made.
	Example *example.Checked
}

// Fact is one labelled line of a contract.
type Fact struct {
	Label, Text string
	// From names the source of a derived fact.
	From string
}

// Field is one field of a proposed payload.
type Field struct {
	Path, Type, Description string
	Required                bool
	// New reports that a changed event did not have the field, or had it with another type.
	New bool
}

// ExampleCaption says what the example is, and whether it passes the schema.
func (c *Contract) ExampleCaption() string {
	switch {
	case c.Example.Generated:
		return "Example, made from the schema"
	case c.Example.Valid():
		return "Example, which matches the schema"
	case c.Example.Checked:
		return "Example, which fails the schema"
	}
	return "Example, not checked"
}

func (p *Proposal) describe() Contract {
	c := Contract{Facts: factsOf(p.Event), Unstated: unstatedOf(p.Event)}
	c.Fields, c.MoreFields = p.listFields()
	examples := example.Of(p.Event)
	if i := slices.IndexFunc(examples, func(e example.Checked) bool { return e.Payload != "" }); i >= 0 {
		c.Example = &examples[i]
	}
	return c
}

func factsOf(event *catalog.Event) (facts []Fact) {
	add := func(label, text, from string) {
		if text != "" {
			facts = append(facts, Fact{label, text, from})
		}
	}
	contract := &event.Contract
	add("Summary", plainText(cmp.Or(event.Message.Summary, event.Message.Description)), "")
	if meaning := contract.Meaning; meaning != nil {
		add("Meaning", plainText(meaning.Value), meaning.From)
	}
	if event.Owner != nil {
		add("Owner", OwnerText(event.Owner), cmp.Or(contract.Owner, &catalog.Fact[catalog.Owner]{}).From)
	}
	add("Channel", textutil.List(ownAddresses(event), maxListed), "")
	title := func(s *catalog.Service) string { return s.Title }
	add("Publishers", textutil.ListFunc(catalog.ServicesOf(event.Publishers), maxListed, title), "")
	add("Subscribers", textutil.ListFunc(catalog.ServicesOf(event.Subscribers), maxListed, title), "")
	for _, promise := range contract.Promises() {
		text, from := statementsText(promise.Parts)
		add(promise.Label, text, from)
	}
	if format := contract.Envelope.Format; format != nil {
		add("Envelope", strings.TrimSuffix(format.Value+", "+contract.Envelope.Mode.Get(), ", "), format.From)
	}
	add("Headers", textutil.ListFunc(event.Headers().Rows, MaxFields, func(row catalog.Row) string { return row.Path }), "")
	return facts
}

func unstatedOf(event *catalog.Event) (topics []string) {
	if event.Contract.Meaning == nil {
		topics = append(topics, "meaning")
	}
	if event.Owner == nil {
		topics = append(topics, "owner")
	}
	if len(event.Channels) == 0 {
		topics = append(topics, "channel")
	}
	return append(topics, event.Contract.Unpromised()...)
}

// OwnerText names a team, which may be nil, with a way to reach it.
func OwnerText(team *catalog.Team) string {
	if team == nil {
		return ""
	}
	if contact := cmp.Or(team.Email, team.Chat, team.URL); contact != "" && contact != team.Name {
		return team.Name + " (" + contact + ")"
	}
	return team.Name
}

// ownAddresses lists the channels that the event's own service names.
func ownAddresses(event *catalog.Event) (addresses []string) {
	for _, channel := range event.Channels {
		if address := channel.Route.Address; address != "" && !channel.Foreign && !slices.Contains(addresses, address) {
			addresses = append(addresses, address)
		}
	}
	return addresses
}

func statementsText(statements []catalog.Statement) (text, from string) {
	var parts, sources []string
	for _, statement := range statements {
		value := strings.Join(statement.Values(), ", ")
		if statement.Kind == catalog.ProseValue {
			value = plainText(value)
		}
		parts = append(parts, strings.TrimSpace(statement.Lead+" "+value))
		if statement.From != "" && !slices.Contains(sources, statement.From) {
			sources = append(sources, statement.From)
		}
	}
	return strings.Join(parts, "; "), strings.Join(sources, " and ")
}

func plainText(markdown string) string {
	return strings.Join(strings.Fields(manual.PlainText(markdown)), " ")
}

func (p *Proposal) listFields() (fields []Field, more int) {
	// Every field of a new event is new, so none is marked.
	isNew := map[string]bool{}
	if p.Before != nil {
		for _, row := range p.newRows {
			isNew[row.Path] = true
		}
	}
	rows, roomForOld := p.Event.Fields().Rows, MaxFields-len(isNew)
	for i := 0; i < len(rows) && len(fields) < MaxFields; i++ {
		row := &rows[i]
		if !isNew[row.Path] {
			if roomForOld--; roomForOld < 0 {
				continue
			}
		}
		fields = append(fields, Field{
			Path: row.Path, Type: typeText(&row.Field), Description: plainText(row.Description),
			Required: row.Required, New: isNew[row.Path],
		})
	}
	return fields, len(rows) - len(fields)
}

// typeText names a field's type with its format or its values, as in "string (uuid)".
func typeText(field *catalog.Field) string {
	text := field.Type.Label()
	if values := field.Values(); len(values) > 0 {
		text += " (" + textutil.ListFunc(values, maxListed, func(v catalog.Value) string { return v.JSON.Text() }) + ")"
	} else if format := field.Type.Format; format != "" && format != text {
		text += " (" + format + ")"
	}
	if field.MayBeNull() {
		text += " or null"
	}
	return text
}
