package jsonschema

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

// scan follows the references of a schema and checks its keywords. A keyword
// that is faulty or has no effect is reported and then hidden, so that the rest
// of the schema can be displayed, validated and compared.
func (r *Reader) scan(p schemaNode, scope *dynamicScope) {
	u := p.unit
	if !isSchema(p.Node) {
		u.findings.Add(notASchema(p.Node))
		return
	}
	scope = r.enter(scope, p.Node, u.dialect)
	if p.reference() != nil {
		r.follow(p, scope)
		if !u.dialect.appliesRefSiblings() {
			hideSiblings(p)
		}
	}
	for member := range p.Members() {
		if p.value(member).Node == nil {
			continue
		}
		if member.Key == "discriminator" && !r.forPins {
			r.discriminated = append(r.discriminated, p)
		}
		shape := keywordTypeOf(member.Key)
		value := r.valueOf(u, member, shape)
		if value != nil && !r.accepts(u, member.Key, value) {
			value = nil
		}
		if value != member {
			u.substitute(member, value)
		}
		u.needsDraft2020 = u.needsDraft2020 || value != nil && introducedIn(member.Key) >= Draft2019
		if value == member {
			shape.subschemas(value, func(n *document.Node) { r.scan(p.at(n), scope) })
		}
	}
	u.needsDraft2020 = u.needsDraft2020 || u.dialect >= Draft2019
}

// valueOf returns a keyword's value. Tools for AsyncAPI expand a $ref wherever
// it stands, so authors also write one for a description or a list of values.
func (r *Reader) valueOf(u *unit, member *document.Node, shape keywordType) *document.Node {
	followed := member.Key == "description" || member.Key == contract.Key || member.Key == "properties" ||
		shape == valueListKeyword || shape == nameListKeyword
	if !followed || member.Ref() == nil {
		return member
	}
	value := document.Follow(r.files, member, &u.findings)
	if member.Key != "properties" || value.Kind() != document.Object {
		return value
	}
	// Borrowed properties may hold themselves, so each becomes a reference.
	borrowed := *value
	borrowed.Items = make([]document.Node, len(value.Items))
	for i, property := range value.Items {
		ref := *member.Ref()
		property.Type, property.Items = document.Object, []document.Node{ref}
		borrowed.Items[i] = property
		u.link(&property.Items[0], r.unitAt(&value.Items[i], u.dialect, u.scope))
	}
	return &borrowed
}

// accepts reports whether a keyword is to be used, and adds a finding if not.
func (r *Reader) accepts(u *unit, key string, value *document.Node) bool {
	if !u.dialect.knows(key) {
		u.findings.Add(unknownInDraft(key, value, u.dialect))
		return false
	}
	if key == "enum" && isEmptyList(value) && u.dialect != Draft4 && u.dialect != OpenAPI {
		u.beyondPins = true
		u.findings.Add(catalog.Warningf(catalog.RuleSchema, value.Position(), "The enum is empty, so no value is allowed here.").
			WithFix("List the values, or remove the keyword."))
		return !r.forPins
	}
	if wanted := keywordTypeOf(key).expectation(value, u.dialect); wanted != "" {
		u.findings.Add(malformed(key, value, wanted))
		return false
	}
	if key == "discriminator" && u.dialect == AsyncAPI && value.Kind() == document.Object && value.File.Root.Get("asyncapi") != nil {
		u.findings.Add(catalog.Warningf(catalog.RuleSchema, value.Position(),
			"In AsyncAPI, discriminator is the name of a property, and not a mapping as in OpenAPI.").
			WithFix("Write discriminator: %s.", cmp.Or(value.Get("propertyName").Str(), "and the property's name")))
	}
	if key == "extends" && value.Ref() != nil {
		u.findings.Add(catalog.Warningf(catalog.RuleIgnoredKey, value.Position(),
			"JSON Schema has had no keyword extends since draft 3, so the fields of %s are neither shown nor checked.", value.Ref().Text).
			WithFix("Write allOf: [{$ref: '%s'}]", value.Ref().Text))
	}
	valid := key != "pattern" || r.checkPattern(u, value, value.Text)
	if key == "patternProperties" {
		for member := range value.Members() {
			valid = r.checkPattern(u, member, member.Key) && valid
		}
	}
	return valid
}

func (r *Reader) checkPattern(u *unit, at *document.Node, pattern string) bool {
	err, checked := r.patterns[pattern]
	if !checked {
		err = patternError(pattern)
		r.patterns[pattern] = err
	}
	if err != nil {
		u.findings.Add(catalog.Errorf(catalog.RuleSchema, at.Position(), "The pattern is not a regular expression: %v.", err))
	}
	return err == nil
}

// hideSiblings hides the constraints beside a $ref. Those that only repeat what
// the target says do no harm, and are not reported.
func hideSiblings(p schemaNode) {
	var ignored []string
	var first *document.Node
	target := p.target()
	for member := range p.Members() {
		if !keywordTypeOf(member.Key).constrains() {
			continue
		}
		p.unit.substitute(member, nil)
		if target == nil || member.Key == "type" && target.node.Get("type") == nil || target.node.Get(member.Key).JSON() == member.JSON() {
			continue
		}
		if ignored = append(ignored, member.Key); first == nil {
			first = member
		}
	}
	if first != nil {
		dialect := p.unit.dialect
		if dialect == AsyncAPI && p.File.Root.Get("asyncapi") == nil {
			// The file may belong to no document, and AsyncAPI has this rule from that draft.
			dialect = Draft7
		}
		p.unit.findings.Add(catalog.Warningf(catalog.RuleIgnoredKey, first.Position(),
			"%s ignores constraints beside $ref, so these do not apply: %s.", dialect, strings.Join(ignored, ", ")).
			WithFix("Move the reference into an allOf: allOf: [{$ref: '%s'}]", p.reference().Text))
	}
}
