package datadiff

import (
	"slices"
	"strings"

	"eventbook/catalog/document"
)

// MergeParts makes a Differ of JSON Schemas see the keywords of an allOf's parts as those of its holder. A
// field that moves into a base is then compared with itself, and not called removed here and added there.
// The same goes for a choice between one schema and null. Whether null is allowed is then not compared.
func (d *Differ) MergeParts() {
	d.old.merged, d.now.merged = map[*document.Node]*document.Node{}, map[*document.Node]*document.Node{}
}

// Merged reports whether MergeParts has had any effect.
func (d *Differ) Merged() bool { return len(d.old.merged)+len(d.now.merged) > 0 }

// withoutParts returns an object as it is compared. That need not allow the same values.
func (s *side) withoutParts(object *document.Node) *document.Node {
	if s.merged == nil || !hasParts(object) {
		return object
	}
	// The copies of a node share its members, so a schema that holds itself is merged once.
	identity := &object.Items[0]
	if s.merged[identity] == nil {
		s.merged[identity] = s.merge(true, object)
	}
	return s.merged[identity]
}

func hasParts(object *document.Node) bool {
	for member := range object.Members() {
		if partsIn(member) != nil {
			return true
		}
	}
	return false
}

// partsIn returns the schemas that a keyword adds to its holder, or nil.
func partsIn(keyword *document.Node) []*document.Node {
	if keyword.Type != document.Array || !slices.Contains([]string{"allOf", "anyOf", "oneOf", "type"}, keyword.Key) {
		return nil
	}
	others := slices.DeleteFunc(itemsOf(keyword), func(option *document.Node) bool {
		return option.Str() == "null" || len(option.Items) == 1 && option.Get("type").Str() == "null"
	})
	switch {
	case keyword.Key == "allOf":
		return itemsOf(keyword)
	case len(others) != 1:
		return nil
	case keyword.Key == "type":
		only := *others[0]
		only.Key = "type"
		return []*document.Node{{Type: document.Object, Items: []document.Node{only}}}
	}
	return others
}

// merger builds one schema of several. A keyword that two of them state differently stays in an allOf.
type merger struct {
	*side
	// mergesFields says whether two definitions of a field become one. Those of its own fields
	// do not, since that would never end for schemas that hold themselves.
	mergesFields bool
	seen         map[*document.Node]bool
	members      []document.Node
	// fields has the definitions of each name in names.
	fields   map[string][]*document.Node
	names    []string
	required []document.Node
	rest     []document.Node
}

func (s *side) merge(mergesFields bool, parts ...*document.Node) *document.Node {
	m := &merger{side: s, mergesFields: mergesFields, seen: map[*document.Node]bool{}, fields: map[string][]*document.Node{}}
	for _, part := range parts {
		m.add(part)
	}
	slices.SortFunc(m.required, func(a, b document.Node) int { return strings.Compare(a.Text, b.Text) })
	m.addGroup("required", document.Array, slices.CompactFunc(m.required, func(a, b document.Node) bool { return a.Text == b.Text }))
	m.addGroup("properties", document.Object, m.mergedFields())
	m.addGroup("allOf", document.Array, m.rest)
	whole := &document.Node{Key: parts[0].Key, Type: document.Object, Items: m.members}
	if len(m.rest) > 0 {
		// What is left in its allOf stays there.
		s.merged[&whole.Items[0]] = whole
	}
	return whole
}

func (m *merger) add(part *document.Node) {
	if m.seen[part] {
		return
	}
	m.seen[part] = true
	if part.Kind() != document.Object {
		m.rest = append(m.rest, *part)
		return
	}
	var inherited []*document.Node
	var repeated []document.Node
	for member := range part.Members() {
		known := slices.IndexFunc(m.members, func(own document.Node) bool { return own.Key == member.Key })
		switch {
		case member.Key == "$ref" && m.resolve(part) != nil:
			inherited = append(inherited, m.resolve(part))
		case partsIn(member) != nil:
			inherited = append(inherited, partsIn(member)...)
		case member.Key == "required" && member.Type == document.Array:
			m.required = append(m.required, member.Items...)
		case member.Key == "properties" && member.Type == document.Object:
			m.addFields(member)
		case len(m.seen) > 1 && (member.Key == "$schema" || IsDefinitionKey(member.Key)):
			// The part is the root of the document.
		case known < 0:
			m.members = append(m.members, *member)
		case m.members[known].JSON() != member.JSON():
			repeated = append(repeated, *member)
		}
	}
	if len(repeated) > 0 {
		m.rest = append(m.rest, document.Node{Type: document.Object, Items: repeated})
	}
	for _, inner := range inherited {
		m.add(inner)
	}
}

func (m *merger) addFields(properties *document.Node) {
	for field := range properties.Members() {
		if m.fields[field.Key] == nil {
			m.names = append(m.names, field.Key)
		}
		m.fields[field.Key] = append(m.fields[field.Key], field)
	}
}

func (m *merger) mergedFields() (fields []document.Node) {
	for _, name := range m.names {
		definitions := m.fields[name]
		if m.mergesFields && len(definitions) > 1 {
			definitions = []*document.Node{m.merge(false, definitions...)}
		}
		// A key may repeat: the comparison pairs such members in order.
		for _, definition := range definitions {
			fields = append(fields, *definition)
		}
	}
	return fields
}

func (m *merger) addGroup(key string, kind document.Kind, items []document.Node) {
	if len(items) > 0 {
		m.members = append(m.members, document.Node{Key: key, Type: kind, Items: items})
	}
}
