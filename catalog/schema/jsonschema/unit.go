package jsonschema

import (
	"iter"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/support/memo"
)

// unit is a schema that is read or referred to, with all that is written inside
// it. Units form the graph of references, and hold no Reader and no Files.
type unit struct {
	node *document.Node
	name string
	// targets says where each reference leads. A broken one has no entry.
	targets map[*document.Node]*unit
	// values holds what keywords stand for that are written as a reference,
	// such as a description kept in a file. It is nil for a faulty keyword.
	values   map[*document.Node]*document.Node
	findings catalog.Findings
	dialect  Dialect
	// needsDraft2020 reports that the unit cannot be written in draft 7.
	needsDraft2020 bool
	// base is set for a unit that is made up to spell out the subtypes of that one.
	base  *unit
	scope *dynamicScope
	// beyondPins reports that a Reader for pins would read the unit differently.
	beyondPins bool

	summary memo.Value[unitDigest]
}

func (u *unit) root() schemaNode { return schemaNode{u.node, u} }

func (u *unit) link(ref *document.Node, target *unit) {
	if u.targets == nil {
		u.targets = map[*document.Node]*unit{}
	}
	u.targets[ref] = target
}

func (u *unit) substitute(keyword, value *document.Node) {
	if u.values == nil {
		u.values = map[*document.Node]*document.Node{}
	}
	u.values[keyword] = value
}

// reachable returns the unit and all that it refers to, in no fixed order.
func (u *unit) reachable() []*unit {
	reached, seen := []*unit{u}, map[*unit]bool{u: true}
	for i := 0; i < len(reached); i++ {
		for _, target := range reached[i].targets {
			if !seen[target] {
				seen[target] = true
				reached = append(reached, target)
			}
		}
	}
	return reached
}

// schemaNode is a schema, or a keyword's value, within its unit. It shows only the
// keywords that are well formed and have an effect.
type schemaNode struct {
	*document.Node
	unit *unit
}

func (p schemaNode) at(n *document.Node) schemaNode { return schemaNode{n, p.unit} }

func (p schemaNode) value(keyword *document.Node) schemaNode {
	if value, replaced := p.unit.values[keyword]; replaced {
		return p.at(value)
	}
	return p.at(keyword)
}

// get returns a keyword's value. Its Node is nil when there is none.
func (p schemaNode) get(key string) schemaNode { return p.value(p.Get(key)) }

func (p schemaNode) keywords() iter.Seq2[string, schemaNode] {
	return func(yield func(string, schemaNode) bool) {
		for member := range p.Members() {
			if value := p.value(member); value.Node != nil && !yield(member.Key, value) {
				return
			}
		}
	}
}

// children returns the members or items of a keyword's value.
func (p schemaNode) children() []schemaNode {
	if p.Node == nil {
		return nil
	}
	children := make([]schemaNode, len(p.Items))
	for i := range p.Items {
		children[i] = p.at(&p.Items[i])
	}
	return children
}

// reference returns the schema's reference, or nil.
func (p schemaNode) reference() *document.Node {
	for member := range p.Members() {
		if member.Type == document.String && keywordTypeOf(member.Key) == referenceKeyword {
			return member
		}
	}
	return nil
}

// target returns what the schema refers to, or nil.
func (p schemaNode) target() *unit { return p.unit.targets[p.reference()] }

// constraints counts the keywords that restrict a value, apart from a reference.
func (p schemaNode) constraints() (count int) {
	for key := range p.keywords() {
		if keywordTypeOf(key).constrains() {
			count++
		}
	}
	return count
}

// fileNames lists the files of a unit and of all that it refers to, its own first.
func (u *unit) fileNames() []string {
	own, others := u.node.File.Path, map[string]bool{}
	for _, reached := range u.reachable() {
		others[reached.node.File.Path] = true
		for _, value := range reached.values {
			if value != nil {
				others[value.File.Path] = true
			}
		}
	}
	delete(others, own)
	names := []string{own}
	for name := range others {
		names = append(names, name)
	}
	slices.Sort(names[1:])
	return names
}

// allFindings returns the findings of some units and of all that they refer to.
func allFindings(units ...*unit) (findings catalog.Findings) {
	for _, u := range slices.Compact(units) {
		for _, reached := range u.reachable() {
			findings.Add(reached.findings...)
		}
	}
	return slices.Clip(findings.Sorted())
}
