package jsonschema

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// maxSourceLength is the size in bytes of the longest rule that is shown as it is written.
const maxSourceLength = 4 << 10

// restrict adds a rule in words to a type.
func (d *display) restrict(t *catalog.Type, r catalog.Restriction) {
	d.copied += 1 + len(r.Options) + len(r.Requires) + len(r.Source)/100
	t.Restrictions = append(t.Restrictions, r)
}

// verbatim returns the restriction that shows some keywords of p as they are
// written, for a rule that cannot be put into words.
func verbatim(p schemaNode, keys ...string) catalog.Restriction {
	shown := objectNode("")
	for _, key := range keys {
		if value := p.get(key); value.Node != nil {
			shown.Items = append(shown.Items, withKey(key, *value.Node))
		}
	}
	if source := shown.AppendJSON(nil); len(source) <= maxSourceLength {
		return catalog.Restriction{Keyword: keys[0], Text: "The table cannot express this rule, which also holds:", Source: catalog.JSON(source)}
	}
	at := p.get(keys[0]).Position()
	return catalog.Restriction{Keyword: keys[0], Text: "The table cannot express the rule " + code(keys[0]) + " in " + code(at.File) + ", which also holds."}
}

// sentence makes a sentence of some clauses, and adds what the author says about the rule.
func sentence(clauses string, about ...schemaNode) string {
	if clauses[0] != '`' {
		clauses = strings.ToUpper(clauses[:1]) + clauses[1:]
	}
	clauses += "."
	for _, p := range about {
		if remark := cmp.Or(p.get("description").Str(), p.get("title").Str()); strings.Count(remark, "`")%2 == 0 {
			clauses = strings.TrimSpace(clauses + " " + strings.Join(strings.Fields(remark), " "))
		}
	}
	return clauses
}

// negations adds what not forbids.
func (d *display) negations(t *catalog.Type, f mergedSchemas) {
	for _, p := range f.all {
		not := p.get("not")
		if not.Node == nil || not.False() {
			continue
		}
		words := describer{holder: t}
		if clauses := words.negation(not, subject{}); words.incomplete {
			d.restrict(t, verbatim(p, "not"))
		} else {
			d.restrict(t, catalog.Restriction{Keyword: "not", Text: sentence(joinWith(clauses, "and"), not)})
		}
	}
}

// holes marks the parts of a schema that cannot be read, since the rest would look like the whole.
func (d *display) holes(t *catalog.Type, f mergedSchemas) {
	for _, p := range f.all {
		switch {
		case unresolved(p) && t.Kind == catalog.KindAny:
			t.Kind, t.Name = catalog.KindUnresolved, p.reference().Text
		case unresolved(p):
			d.restrict(t, unread("$ref", p.reference().Text))
		case !isSchema(p.Node):
			d.restrict(t, catalog.Restriction{Keyword: "type", Text: "Its schema is malformed, so it is neither shown nor checked."})
		}
		for _, member := range faultyKeywords(p) {
			if ref := member.Ref(); ref != nil {
				d.restrict(t, unread(member.Key, ref.Text))
				continue
			}
			written := code(member.Key + ": " + describeValue(member))
			d.restrict(t, catalog.Restriction{Keyword: member.Key, Text: written + " is malformed, so it is neither shown nor checked."})
		}
	}
}

func unread(keyword, reference string) catalog.Restriction {
	return catalog.Restriction{Keyword: keyword, Unread: reference, Text: "A part of it is defined in " + code(reference) + ", which could not be read."}
}

// faultyKeywords returns the constraints that scanning has hidden because they
// are malformed. Those that the dialect ignores constrain nothing, and are left out.
func faultyKeywords(p schemaNode) (members []*document.Node) {
	if len(p.unit.values) == 0 || p.reference() != nil {
		return nil
	}
	for member := range p.Members() {
		if p.value(member).Node == nil && keywordTypeOf(member.Key).constrains() && p.unit.dialect.knows(member.Key) {
			members = append(members, member)
		}
	}
	return members
}

// discriminator says what the value of a discriminator selects.
func (d *display) discriminator(t *catalog.Type, f mergedSchemas) {
	own := f.all[len(f.all)-1]
	if own.Node == own.unit.node && own.unit.base != nil {
		own = own.unit.base.resolved().root()
	}
	property := discriminatorOf(own)
	switch {
	case property == "":
	case len(t.Variants) == 0:
		d.restrict(t, catalog.Restriction{Keyword: "discriminator", Text: code(property) +
			" names the schema that applies. No schema in this document extends this one, so any further fields are not known."})
	default:
		r := catalog.Restriction{Keyword: "discriminator", Text: code(property) + " says which alternative applies."}
		// Where subtypes are spelled out, their rows have the values.
		for entry := range f.all[len(f.all)-1].Get("discriminator").Get("mapping").Members() {
			r.Options = append(r.Options, code(entry.Key)+" selects "+code(entry.Text[strings.LastIndexByte(entry.Text, '/')+1:])+".")
		}
		d.restrict(t, r)
	}
}

// contradictions reports the parts of an allOf that no value can fit together.
// The table shows the later one, which is what its author means.
func (d *display) contradictions(t *catalog.Type, f mergedSchemas) {
	common, stated := allKinds, f.each("type")
	for _, own := range stated {
		common &= kindsOf(own.Node)
	}
	if common == 0 && !t.Nullable {
		d.restrict(t, catalog.Restriction{Keyword: "type", Text: "Its parts state types that have nothing in common, so no value is valid."})
	}
	for _, format := range f.each("format") {
		if extra := (catalog.Constraint{Name: "format", Value: format.Text}); t.Format != "" && format.Text != t.Format && !slices.Contains(t.Constraints, extra) {
			t.Constraints = append(t.Constraints, extra)
		}
	}
}
