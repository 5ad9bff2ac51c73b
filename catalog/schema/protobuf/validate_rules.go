package protobuf

import (
	"slices"
	"strings"

	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
)

// given returns a field's value in an object, or nil if it is not set.
func given(object *document.Node, f *field) *document.Node {
	for _, name := range [...]string{f.name, f.jsonName} {
		if n := object.Get(name); n.Kind() > document.Null {
			return n
		}
	}
	return nil
}

// mustBeGiven reports whether a message breaks a rule by leaving a field out.
// Without presence, that is the same as to give it its zero value.
func (g *graph) mustBeGiven(f *field) bool {
	switch {
	case f.required || f.annotatedRequired:
		return true
	case f.checks.skipAll || len(f.checks.checks) == 0 && !f.checks.required:
		return false
	case g.hasPresence(f):
		return f.checks.required && (f.oneof == "" || f.options.has("buf.validate.field.required"))
	case f.checks.required:
		return true
	}
	return !f.checks.skipZero && len(f.checks.failures(g.wholeValueOf(f, nil))) > 0
}

// refuses reports whether a field's rules refuse one value of its enum.
func (g *graph) refuses(f *field, enum *definition, name string) bool {
	checks, value := f.checks, enumValueOf(enum, name)
	if f.repeated {
		checks = checks.items
	}
	if checks == nil || checks.skipAll {
		return false
	}
	if value.isZero && !g.hasPresence(f) && (checks.required || checks.skipZero) {
		return checks.required
	}
	return len(checks.failures(value)) > 0
}

// absences checks the fields and the oneofs that a message leaves out.
func (c *checker) absences(d *definition, object *document.Node) {
	for _, f := range d.fields {
		if given(object, f) == nil && c.mustBeGiven(f) {
			mark := c.Field(f.name)
			c.Fail("required", jsonvalue.Missing)
			c.Leave(mark)
		}
	}
	for _, rule := range d.oneofRules {
		set := 0
		for _, name := range rule.fields {
			if f := d.field(name); f != nil && c.isSet(f, given(object, f)) {
				set++
			}
		}
		// Two members of a oneof that the .proto declares have been reported already.
		declared := slices.ContainsFunc(rule.fields, func(name string) bool { return d.field(name) != nil && d.field(name).oneof != "" })
		switch {
		case set == 0 && rule.required:
			c.Fail("oneOf", "One of the fields %s must be set.", strings.Join(rule.fields, ", "))
		case set > 1 && !declared:
			c.Fail("oneOf", "Only one of the fields %s may be set.", strings.Join(rule.fields, ", "))
		}
	}
}

func (c *checker) isSet(f *field, n *document.Node) bool {
	return n != nil && (c.hasPresence(f) || !c.wholeValueOf(f, n).isZero)
}

// rules checks a field that is given, and that is known to be of its type.
func (c *checker) rules(f *field, checks *fieldChecks, n *document.Node) {
	if checks == noChecks || checks.skipAll {
		return
	}
	value := c.wholeValueOf(f, n)
	if value.isZero && !c.hasPresence(f) && checks.required {
		c.Fail("required", "This field is required, so it must not be empty or zero.")
		return
	}
	if value.isZero && !c.hasPresence(f) && checks.skipZero {
		return
	}
	c.report(checks, value)
	if entry := c.mapEntryOf(f); entry != nil {
		for member := range n.Members() {
			mark := c.Field(member.Key)
			c.item(checks.keys, entry.fields[0], &document.Node{Type: document.String, Text: member.Key})
			c.item(checks.items, entry.fields[1], member)
			c.Leave(mark)
		}
	} else if f.repeated {
		for i := range n.Items {
			mark := c.Item(i)
			c.item(checks.items, f, &n.Items[i])
			c.Leave(mark)
		}
	}
}

// item checks one item of a list, or one key or value of a map.
func (c *checker) item(checks *fieldChecks, f *field, n *document.Node) {
	if checks.skipAll || len(checks.checks) == 0 {
		return
	}
	if value := c.valueOf(f, n); !value.isZero || !checks.skipZero {
		c.report(checks, value)
	}
}

func (c *checker) report(checks *fieldChecks, value fieldValue) {
	for _, failed := range checks.failures(value) {
		c.Fail(failed.rule, "The value must %s.", failed.must)
	}
}
