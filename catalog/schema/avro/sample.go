package avro

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/internal/verdict"
)

// sample returns a small value of a type, to fill a witness. It is not valid
// for a type that has no small value, so the caller has it checked.
func sample(t *avroType) catalog.JSON { return sampleWith(t, nil, "") }

// sampleWith returns a sample of a record in which one field has a given value.
func sampleWith(t *avroType, chosen *field, value catalog.JSON) catalog.JSON {
	s := sampler{budget: verdict.MaxWitness}
	if t.kind == record {
		return s.record(t, chosen, value)
	}
	return s.value(t)
}

type sampler struct {
	budget    int
	enclosing []*avroType
}

func (s *sampler) value(t *avroType) catalog.JSON {
	if s.budget -= 1 + t.size; s.budget < 0 || slices.Contains(s.enclosing, t) {
		return ""
	}
	switch {
	case t.nullable():
		return "null"
	case t.kind == union:
		return s.union(t)
	case t.kind == record:
		return s.record(t, nil, "")
	case t.kind == enum && len(t.symbols) > 0:
		return jsonvalue.Quote(t.symbols[0])
	case t.kind == fixed:
		return jsonvalue.Quote(strings.Repeat("\x00", t.size))
	case t.kind == text && t.logical.name == "uuid":
		return `"00000000-0000-4000-8000-000000000000"`
	}
	return plainSamples[t.kind]
}

var plainSamples = map[kind]catalog.JSON{
	boolean: "true", integer: "1", long: "1", float: "1.5", double: "1.5", bytesKind: `"\u0001"`, text: `"text"`, array: "[]", mapKind: "{}",
}

func (s *sampler) union(t *avroType) catalog.JSON {
	for _, branch := range t.branches {
		if value := s.value(branch); value != "" {
			return t.wrap(branch, value)
		}
	}
	return ""
}

func (s *sampler) record(t *avroType, chosen *field, given catalog.JSON) catalog.JSON {
	s.enclosing = append(s.enclosing, t)
	defer func() { s.enclosing = s.enclosing[:len(s.enclosing)-1] }()
	members := make([]string, len(t.fields))
	for i := range t.fields {
		value := given
		if &t.fields[i] != chosen {
			value = s.value(t.fields[i].typ)
		}
		if value == "" {
			return ""
		}
		members[i] = jsonvalue.Member(t.fields[i].name, value)
	}
	return jsonvalue.Object(members...)
}

// wrap names a value's branch of a union, where the value alone might not tell.
func (t *avroType) wrap(branch *avroType, value catalog.JSON) catalog.JSON {
	if branch.kind == null || len(t.branches) == 1 || len(t.branches) == 2 && t.nullable() {
		return value
	}
	return jsonvalue.Object(jsonvalue.Member(branch.branchName(), value))
}
