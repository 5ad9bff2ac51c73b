package item

import (
	"strings"

	"eventbook/catalog"
)

// Types holds the types of an event's payload and headers. Either may be nil.
type Types [2]*catalog.Type

// Types returns those of the item's types whose rows are the same in any item.
func (it *Item) Types() (types Types) {
	e := it.Event()
	if e == nil || it.Superseded {
		return types
	}
	if e.Message.Payload != nil && len(e.FieldKeys) == 0 {
		types[0] = e.Message.Payload.Root()
	}
	if e.Message.Headers != nil {
		types[1] = e.Message.Headers.Root()
	}
	return types
}

// AppendRows adds the passages that stand where a type has a RowsPlaceholder.
func AppendRows(passages []Passage, t *catalog.Type) []Passage {
	c := collector{passages: passages}
	c.fields(t, nil, payloadTable)
	return c.passages
}

// tableNames says where a table of fields is on its page.
type tableNames struct {
	// rowLabel and rowAnchor start those of each row.
	rowLabel, rowAnchor string
	// section is the anchor of the table as a whole.
	section string
}

var (
	payloadTable = tableNames{"field", catalog.FieldAnchor, "fields"}
	headerTable  = tableNames{"header", catalog.HeaderAnchor, "envelope"}
	keyTable     = tableNames{"key", catalog.KeyAnchor, "envelope"}
)

// table adds the fields of a schema, which may be nil, or a placeholder if its type is omitted.
func (c *collector) table(schema catalog.Schema, omitted *catalog.Type, keys map[string]*catalog.FieldContract, names tableNames) {
	if omitted != nil {
		c.passages = append(c.passages, Passage{Role: RowsPlaceholder})
	} else if schema != nil {
		c.fields(schema.Root(), keys, names)
	}
}

func (c *collector) fields(root *catalog.Type, keys map[string]*catalog.FieldContract, names tableNames) {
	c.moveTo(names.section, names.section)
	c.details((&catalog.Field{Type: root, Description: root.Description}).Details())
	first := len(c.rows)
	c.rows = root.AppendRows(c.rows, keys)
	for i := first; i < len(c.rows); i++ {
		row := &c.rows[i]
		c.location = Location{names.rowLabel, names.rowAnchor, row}
		c.add(FieldName, weightField, row.Name)
		c.markdown(weightDetail, row.Description)
		c.details(row.Details())
		c.text(weightManual, row.Type.Name)
		if row.Type.HasInner() {
			c.innerTypeNames(row.Type)
		}
		if row.Personal() {
			c.text(weightDetail, "personal data")
		}
		if row.Contract != nil {
			c.deprecation(row.Contract.Deprecation, row.Contract.Deprecated)
		}
	}
}

func (c *collector) innerTypeNames(t *catalog.Type) {
	for inner := range t.AllInner() {
		if inner.Case == "" {
			c.text(weightManual, inner.Type.Name)
		}
	}
}

// details adds the words of a value's details, with those of its items and alternatives.
func (c *collector) details(details catalog.Details) {
	for _, value := range details.Values {
		if value.Meaning == "" {
			c.text(weightValue, value.JSON.Plain())
		} else {
			c.text(weightValue, value.JSON.Plain()+": "+value.Meaning)
		}
	}
	for _, inner := range details.Inner {
		c.text(weightManual, withoutBackticks(inner.Case))
		c.markdown(weightDetail, inner.Description)
		c.details(inner.Details)
	}
	for _, restriction := range details.Restrictions {
		c.text(weightExample, withoutBackticks(restriction.Text))
		for _, option := range restriction.Options {
			c.text(weightManual, withoutBackticks(option))
		}
	}
	for _, example := range details.Examples {
		c.text(weightExample, example.Plain())
	}
}

func withoutBackticks(text string) string { return strings.ReplaceAll(text, "`", "") }
