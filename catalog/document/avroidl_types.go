package document

import "text/scanner"

// idlType is a type as it is written. Where null stands in the union of an
// optional type depends on the field's default, which comes later.
type idlType struct {
	start    idlToken
	node     Node
	optional bool
	// size is the number of nodes that it consists of.
	size int
}

// idlLogicalTypes holds the keywords that stand for a logical type.
var idlLogicalTypes = map[string]struct{ base, logical string }{
	"date":               {"int", "date"},
	"time_ms":            {"int", "time-millis"},
	"timestamp_ms":       {"long", "timestamp-millis"},
	"local_timestamp_ms": {"long", "local-timestamp-millis"},
	"uuid":               {"string", "uuid"},
	"decimal":            {"bytes", "decimal"},
}

// typeNode returns a type's node. The default of a union is of its first branch.
func (p *idlParser) typeNode(t idlType, nullFirst bool) Node {
	// Several fields may share one type, and each holds a copy of it once the file is packed.
	p.nodes += t.size
	if !t.optional {
		return t.node
	}
	null := p.nodeAt(t.start, String, "null")
	if nullFirst {
		return p.list(t.start, null, t.node)
	}
	return p.list(t.start, t.node, null)
}

// annotatedType reads a type. The annotations before it become its attributes.
func (p *idlParser) annotatedType() idlType {
	defer p.descend()()
	nodesBefore := p.nodes
	annotations := p.annotations()
	t := idlType{start: p.token}
	if p.accept("union") {
		p.expect("{")
		t.node = p.list(t.start, p.separated(p.innerType)...)
		p.expect("}")
	} else if members := append(p.plainType(), annotations...); len(members) == 1 {
		t.node = keyed("", members[0])
	} else {
		t.node = p.object(t.start, members...)
	}
	t.optional = t.node.Type != Array && p.accept("?")
	t.size, p.nodes = p.nodes-nodesBefore, nodesBefore
	return t
}

func (p *idlParser) innerType() Node { return p.typeNode(p.annotatedType(), true) }

// plainType reads any type but a union, as the members of its object.
func (p *idlParser) plainType() []Node {
	keyword := p.token
	if keyword.kind != scanner.Ident {
		p.expected("a type")
	}
	members := []Node{keyed("type", p.name())}
	switch keyword.text {
	case "array":
		return append(members, keyed("items", p.typeParameter()))
	case "map":
		return append(members, keyed("values", p.typeParameter()))
	}
	if known, isLogical := idlLogicalTypes[keyword.text]; isLogical {
		members[0].Text = known.base
		members = append(members, keyed("logicalType", p.nodeAt(keyword, String, known.logical)))
	}
	if keyword.text == "decimal" {
		p.expect("(")
		precision, scale := p.number(), p.nodeAt(keyword, Number, "0")
		if p.accept(",") {
			scale = p.number()
		}
		p.expect(")")
		members = append(members, keyed("precision", precision), keyed("scale", scale))
	}
	return members
}

func (p *idlParser) typeParameter() Node {
	p.expect("<")
	defer p.expect(">")
	return p.innerType()
}

// annotations reads any number of @name(value), as members of an object.
func (p *idlParser) annotations() (members []Node) {
	for p.accept("@") {
		name := p.name()
		p.expect("(")
		members = append(members, keyed(name.Text, p.value()))
		p.expect(")")
	}
	return members
}

// value reads JSON, with Java's spelling of strings and numbers.
func (p *idlParser) value() Node {
	defer p.descend()()
	start := p.token
	switch {
	case p.accept("{"):
		return p.object(start, p.valuesUntil('}', p.member)...)
	case p.accept("["):
		return p.list(start, p.valuesUntil(']', p.value)...)
	case p.accept("null"):
		return p.nodeAt(start, Null, start.text)
	case p.accept("true"), p.accept("false"):
		return p.nodeAt(start, Bool, start.text)
	case start.kind == scanner.String:
		return p.quoted()
	}
	return p.number()
}

func (p *idlParser) member() Node {
	key := p.quoted()
	p.expect(":")
	return keyed(key.Text, p.value())
}

func (p *idlParser) valuesUntil(closing rune, item func() Node) (items []Node) {
	if p.more(closing) {
		items = p.separated(item)
	}
	p.expect(string(closing))
	return items
}

// descend enters a level of nesting, and returns the function that leaves it.
func (p *idlParser) descend() (leave func()) {
	p.depth++
	// Making a node checks the limit, which ends the parse before the stack can grow further.
	p.node(max(1, p.token.line), p.token.column, p.depth)
	return func() { p.depth-- }
}
