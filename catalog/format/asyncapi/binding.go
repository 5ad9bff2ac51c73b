package asyncapi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/schema"
	"eventbook/catalog/support/redact"
)

// MaxSettings is the most values that are read of one binding or security scheme.
const MaxSettings = 500

// listedFields is how many fields the summary of a schema names.
const listedFields = 12

func (r *reader) bindings(n *document.Node) []catalog.Binding {
	if n = r.follow(n); n == nil {
		return nil
	}
	bindings, known := r.bindingsAt[n]
	if known {
		return bindings
	}
	for protocol := range n.Members() {
		if !isExtension(protocol.Key) {
			f := r.flatten(r.follow(protocol))
			bindings = append(bindings, catalog.Binding{Protocol: protocol.Key, Settings: f.settings, Sources: f.sources})
		}
	}
	r.bindingsAt[n] = bindings
	return bindings
}

// flattener lists the values within a mapping, under keys joined with dots.
type flattener struct {
	*reader
	settings []catalog.Setting
	sources  map[string]catalog.SettingSource
	visited  int
}

func (r *reader) flatten(n *document.Node) *flattener {
	r.secrets.SearchConnection(n)
	f := &flattener{reader: r, sources: map[string]catalog.SettingSource{}}
	for member := range n.Members() {
		if member.Key != "bindingVersion" {
			f.add(member.Key, member)
		}
	}
	if f.visited > MaxSettings {
		r.findings.Add(catalog.Warningf(catalog.RuleLimit, n.Position(),
			"These settings hold more than %d values, so the rest are not shown.", MaxSettings))
	}
	return f
}

func (f *flattener) add(key string, slot *document.Node) {
	if f.visited++; f.visited > MaxSettings {
		return
	}
	n := f.followSilently(slot)
	switch {
	case isSchema(n) && f.offersSecret(n):
		f.set(key, redact.Hidden, catalog.SettingSource{At: slot.Position()})
	case isSchema(n) || slot.Ref() != nil && schema.Detect(f.files, slot) != schema.Default:
		read := f.settingSchema(slot)
		source := catalog.SettingSource{At: slot.Position(), Schema: read}
		if block := cmp.Or(slot.Get(contract.Key), n.Get(contract.Key)); block != nil {
			// The block may be that of an event whose schema this is too, so other keys are no fault.
			source.Contract = contract.Reader{Files: f.files, Findings: new(catalog.Findings)}.Field(block)
		}
		f.set(key, schemaSummary(read), source)
	case n == nil:
		f.follow(slot)
	case n.Kind() == document.Object:
		for member := range n.Members() {
			f.add(key+"."+member.Key, member)
		}
	case slices.ContainsFunc(n.Items, func(item document.Node) bool { return item.Type >= document.Array }):
		for i := range n.Items {
			f.add(key+"."+strconv.Itoa(i), &n.Items[i])
		}
	default:
		f.set(key, strings.TrimSpace(strings.Join(f.secrets.Hide(n).Strings(), ", ")), catalog.SettingSource{At: slot.Position()})
	}
}

// offersSecret reports whether a credential is among the values that a schema allows.
func (f *flattener) offersSecret(schema *document.Node) bool {
	values := f.followSilently(cmp.Or(schema.Get("enum"), schema.Get("const")))
	return f.secrets.Hide(values) != values
}

func (f *flattener) set(key, value string, source catalog.SettingSource) {
	if value != "" {
		f.settings = append(f.settings, catalog.Setting{Key: key, Value: value})
		f.sources[key] = source
	}
}

// isSchema tells a schema, such as that of a Kafka key, from a group of settings.
func isSchema(n *document.Node) bool {
	switch n.Get("type").Str() {
	case "string", "integer", "number", "boolean", "object", "array", "int", "long", "bytes":
		return true
	}
	has := func(key string) bool { return n.Get(key) != nil }
	return slices.ContainsFunc([]string{"enum", "const", "schemaFormat", "allOf", "anyOf", "oneOf"}, has) ||
		n.Get("properties").Kind() == document.Object || schema.LooksLikeAvro(n)
}

// settingSchema reads a schema that stands in a binding. It returns nil for a format that is not read.
func (r *reader) settingSchema(n *document.Node) catalog.Schema {
	n, format := r.unwrap(n)
	read := r.readSchema(n, r.text(format))
	if read != nil {
		r.findings.Add(read.Findings()...)
	}
	return read
}

// schemaSummary says in one line what a schema allows: its values, or its type and
// fields, and its description.
func schemaSummary(read catalog.Schema) string {
	if read == nil {
		return ""
	}
	t := read.Root()
	text, details := t.Label(), make([]string, 0, listedFields)
	if len(t.Enum) > 0 {
		values := make([]string, len(t.Enum))
		for i, value := range t.Enum {
			values[i] = value.JSON.Plain()
		}
		text = strings.Join(values, " or ")
	} else if t.Format != "" {
		details = append(details, t.Format)
	}
	for _, field := range t.Fields[:min(len(t.Fields), listedFields)] {
		details = append(details, field.Name)
	}
	if len(t.Fields) > listedFields {
		details = append(details, "…")
	}
	if len(details) > 0 {
		text += " (" + strings.Join(details, ", ") + ")"
	}
	if description := strings.Join(strings.Fields(t.Description), " "); description != "" {
		text += ": " + description
	}
	return text
}
