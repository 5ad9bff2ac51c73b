package catalog

import "regexp"

var keyFile = regexp.MustCompile(`(?i)^(.*)-key((?:[.-]schema)?\.\w+)$`)

// ValueFileOfKey returns the file of a topic's value for that of its key, as a
// schema registry's subjects name them. It returns "" for any other file.
func ValueFileOfKey(file string) string {
	match := keyFile.FindStringSubmatch(file)
	if match == nil {
		return ""
	}
	return match[1] + "-value" + match[2]
}

// KeySource returns what the Kafka binding, or else the KeyFile, says of the key.
func (e *Event) KeySource() SettingSource {
	for _, binding := range e.Message.Bindings {
		if binding.Protocol == "kafka" {
			return binding.Sources["key"]
		}
	}
	if e.KeyFile != nil {
		return SettingSource{At: e.KeyFile.Position(), Schema: e.KeyFile}
	}
	return SettingSource{}
}

// KeyRoot returns the root of the table of the Kafka key, or nil if it has no
// schema. A key that is one plain value stands in a row of its own, named key.
func (e *Event) KeyRoot() *Field {
	source := e.KeySource()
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
func (e *Event) KeyFields() Table {
	root := e.KeyRoot()
	if root == nil {
		return Table{}
	}
	return Table{Rows: root.Type.AppendRows(nil, nil)}
}
