package synthetic

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// leaf is a plain type in JSON Schema and Avro, with a value of it.
type leaf struct {
	suffix, jsonType, keyword, avroType, value string
}

var leaves = []leaf{
	{"Id", "string", "", "string", "a41"},
	{"Key", "string", "", "string", "north"},
	{"Label", "string", "", "string", "fragile"},
	{"Remark", "string", "", "string", "none"},
	{"Origin", "string", "", "string", "import"},
	{"Total", "integer", "minimum: 0", "int", "12"},
	{"Share", "number", "", "double", "0.25"},
	{"Known", "boolean", "", "boolean", "true"},
	{"Time", "string", "format: date-time", "string", `"2026-05-06T07:08:09Z"`},
	{"Stage", "string", "enum: [planned, running, halted, over]", "string", "running"},
}

// field has either a leaf type or members.
type field struct {
	leaf
	name, description string
	members           []field
}

func (w writer) payloadFields() []field { return w.fields(8+w.rng.IntN(15), 2) }

func (w writer) fields(count, depth int) []field {
	fields := make([]field, count)
	for i, thing := range w.rng.Perm(len(things))[:count] {
		fields[i] = field{name: things[thing], description: w.sentences(1)}
		if depth > 0 && w.rng.IntN(8) == 0 {
			fields[i].members = w.fields(3+w.rng.IntN(4), depth-1)
		} else {
			fields[i].leaf = leaves[w.rng.IntN(len(leaves))]
			fields[i].name += fields[i].suffix
		}
	}
	return fields
}

func jsonSchema(fields []field, indent string) string {
	var required []string
	var properties strings.Builder
	for i, f := range fields {
		if i%2 == 0 {
			required = append(required, f.name)
		}
		inner := indent + "    "
		fmt.Fprintf(&properties, "%s  %s:\n%sdescription: %s\n", indent, f.name, inner, f.description)
		if f.members != nil {
			properties.WriteString(jsonSchema(f.members, inner))
			continue
		}
		fmt.Fprintf(&properties, "%stype: %s\n", inner, f.jsonType)
		if f.keyword != "" {
			properties.WriteString(inner + f.keyword + "\n")
		}
	}
	return fmt.Sprintf("%stype: object\n%[1]srequired: [%s]\n%[1]sproperties:\n%[3]s", indent, strings.Join(required, ", "), &properties)
}

// jsonSchemaFile returns a JSON Schema that stands alone, in JSON and with an example.
func jsonSchemaFile(title, description string, fields []field) string {
	asYAML := fmt.Sprintf("$schema: http://json-schema.org/draft-07/schema#\ntitle: %s\ndescription: %s\n%sexamples:\n  -\n%s",
		title, description, jsonSchema(fields, ""), example(fields, "    "))
	value := jsontext.Value(document.ParseText(catalog.Position{Line: 1}, document.YAML, []byte(asYAML)).Root.JSON())
	// The value is valid, so indenting it cannot fail.
	_ = value.Indent(jsontext.WithIndent("  "))
	return string(value) + "\n"
}

func protobufMessage(name string, fields []field, indent string) string {
	var members strings.Builder
	inner := indent + "  "
	for i, f := range fields {
		kind := map[string]string{"string": "string", "int": "int32", "double": "double", "boolean": "bool"}[f.avroType]
		if f.members != nil {
			kind = capital(f.name)
			members.WriteString(protobufMessage(kind, f.members, inner))
		}
		fmt.Fprintf(&members, "%s// %s\n%[1]s%[3]s %[4]s = %[5]d;\n", inner, f.description, kind, f.name, i+1)
	}
	return fmt.Sprintf("%smessage %s {\n%s%[1]s}\n", indent, name, &members)
}

func avroRecord(name string, fields []field, indent string) string {
	members := make([]string, len(fields))
	for i, f := range fields {
		inner, kind := indent+"    ", `"`+f.avroType+`"`
		if f.members != nil {
			kind = avroRecord(name+capital(f.name), f.members, inner)
		}
		members[i] = fmt.Sprintf("%s  {\n%s\"name\": %q,\n%[2]s\"doc\": %[4]q,\n%[2]s\"type\": %[5]s\n%[1]s  }", indent, inner, f.name, f.description, kind)
	}
	return fmt.Sprintf("{\"type\": \"record\", \"name\": %q, \"fields\": [\n%s\n%s]}", name, strings.Join(members, ",\n"), indent)
}

func example(fields []field, indent string) string {
	var text strings.Builder
	for _, f := range fields {
		if f.members != nil {
			text.WriteString(indent + f.name + ":\n" + example(f.members, indent+"  "))
		} else {
			text.WriteString(indent + f.name + ": " + f.value + "\n")
		}
	}
	return text.String()
}
