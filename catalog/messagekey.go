package catalog

// KeySource returns what the Kafka binding says of the key.
func (m *Message) KeySource() SettingSource {
	for _, binding := range m.Bindings {
		if binding.Protocol == "kafka" {
			return binding.Sources["key"]
		}
	}
	return SettingSource{}
}

// KeyRoot returns the root of the table of the Kafka key, or nil if it has no
// schema. A key that is one plain value stands in a row of its own, named key.
func (m *Message) KeyRoot() *Field {
	source := m.KeySource()
	if source.Schema == nil {
		return nil
	}
	root := RootField(source.Schema)
	if len(root.Type.Fields) > 0 {
		return root
	}
	root.Name, root.Required, root.Contract = "key", true, source.Contract
	return &Field{Type: &Type{Kind: KindObject, Fields: []Field{*root}}, At: root.At}
}

// KeyFields unfolds the Kafka key.
func (m *Message) KeyFields() Table {
	root := m.KeyRoot()
	if root == nil {
		return Table{}
	}
	return Table{Rows: root.Type.AppendRows(nil, nil)}
}
