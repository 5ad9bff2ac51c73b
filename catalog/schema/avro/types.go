package avro

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// kind is one of Avro's types, spelled as in a schema.
type kind string

const (
	null       kind = "null"
	boolean    kind = "boolean"
	integer    kind = "int"
	long       kind = "long"
	float      kind = "float"
	double     kind = "double"
	bytesKind  kind = "bytes"
	text       kind = "string"
	record     kind = "record"
	enum       kind = "enum"
	fixed      kind = "fixed"
	array      kind = "array"
	mapKind    kind = "map"
	union      kind = "union"
	unresolved kind = "unresolved"
)

var primitives = map[kind]catalog.Kind{
	null: catalog.KindNull, boolean: catalog.KindBoolean, integer: catalog.KindInteger, long: catalog.KindInteger,
	float: catalog.KindNumber, double: catalog.KindNumber, bytesKind: catalog.KindBytes, text: catalog.KindString,
}

// primitiveTypes and primitiveDisplays hold each primitive once, for the many fields that only name one.
var primitiveTypes, primitiveDisplays = func() (map[kind]*avroType, map[*avroType]*catalog.Type) {
	types, displays := map[kind]*avroType{}, map[*avroType]*catalog.Type{}
	for k := range primitives {
		types[k] = &avroType{kind: k}
		displays[types[k]] = &catalog.Type{}
		displayPrimitive(displays[types[k]], k)
	}
	return types, displays
}()

func (k kind) primitive() bool {
	_, is := primitives[k]
	return is
}

func (k kind) named() bool { return k == record || k == enum || k == fixed }

// avroType is a type with its names resolved. A named type is shared by its
// uses, and may contain itself.
type avroType struct {
	kind kind
	// name is the full name of a named type, or the text that leads nowhere.
	name string
	doc  string
	// source is the object that defines the type. It is nil for a bare name.
	source  *document.Node
	logical logicalType
	fields  []field
	symbols []string
	// index gives the position of each field or symbol by its name.
	index    map[string]int
	elem     *avroType
	branches []*avroType
	size     int
}

type field struct {
	name   string
	doc    string
	typ    *avroType
	source *document.Node
	// contract is the field's x-contract, after following a reference.
	contract *document.Node
}

func (f *field) defaultValue() *document.Node { return f.source.Get("default") }

// branchName returns the name by which a union knows a branch.
func (t *avroType) branchName() string {
	if t.name != "" {
		return t.name
	}
	return string(t.kind)
}

// String names the type in a message.
func (t *avroType) String() string {
	switch {
	case t.kind == union:
		names := make([]string, len(t.branches))
		for i, branch := range t.branches {
			names[i] = branch.String()
		}
		return strings.Join(names, " or ")
	case t.kind.named():
		return string(t.kind) + " " + shortName(t.name)
	}
	return t.branchName()
}

func (t *avroType) nullable() bool {
	for _, branch := range t.branches {
		if branch.kind == null {
			return true
		}
	}
	return t.kind == null
}
