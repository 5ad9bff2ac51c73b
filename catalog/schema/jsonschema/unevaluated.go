package jsonschema

import (
	"fmt"
	"slices"

	"eventbook/catalog/schema/jsonschema/internal/logic"
)

// The limits on spelling out one unevaluatedProperties or unevaluatedItems.
const (
	maxCases    = 64
	maxCovering = 2000
)

// evaluatedSet is what a schema evaluates of an object or an array, if when holds.
type evaluatedSet struct {
	when, names, contained []*logic.Formula
	items                  int
}

func (c evaluatedSet) with(other evaluatedSet) evaluatedSet {
	return evaluatedSet{
		when: slices.Concat(c.when, other.when), names: slices.Concat(c.names, other.names),
		contained: slices.Concat(c.contained, other.contained), items: max(c.items, other.items),
	}
}

// covered returns the names that a schema's own properties and patterns cover.
func (t *translation) covered(p schemaNode) evaluatedSet {
	var names []string
	for property := range p.get("properties").Members() {
		names = append(names, property.Key)
	}
	c := evaluatedSet{names: []*logic.Formula{t.Names(names)}}
	for property := range p.get("patternProperties").Members() {
		c.names = append(c.names, t.matches(property.Key))
	}
	return c
}

// unevaluated spells out a keyword that applies to what no other evaluates, as
// one case for each combination of alternatives that a value may fit.
func (t *translation) unevaluated(p schemaNode, key string, rest func(evaluatedSet) []*logic.Formula) []*logic.Formula {
	e := evaluation{translation: t}
	cases := e.cases(p, false)
	if e.gaveUp {
		return []*logic.Formula{t.opaque(fmt.Sprintf("%s %p", key, p.Node))}
	}
	var options []*logic.Formula
	for _, c := range cases {
		options = append(options, t.All(append(c.when, rest(c)...)...))
	}
	return []*logic.Formula{t.Any(options...)}
}

type evaluation struct {
	*translation
	visits int
	gaveUp bool
}

func (e *evaluation) cases(p schemaNode, nested bool) []evaluatedSet {
	own := e.covered(p)
	positions, rest := tupleOf(p)
	own.items = len(positions.children())
	own = e.widened(own, p, rest, nested)
	if contains := p.get("contains"); contains.Node != nil {
		own.contained = []*logic.Formula{e.schema(contains)}
	}
	all := []evaluatedSet{own}
	if e.visits++; e.visits > maxCovering || unresolved(p) {
		e.gaveUp = true
	}
	if e.gaveUp {
		return all
	}
	if target := p.target(); target != nil {
		all = e.cross(all, e.cases(target.root(), true))
	}
	for _, base := range p.get("allOf").children() {
		all = e.cross(all, e.cases(base, true))
	}
	for _, group := range e.optional(p) {
		all = e.cross(all, append(group, evaluatedSet{}))
	}
	return all
}

// widened covers everything where a schema has a keyword for all the rest.
func (e *evaluation) widened(c evaluatedSet, p, rest schemaNode, nested bool) evaluatedSet {
	if p.get("additionalProperties").Node != nil || nested && p.get("unevaluatedProperties").Node != nil {
		c.names = []*logic.Formula{e.All()}
	}
	if rest.Node != nil || nested && p.get("unevaluatedItems").Node != nil {
		c.items = logic.Unbounded
	}
	return c
}

// optional returns groups of cases. At most one case of each group applies.
func (e *evaluation) optional(p schemaNode) (groups [][]evaluatedSet) {
	provided := func(when *logic.Formula, branch schemaNode) []evaluatedSet {
		return e.cross([]evaluatedSet{{when: []*logic.Formula{when}}}, e.cases(branch, true))
	}
	var exclusive []evaluatedSet
	for _, option := range p.get("oneOf").children() {
		exclusive = append(exclusive, provided(e.schema(option), option)...)
	}
	groups = append(groups, exclusive)
	for _, option := range p.get("anyOf").children() {
		groups = append(groups, provided(e.schema(option), option))
	}
	if test := p.get("if"); test.Node != nil {
		holds := e.schema(test)
		groups = append(groups, append(e.cross(provided(holds, test), e.cases(p.get("then"), true)), provided(e.Not(holds), p.get("else"))...))
	}
	for _, dependent := range append(p.get("dependentSchemas").children(), p.get("dependencies").children()...) {
		groups = append(groups, provided(e.objectWith(dependent.Key), dependent))
	}
	return groups
}

func (e *evaluation) cross(these, those []evaluatedSet) (both []evaluatedSet) {
	if len(these)*len(those) > maxCases {
		e.gaveUp = true
		return these
	}
	for _, this := range these {
		for _, that := range those {
			both = append(both, this.with(that))
		}
	}
	return both
}
