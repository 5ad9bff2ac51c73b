package item

import "eventbook/catalog"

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

// AppendRows adds the passages that fill the Gap of a type.
func AppendRows(passages []Passage, t *catalog.Type) []Passage {
	c := collector{passages: passages}
	c.rows(t.Rows(nil), "", "")
	return c.passages
}

func (c *collector) table(leftOut *catalog.Type, unfold func() catalog.Table, label, anchor string) {
	if leftOut != nil {
		c.passages = append(c.passages, Passage{Role: RowsPlaceholder})
	} else {
		c.rows(unfold(), label, anchor)
	}
}

func (c *collector) rows(table catalog.Table, label, anchor string) {
	for i := range table.Rows {
		row := &table.Rows[i]
		c.location = Location{label, anchor, row}
		c.add(FieldName, weightField, row.Name)
		c.markdown(weightDetail, row.Description)
		for _, value := range row.Values() {
			if value.Meaning == "" {
				c.text(weightValue, value.JSON.Plain())
			} else {
				c.text(weightValue, value.JSON.Plain()+": "+value.Meaning)
			}
		}
		c.text(weightManual, row.Type.Name)
		for _, example := range row.Type.Examples {
			c.text(weightExample, example.Plain())
		}
		if row.Personal() {
			c.text(weightDetail, "personal data")
		}
		if row.Contract != nil {
			c.deprecation(row.Contract.Deprecation, row.Contract.Deprecated)
		}
	}
}
