package registry

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/document"
	"eventbook/catalog/schema"
	"eventbook/catalog/schema/jsonschema"
)

// comparison is the result of comparing a documented payload with one registered version.
type comparison struct {
	payload catalog.Schema
	// hasOwnType reports that the version has a type with the payload's name or shape.
	// Without one, the differences are those from the version as a whole.
	hasOwnType bool
	// member reports that the type is one among several, and choice that the whole is only a choice of types.
	member, choice bool
	differences    []change.Change
	// skipReason says why nothing could be compared, or is "".
	skipReason string
}

func (c *comparison) same() bool { return c.skipReason == "" && len(c.differences) == 0 }

// comparisonWith compares again only when the event's payload has been read again.
func (v *Version) comparisonWith(event *catalog.Event) *comparison {
	key := [2]string{event.ID, event.Version()}
	if known, ok := v.compared.Load(key); ok && known.(*comparison).payload == event.Message.Payload {
		return known.(*comparison)
	}
	c := v.compare(event.Message.Payload)
	v.compared.Store(key, c)
	return c
}

// format returns that of the registered schema, or "" for one that Eventbook does not read.
func (v *Version) format() catalog.Format {
	return map[string]catalog.Format{"": catalog.Avro, "AVRO": catalog.Avro, "PROTOBUF": catalog.Protobuf, "JSON": catalog.JSONSchema}[strings.ToUpper(v.kind)]
}

func (v *Version) compare(payload catalog.Schema) *comparison {
	format := v.format()
	if format == "" {
		return &comparison{payload: payload, skipReason: "The registered schema is in a format that Eventbook does not read."}
	}
	types, choice := typesOf(filesOf(v.sources, format), format)
	if len(types) == 0 {
		return &comparison{payload: payload, skipReason: "The registered schema cannot be parsed."}
	}
	for _, name := range [...]func(catalog.Schema) string{fullName, shortName} {
		wanted := name(payload)
		if i := slices.IndexFunc(types, func(t catalog.Schema) bool { return name(t) == wanted }); i >= 0 && wanted != "" {
			c := compareTypes(payload, types[i])
			c.hasOwnType, c.member = true, i > 0
			return c
		}
	}
	whole := compareTypes(payload, types[0])
	if whole.hasOwnType = whole.same(); whole.hasOwnType {
		return whole
	}
	for _, t := range types[1:] {
		if c := compareTypes(payload, t); c.same() {
			c.hasOwnType, c.member = true, true
			return c
		}
	}
	whole.choice = choice && len(payload.Root().Variants) == 0
	return whole
}

// Parse reads a schema that refers to no other. It returns nil for a text that cannot be parsed.
func Parse(text string, format catalog.Format) catalog.Schema {
	types, _ := typesOf(filesOf([]schemaText{{text: text}}, format), format)
	if len(types) == 0 {
		return nil
	}
	return types[0]
}

// compareTypes compares two types, unless a part of either is unknown.
func compareTypes(payload, registered catalog.Schema) *comparison {
	c := &comparison{payload: payload}
	if fault := unknownPart(payload); fault != "" {
		c.skipReason = "The documented schema cannot be read in full. " + fault
	} else if unknownPart(registered) != "" {
		// The reader's own words are about files in a checkout.
		c.skipReason = "The registered schema cannot be parsed in full, or refers to one that is not among its references."
	} else {
		c.differences = change.Against(payload, registered, "registry")
	}
	if len(c.differences) > 0 && !slices.ContainsFunc(c.differences, func(d change.Change) bool { return d.Kind != change.Undecided }) {
		c.skipReason, c.differences = "The fields agree, but the rest of the two schemas cannot be judged.", nil
	}
	return c
}

func unknownPart(s catalog.Schema) string {
	for _, f := range s.Findings() {
		if f.HidesDefinition() {
			return f.Message
		}
	}
	return ""
}

// typesOf returns the schema as a whole, and then all within it that may stand for one
// event of several: its alternatives, its other messages, and what it refers to.
func typesOf(f *memoryFiles, format catalog.Format) (types []catalog.Schema, choice bool) {
	root, reader := f.parsed[0].Root, schema.NewReader(f)
	if root == nil {
		return nil, false
	}
	if format == catalog.Protobuf {
		types = schema.Declared(f, f.parsed[0])
	} else {
		types = []catalog.Schema{reader.Read(root, string(format))}
		alternatives := root
		if root.Kind() != document.Array {
			alternatives = cmp.Or(root.Get("oneOf"), root.Get("anyOf"))
		}
		for n := range alternatives.Elements() {
			types = append(types, reader.Read(n, string(format)))
		}
		choice = len(types) > 1 && len(types[0].Root().Fields) == 0
	}
	for _, file := range f.parsed[1:] {
		types = append(types, schema.Declared(f, file)...)
	}
	return types, choice
}

// fullName returns what serializers take for a record's name: of a JSON Schema, its title.
func fullName(s catalog.Schema) string {
	switch s := s.(type) {
	case *jsonschema.Schema:
		return s.Node().Get("title").Str()
	case interface{ FullName() string }:
		return s.FullName()
	}
	return ""
}

func shortName(s catalog.Schema) string { return lastPart(fullName(s)) }

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
