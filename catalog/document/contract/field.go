package contract

import (
	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Field reads x-contract on a field. It returns nil for a nil node.
func (r Reader) Field(n *document.Node) *catalog.FieldContract {
	if n == nil {
		return nil
	}
	f := &catalog.FieldContract{At: n.Position()}
	r.Mapping(n, Keys{
		"values":       func(n *document.Node) { f.Values = r.values(n) },
		"personalData": func(n *document.Node) { f.PersonalData = r.Bool(n) },
		"deprecation":  func(n *document.Node) { f.Deprecation = r.deprecation(n) },
		"waive":        func(n *document.Node) { f.Waivers = r.Waivers(n) },
	})
	return f
}

func (r Reader) values(n *document.Node) (values []catalog.ValueMeaning) {
	for member := range r.OpenMapping(n, "values", "each value to its meaning").Members() {
		values = append(values, catalog.ValueMeaning{Value: member.Key, Meaning: r.Text(member).Get(), At: member.Position()})
	}
	return values
}
