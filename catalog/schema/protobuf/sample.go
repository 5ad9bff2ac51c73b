package protobuf

import (
	"cmp"

	"google.golang.org/protobuf/reflect/protoreflect"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
)

// absent stands for a field that a witness leaves out.
const absent catalog.JSON = "absent"

// sampleBudget bounds the required fields of a sample, which may go on for ever.
const sampleBudget = 500

// sampler makes small values to fill a witness. They are never zero values,
// which stay off the wire. They may break a field's rules, so the caller has
// them checked.
type sampler struct {
	*graph
	budget int
}

// sampleMessage returns a message with the values given and its required fields.
func (g *graph) sampleMessage(d *definition, given map[*field]catalog.JSON) catalog.JSON {
	return (&sampler{g, sampleBudget}).message(d, given)
}

// sampleValue returns one value of a field, and sampleField all of the field.
func (g *graph) sampleValue(f *field) catalog.JSON { return (&sampler{g, sampleBudget}).value(f) }

func (g *graph) sampleField(f *field) catalog.JSON { return (&sampler{g, sampleBudget}).field(f) }

// sampleTwice returns a repeated field or a map with two values.
func (g *graph) sampleTwice(f *field) catalog.JSON {
	entry := g.mapEntryOf(f)
	if entry == nil {
		return jsonvalue.Array(g.sampleValue(f) + "," + g.sampleValue(f))
	}
	other, value := "2", g.sampleValue(entry.fields[1])
	if entry.fields[0].kind == protoreflect.BoolKind {
		other = "false"
	}
	return jsonvalue.Object(jsonvalue.Member(g.sampleValue(entry.fields[0]).Plain(), value), jsonvalue.Member(other, value))
}

func (s *sampler) message(d *definition, given map[*field]catalog.JSON) catalog.JSON {
	if d.wellKnownType() != nil {
		return d.wellKnownType().sample
	}
	if f := d.wrapperField(); f != nil {
		return cmp.Or(given[f], s.value(f))
	}
	var members []string
	for _, f := range d.fields {
		value, isGiven := given[f]
		if !isGiven && s.mustBeGiven(f) && s.budget > 0 {
			s.budget--
			value, isGiven = s.field(f), true
		}
		if isGiven && value != absent {
			members = append(members, jsonvalue.Member(f.name, value))
		}
	}
	return jsonvalue.Object(members...)
}

func (s *sampler) field(f *field) catalog.JSON {
	switch entry := s.mapEntryOf(f); {
	case entry != nil:
		return jsonvalue.Object(jsonvalue.Member(s.value(entry.fields[0]).Plain(), s.value(entry.fields[1])))
	case f.repeated:
		return jsonvalue.Array(s.value(f))
	}
	return s.value(f)
}

func (s *sampler) value(f *field) catalog.JSON {
	switch target := s.targets[f]; {
	case target != nil && len(target.values) == 1 && !target.closed && target.wellKnownType() == nil:
		return "1"
	case target != nil && len(target.values) > 0 && target.wellKnownType() == nil:
		return jsonvalue.Quote(target.values[len(target.values)-1].name)
	case target != nil:
		return s.message(target, nil)
	case len(f.rules.allowed) > 0:
		return s.literal(f, f.rules.allowed[0])
	}
	return cmp.Or(plainSamples[f.kind], "1")
}

var plainSamples = map[protoreflect.Kind]catalog.JSON{
	protoreflect.BoolKind: "true", protoreflect.StringKind: `"text"`, protoreflect.BytesKind: `"AQ=="`,
	protoreflect.FloatKind: "1.5", protoreflect.DoubleKind: "1.5",
}
