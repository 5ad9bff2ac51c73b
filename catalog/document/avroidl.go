package document

import (
	"cmp"
	"slices"
	"text/scanner"
)

// idlParser reads Avro IDL into the tree that the same protocol has as JSON, so
// that nothing after it needs to know the language. Two members are the IDL's
// own: "imports" lists the imported paths, and "schema" is the main schema.
type idlParser struct{ idlTokens }

// idlBody is what a protocol, or a file in the schema syntax, declares.
type idlBody struct{ imports, types, messages []Node }

func (b *builder) parseAvroIDL(text []byte) {
	p := &idlParser{idlTokens{builder: b}}
	p.start(text)
	if !p.more(scanner.EOF) {
		return
	}
	first := p.token
	members, body := p.topLevel()
	if p.more(scanner.EOF) {
		p.expected("the end of the file")
	}
	members = append(members, keyed("types", p.list(first, body.types...)))
	if len(body.imports) > 0 {
		members = append(members, keyed("imports", p.list(first, body.imports...)))
	}
	if len(body.messages) > 0 {
		members = append(members, keyed("messages", p.object(first, body.messages...)))
	}
	if root := p.object(first, members...); !p.failed {
		b.file.Root = &root
	}
}

// topLevel reads a protocol, or else the schema syntax, which has no braces around its declarations.
func (p *idlParser) topLevel() (members []Node, body idlBody) {
	if p.accept("namespace") {
		members = append(members, keyed("namespace", p.name()))
		p.expect(";")
	}
	if p.accept("schema") {
		members = append(members, keyed("schema", p.typeNode(p.annotatedType(), true)))
		p.expect(";")
	}
	for first := len(members) == 0; p.more(scanner.EOF); first = false {
		preamble := p.preamble()
		if first && p.accept("protocol") {
			return p.protocol(preamble)
		}
		if !p.declaration(preamble, &body) {
			p.expected("a protocol, record, enum, fixed or import")
		}
	}
	return members, body
}

func (p *idlParser) protocol(preamble []Node) (members []Node, body idlBody) {
	members = append([]Node{keyed("protocol", p.name())}, preamble...)
	p.expect("{")
	for p.more('}') {
		if preamble := p.preamble(); !p.declaration(preamble, &body) {
			body.messages = append(body.messages, p.message(preamble))
		}
	}
	p.expect("}")
	return members, body
}

// preamble reads the documentation and the annotations before a declaration, as members of its object.
func (p *idlParser) preamble() []Node {
	return append(p.doc(p.token), p.annotations()...)
}

// doc returns the member for a token's documentation, if it has any.
func (p *idlParser) doc(token idlToken) []Node {
	if token.doc == "" {
		return nil
	}
	return []Node{keyed("doc", p.nodeAt(token, String, token.doc))}
}

// declaration reads an import or a named type, and reports whether one stands here.
func (p *idlParser) declaration(preamble []Node, body *idlBody) bool {
	keyword := p.token
	if p.accept("import") {
		if !p.accept("idl") && !p.accept("protocol") && !p.accept("schema") {
			p.expected("idl, protocol or schema")
		}
		body.imports = append(body.imports, p.quoted())
		p.expect(";")
		return true
	}
	var rest func() []Node
	switch keyword.text {
	case "record", "error":
		rest = p.recordBody
	case "enum":
		rest = p.enumBody
	case "fixed":
		rest = p.fixedBody
	default:
		return false
	}
	head := []Node{keyed("type", p.name()), keyed("name", p.name())}
	body.types = append(body.types, p.object(keyword, slices.Concat(head, preamble, rest())...))
	return true
}

func (p *idlParser) recordBody() []Node {
	opening := p.token
	p.expect("{")
	var fields []Node
	for p.more('}') {
		start := p.token
		fieldType := p.annotatedType()
		fields = append(fields, p.separated(func() Node { return p.field(start, fieldType) })...)
		p.expect(";")
	}
	p.expect("}")
	return []Node{keyed("fields", p.list(opening, fields...))}
}

// field reads a name, with its annotations and its default, that follows a type.
func (p *idlParser) field(start idlToken, fieldType idlType) Node {
	start.doc = cmp.Or(p.token.doc, start.doc)
	annotations := p.annotations()
	at := p.token
	members := slices.Concat([]Node{keyed("name", p.name()), {}}, p.doc(start), annotations)
	nullFirst := true
	if p.accept("=") {
		value := p.value()
		members, nullFirst = append(members, keyed("default", value)), value.Type == Null
	}
	members[1] = keyed("type", p.typeNode(fieldType, nullFirst))
	return p.object(at, members...)
}

func (p *idlParser) enumBody() []Node {
	opening := p.token
	p.expect("{")
	var symbols []Node
	if p.more('}') {
		symbols = p.separated(func() Node {
			// Avro keeps neither the annotations of a symbol nor its documentation.
			p.annotations()
			return p.name()
		})
	}
	p.expect("}")
	members := []Node{keyed("symbols", p.list(opening, symbols...))}
	if p.accept("=") {
		members = append(members, keyed("default", p.name()))
		p.expect(";")
	}
	return members
}

func (p *idlParser) fixedBody() []Node {
	p.expect("(")
	size := p.number()
	p.expect(")")
	p.expect(";")
	return []Node{keyed("size", size)}
}

// message reads a remote procedure of a protocol.
func (p *idlParser) message(members []Node) Node {
	start := p.token
	response := p.nodeAt(start, String, "null")
	if !p.accept("void") {
		response = p.typeNode(p.annotatedType(), true)
	}
	name := p.name()
	p.expect("(")
	var request []Node
	if p.more(')') {
		request = p.separated(func() Node {
			first := p.token
			return p.field(first, p.annotatedType())
		})
	}
	p.expect(")")
	members = append(members, keyed("request", p.list(start, request...)), keyed("response", response))
	if p.accept("oneway") {
		members = append(members, keyed("one-way", p.nodeAt(start, Bool, "true")))
	} else if p.accept("throws") {
		members = append(members, keyed("errors", p.list(start, p.separated(p.name)...)))
	}
	p.expect(";")
	return keyed(name.Text, p.object(start, members...))
}

// separated reads one or more items with commas between them.
func (p *idlParser) separated(item func() Node) []Node {
	items := []Node{item()}
	for p.accept(",") {
		items = append(items, item())
	}
	return items
}

func (p *idlParser) list(at idlToken, items ...Node) Node {
	n := p.nodeAt(at, Array, "")
	n.Items = items
	return n
}

func (p *idlParser) object(at idlToken, members ...Node) Node {
	n := p.nodeAt(at, Object, "")
	n.Items = members
	p.finishObject(&n)
	return n
}

// keyed returns a node as the member of an object.
func keyed(key string, value Node) Node {
	value.Key = key
	return value
}
