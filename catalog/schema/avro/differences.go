package avro

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/internal/verdict"
)

// Differences returns the changes that schema resolution allows, but that
// matter to readers: the full names of types, the order of their parts, and Kafka Connect's attributes.
func Differences(old, now *Schema) []*verdict.Difference {
	var d differ
	d.contents("", old.root(), now.root())
	return d.Found
}

type differ struct{ verdict.Differ[*avroType] }

// types compares the types of one field, of an array's items or of a map's values.
func (d *differ) types(path string, old, now *avroType) {
	if old.kind != union && now.kind != union {
		// Compare judges a change of the short name.
		if old.kind == now.kind && old.kind.named() && old.name != now.name && shortName(old.name) == shortName(now.name) {
			d.Add(path, verdict.TypeName, false, "has its type %s renamed to %s.", old.name, now.name).WithValues(old.name, now.name)
		}
		d.contents(path, old, now)
		return
	}
	d.order(path, "union's members", old.branchNames(), now.branchNames())
	for _, was := range old.alternatives() {
		is := counterpart(was, old, now)
		if is == nil {
			continue
		}
		if was.name != is.name && was.kind.named() {
			d.Add(path, verdict.TypeName, true, "has the union member %s renamed to %s. Readers and Avro's JSON encoding pick a member by its full name.",
				was.name, is.name).WithValues(was.name, is.name)
		}
		d.contents(path, was, is)
	}
}

// alternatives returns a union's branches, and any other type alone.
func (t *avroType) alternatives() []*avroType {
	if t.kind == union {
		return t.branches
	}
	return []*avroType{t}
}

// counterpart returns what has become of one alternative of a type, or nil.
func counterpart(was, old, now *avroType) *avroType {
	hasNamesake := func(t, among *avroType) bool {
		return slices.ContainsFunc(among.alternatives(), func(other *avroType) bool { return other.branchName() == t.branchName() })
	}
	var renamed *avroType
	for _, is := range now.alternatives() {
		switch {
		case is.kind != was.kind:
		case is.branchName() == was.branchName():
			return is
		case was.kind.named() && is.matchesName(was) && !hasNamesake(is, old):
			renamed = is
		}
	}
	return renamed
}

// contents compares what lies within two types that stand for each other.
func (d *differ) contents(path string, old, now *avroType) {
	switch {
	case old.kind == union || now.kind == union:
		d.types(path, old, now)
	case old.kind != now.kind:
	case old.kind == record:
		d.Visit(old, now, func() {
			d.connect(path, old, now)
			d.order(path, "fields", old.fieldNames(), now.fieldNames())
			for i := range now.fields {
				if was := old.fieldFor(&now.fields[i]); was != nil {
					d.types(jsonvalue.JoinPath(path, was.name), was.typ, now.fields[i].typ)
				}
			}
		})
	case old.kind == array:
		d.connect(path, old, now)
		d.types(path+"[]", old.elem, now.elem)
	case old.kind == mapKind:
		d.connect(path, old, now)
		d.types(path+"{}", old.elem, now.elem)
	default:
		d.connect(path, old, now)
		d.order(path, "symbols", old.symbols, now.symbols)
	}
}

// order notes that the names which two lists share stand in another order.
func (d *differ) order(path, what string, old, now []string) {
	if slices.Equal(old, now) {
		return
	}
	places := make(map[string]int, len(now))
	for i, name := range now {
		places[name] = i
	}
	last := 0
	for _, name := range old {
		if place, kept := places[name]; kept && place < last {
			d.Add(path, verdict.Order, false, "has its %s in another order. The bytes differ, so a reader needs the writer's schema.", what).
				WithValues(strings.Join(old, ", "), strings.Join(now, ", "))
			return
		} else if kept {
			last = place
		}
	}
}

func (t *avroType) branchNames() (names []string) {
	for _, branch := range t.branches {
		names = append(names, branch.branchName())
	}
	return names
}

func (t *avroType) fieldNames() []string {
	names := make([]string, len(t.fields))
	for i := range t.fields {
		names[i] = t.fields[i].name
	}
	return names
}

// connect compares the attributes by which Kafka Connect and Debezium give a type its meaning.
func (d *differ) connect(path string, old, now *avroType) {
	was, is := old.connectAttributes(), now.connectAttributes()
	for _, attribute := range was {
		d.attribute(path, attribute.name, attribute.value, valueOf(is, attribute.name))
	}
	for _, attribute := range is {
		if valueOf(was, attribute.name) == "" {
			d.attribute(path, attribute.name, "", attribute.value)
		}
	}
}

func (d *differ) attribute(path, name, was, is string) {
	var difference *verdict.Difference
	switch {
	case was == is:
		return
	case was == "":
		difference = d.Add(path, verdict.Interpretation, false, "now states its %s: %s.", name, is)
	case keepsMeaning(name, was, is):
		difference = d.Add(path, verdict.Interpretation, false, "changes its %s from %s to %s.", name, was, cmp.Or(is, "none"))
	default:
		difference = d.Add(path, verdict.Interpretation, true, "changes its %s from %s to %s, by which Kafka Connect and its sinks read the value.",
			name, was, cmp.Or(is, "none"))
	}
	difference.WithValues(was, is)
}
