package avro

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/internal/verdict"
)

// Compare says whether a reader reads all that a writer can write, by the
// specification's rules of schema resolution. A change of logical type counts
// as a break too, since the bytes then resolve to a wrong value.
func Compare(reader, writer *Schema) catalog.Compatibility {
	c := comparison{verdict.New[*avroType](writer)}
	c.compare(nil, reader.root(), writer.root())
	return c.Result(!reader.broken && !writer.broken)
}

type comparison struct{ *verdict.Walk[*avroType] }

// promotions lists the other types as which each type can be read.
var promotions = map[kind][]kind{
	integer: {long, float, double}, long: {float, double}, float: {double}, text: {bytesKind}, bytesKind: {text},
}

func (c comparison) compare(at *verdict.Path, reader, writer *avroType) {
	switch {
	case writer.isUnreadable():
		c.Undecided(at, "The {writer}'s type %s cannot be read.", writer)
	case reader.isUnreadable():
		c.Undecided(at, "The {reader}'s type %s cannot be read.", reader)
	case writer.kind == union:
		for _, branch := range writer.branches {
			c.compare(at.Below("", func(value catalog.JSON) catalog.JSON { return writer.wrap(branch, value) }), reader, branch)
		}
	case reader.kind == union && reader.branchFor(writer) != nil:
		c.compare(at, reader.branchFor(writer), writer)
	case reader.kind == writer.kind && reader.kind.named() && !reader.matchesName(writer):
		c.Break(at, sample(writer), "The {writer} has the %s, but the {reader} calls it %s and has no alias for the other name.", writer, shortName(reader.name))
	case reader.kind != writer.kind && !slices.Contains(promotions[writer.kind], reader.kind):
		c.Break(at, sample(writer), "The {writer} can write %s, but the {reader} expects %s.", writer, reader)
	default:
		c.matchingTypes(at, reader, writer)
	}
}

// isUnreadable reports whether the type, or a part of its own definition, could not be read.
func (t *avroType) isUnreadable() bool {
	return t.kind == unresolved || (t.kind == record || t.kind == enum) && t.index == nil
}

// branchFor returns the branch of a union that reads a type, or nil. As in the
// reference implementation, the same type comes before a promotion.
func (t *avroType) branchFor(writer *avroType) *avroType {
	if i, ok := t.index[writer.branchName()]; ok && t.branches[i].kind == writer.kind {
		return t.branches[i]
	}
	for _, matches := range [...]func(*avroType) bool{
		func(b *avroType) bool { return b.kind == writer.kind && b.kind.named() && b.matchesName(writer) },
		func(b *avroType) bool { return slices.Contains(promotions[writer.kind], b.kind) },
		func(b *avroType) bool { return b.kind == unresolved },
	} {
		if i := slices.IndexFunc(t.branches, matches); i >= 0 {
			return t.branches[i]
		}
	}
	return nil
}

// matchesName reports whether a reader's named type stands for a writer's.
func (t *avroType) matchesName(writer *avroType) bool {
	return shortName(t.name) == shortName(writer.name) ||
		slices.ContainsFunc(t.source.Get("aliases").Strings(), func(alias string) bool {
			return alias == writer.name || qualify(alias, namespaceOf(t.name)) == writer.name
		})
}

// matchingTypes compares what lies within two types that match.
func (c comparison) matchingTypes(at *verdict.Path, reader, writer *avroType) {
	switch {
	case writer.kind == record:
		c.Visit(reader, writer, func() { c.records(at, reader, writer) })
	case writer.kind == enum:
		c.enums(at, reader, writer)
	case writer.kind == array:
		c.compare(at.Below("[]", jsonvalue.Array), reader.elem, writer.elem)
	case writer.kind == mapKind:
		c.compare(at.Below("{}", func(value catalog.JSON) catalog.JSON {
			return jsonvalue.Object(jsonvalue.Member("key", value))
		}), reader.elem, writer.elem)
	case reader.size != writer.size:
		c.Break(at, sample(writer), "The %s has %d bytes, but the {reader} expects %d.", writer, writer.size, reader.size)
	case reader.logical.standard() && writer.logical.standard() && reader.logical != writer.logical:
		c.Break(at, sample(writer), "The {writer} writes %s, which the {reader} takes for %s.", writer.logical, reader.logical)
	default:
		if name, read, written := connectMismatch(reader, writer); name != "" {
			c.Break(at, sample(writer), "The {writer} has the %s %s, which the {reader} takes for %s.", name, written, read)
		}
	}
}

func (c comparison) records(at *verdict.Path, reader, writer *avroType) {
	for i := range reader.fields {
		wanted := &reader.fields[i]
		written := writer.fieldFor(wanted)
		switch {
		case written != nil:
			c.compare(at.Below("."+written.name, func(value catalog.JSON) catalog.JSON {
				return sampleWith(writer, written, value)
			}), wanted.typ, written.typ)
		case wanted.defaultValue() == nil:
			c.Break(at.Below("."+wanted.name, func(catalog.JSON) catalog.JSON { return sample(writer) }), "null",
				"The {writer} has no field %s, and the {reader} has no default for it.", wanted.name)
		case len(defaultViolations(wanted.typ, wanted.defaultValue())) > 0:
			c.Break(at.Below("."+wanted.name, nil), "", "The {writer} has no field %s, and the {reader}'s default for it is not valid.", wanted.name)
		}
	}
}

// fieldFor returns the writer's field that a reader's field takes its value from, or nil.
func (t *avroType) fieldFor(wanted *field) *field {
	for _, name := range append([]string{wanted.name}, wanted.source.Get("aliases").Strings()...) {
		if i, ok := t.index[name]; ok {
			return &t.fields[i]
		}
	}
	return nil
}

func (c comparison) enums(at *verdict.Path, reader, writer *avroType) {
	missing := slices.DeleteFunc(slices.Clone(writer.symbols), func(symbol string) bool {
		_, known := reader.index[symbol]
		return known
	})
	if len(missing) > 0 && !reader.hasDefaultSymbol() {
		c.Break(at, jsonvalue.Quote(missing[0]), "The {writer} can write %s, which the {reader}'s %s lacks, and that enum has no default.",
			jsonvalue.List(missing), reader)
	}
}
