package synthetic

import (
	"fmt"
	"strings"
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
