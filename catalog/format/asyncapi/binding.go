package asyncapi

import (
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema"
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
			bindings = append(bindings, catalog.Binding{Protocol: protocol.Key, Settings: r.settings(r.follow(protocol))})
		}
	}
	r.bindingsAt[n] = bindings
	return bindings
}

// flattener lists the values within a mapping, under keys joined with dots.
type flattener struct {
	*reader
	settings []catalog.Setting
	visited  int
}

func (r *reader) settings(n *document.Node) []catalog.Setting {
	f := flattener{reader: r}
	for member := range n.Members() {
		if member.Key != "bindingVersion" {
			f.flatten(member.Key, member)
		}
	}
	if f.visited > MaxSettings {
		r.findings.Add(catalog.Warningf(catalog.RuleLimit, n.Position(),
			"These settings hold more than %d values, so the rest are not shown.", MaxSettings))
	}
	return f.settings
}

func (f *flattener) flatten(key string, slot *document.Node) {
	if f.visited++; f.visited > MaxSettings {
		return
	}
	n := f.followSilently(slot)
	switch {
	case isSchema(n) || slot.Ref() != nil && schema.Detect(f.files, slot) != schema.Default:
		f.set(key, f.schemaSummary(slot))
	case n == nil:
		f.follow(slot)
	case n.Kind() == document.Object:
		for member := range n.Members() {
			f.flatten(key+"."+member.Key, member)
		}
	case slices.ContainsFunc(n.Items, func(item document.Node) bool { return item.Type >= document.Array }):
		for i := range n.Items {
			f.flatten(key+"."+strconv.Itoa(i), &n.Items[i])
		}
	default:
		f.set(key, strings.TrimSpace(strings.Join(n.Strings(), ", ")))
	}
}

func (f *flattener) set(key, value string) {
	if value != "" {
		f.settings = append(f.settings, catalog.Setting{Key: key, Value: value})
	}
}

// isSchema tells a schema, such as that of a Kafka key, from a group of settings.
func isSchema(n *document.Node) bool {
	switch n.Get("type").Str() {
	case "string", "integer", "number", "boolean", "object", "array", "int", "long", "bytes":
		return true
	}
	return n.Get("enum") != nil || n.Get("const") != nil || n.Get("schemaFormat") != nil || schema.LooksLikeAvro(n)
}

// schemaSummary says in one line what a schema allows: its values, or its type and
// fields, and its description.
func (r *reader) schemaSummary(n *document.Node) string {
	n, format := r.unwrap(n)
	read := r.readSchema(n, r.text(format))
	if read == nil {
		return ""
	}
	r.findings.Add(read.Findings()...)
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
