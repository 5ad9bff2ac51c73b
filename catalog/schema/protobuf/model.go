package protobuf

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"eventbook/catalog"
)

// source is one parsed .proto. It knows nothing of other files, so that all
// schemas that import it can share it.
type source struct {
	// path is "" for a file that is built in.
	path    string
	text    string
	pkg     string
	imports []importStatement
	// messages are those at the top level, in order.
	messages []*definition
	// definitions holds every message and enum by its full name.
	definitions map[string]*definition
	findings    catalog.Findings
	// broken reports a syntax error, after which anything may be missing.
	broken bool
	// deprecated reports that the file has that option.
	deprecated bool
	// calls are the requests and responses of its gRPC services, as they are written.
	calls Calls
}

// importStatement is an import statement.
type importStatement struct {
	path   string
	public bool
	at     catalog.Position
}

// definition is a message or an enum.
type definition struct {
	source   *source
	fullName string
	comment  string
	at       catalog.Position
	options  options
	// markedRoot reports a @RootNode comment.
	markedRoot bool

	// nested are the messages that are declared within it, in order.
	nested []*definition
	fields []*field
	// byName holds the fields by both of their spellings in JSON.
	byName     map[string]*field
	byNumber   map[int32]*field
	mapEntry   bool
	extensible bool
	oneofRules []oneofRule

	isEnum bool
	values []enumValue
	// numbers holds an enum's values by name, and names its first name for each number.
	numbers map[string]int32
	names   map[int32]string
	// closed is set for an enum that refuses numbers that it does not list.
	closed bool

	reserved      []numberRange
	reservedNames []string
}

// numberRange includes both of its ends. Pins hold it as fmt prints it, so it must get no String method.
type numberRange struct{ first, last int32 }

type enumValue struct {
	name       string
	number     int32
	comment    string
	deprecated bool
}

type field struct {
	name, jsonName string
	// renamed reports that jsonName is not the one that follows from name.
	renamed bool
	number  int32
	// kind is MessageKind for every named type but a group: only linking tells an enum apart.
	kind protoreflect.Kind
	// typeName is a message's or an enum's name, as it is written.
	typeName string
	repeated bool
	// required is the label that parsers enforce, unlike rules.required.
	required bool
	// explicit reports the label optional, or what an edition has in its place.
	explicit bool
	oneof    string
	// remarks say what its declaration tells a reader, beyond its comment and its options.
	remarks []catalog.Annotation
	comment string
	at      catalog.Position
	options options
	// rules are what the field table shows and pins hold. The validator goes by
	// checks, which the options ask for, and annotations, which the comment does.
	rules               *rules
	checks, annotations *fieldChecks
	annotatedRequired   bool
}

func (d *definition) name() string { return simpleName(d.fullName) }

func (d *definition) reserves(number int32) bool {
	return slices.ContainsFunc(d.reserved, func(r numberRange) bool { return r.first <= number && number <= r.last })
}

// field returns a field by the name that the .proto gives it, or nil.
func (d *definition) field(name string) *field {
	if f := d.byName[name]; f != nil && f.name == name {
		return f
	}
	return nil
}

func simpleName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func parentScope(name string) string { return name[:max(0, strings.LastIndexByte(name, '.'))] }

func (d *definition) isNested() bool { return parentScope(d.fullName) != d.source.pkg }

func (d *definition) nameInPackage() string { return strings.TrimPrefix(d.fullName, d.source.pkg+".") }

func (d *definition) isWellKnown() bool { return strings.HasPrefix(d.fullName, wellKnownPackage) }
