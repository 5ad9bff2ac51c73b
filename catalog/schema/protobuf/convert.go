package protobuf

import (
	"cmp"
	"slices"

	"github.com/bufbuild/protocompile/ast"
	"github.com/bufbuild/protocompile/parser"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
)

// converter fills a source from a descriptor, after which the far larger
// syntax tree can be dropped.
type converter struct {
	*source
	// parsed and node are nil for a file that is built in.
	parsed           parser.Result
	node             *document.Node
	firstLine        int
	multiline        bool
	reportedBadLabel bool
	editions         bool
	proto2           bool
	fileOptions      options
}

func (c *converter) file(file *descriptorpb.FileDescriptorProto) {
	c.pkg, c.calls = file.GetPackage(), callsOf(file)
	c.proto2 = cmp.Or(file.GetSyntax(), "proto2") == "proto2"
	c.editions = file.GetSyntax() == "editions"
	c.fileOptions = c.options(file.GetOptions().GetUninterpretedOption())
	c.deprecated = c.fileOptions.get("deprecated") == "true"
	c.imports = c.dependencies()
	for _, message := range file.GetMessageType() {
		c.messages = append(c.messages, c.message(c.pkg, message))
	}
	for _, enum := range file.GetEnumType() {
		c.enum(c.pkg, enum)
	}
}

func (c *converter) declare(d *definition) {
	if first := c.definitions[d.fullName]; first != nil {
		c.invalid(d.at, "The type %s is defined a second time; the first is on line %d.", d.fullName, first.at.Line)
		return
	}
	c.definitions[d.fullName] = d
}

// feature returns a setting of an edition, which the file may make for all.
func (c *converter) feature(own options, name string) string {
	return cmp.Or(own.get("features."+name), c.fileOptions.get("features."+name))
}

func (c *converter) message(scope string, message *descriptorpb.DescriptorProto) *definition {
	d := &definition{
		source: c.source, fullName: jsonvalue.JoinPath(scope, message.GetName()),
		options: c.options(message.GetOptions().GetUninterpretedOption()),
		byName:  map[string]*field{}, byNumber: map[int32]*field{},
		mapEntry: message.GetOptions().GetMapEntry(), extensible: len(message.GetExtensionRange()) > 0,
	}
	var notes options
	d.at, d.comment = c.describe(message)
	d.comment, notes = annotations(d.comment)
	d.markedRoot = notes.has("rootnode")
	c.declare(d)
	for _, declared := range message.GetField() {
		f := c.field(declared)
		if declared.OneofIndex != nil && !declared.GetProto3Optional() {
			oneof := message.GetOneofDecl()[declared.GetOneofIndex()]
			if f.oneof = oneof.GetName(); len(d.fields) == 0 || d.fields[len(d.fields)-1].oneof != f.oneof {
				_, comment := c.describe(oneof)
				f.remark("oneof "+f.oneof, comment)
			}
		}
		if declared.GetProto3Optional() {
			f.remark("optional", "Not being set differs from holding the zero value.")
		}
		c.addField(d, f)
	}
	c.messageRules(d, message)
	d.reservedNames = message.GetReservedName()
	for _, reserved := range message.GetReservedRange() {
		d.reserved = append(d.reserved, numberRange{reserved.GetStart(), reserved.GetEnd() - 1})
	}
	for _, nested := range message.GetNestedType() {
		d.nested = append(d.nested, c.message(d.fullName, nested))
	}
	for _, enum := range message.GetEnumType() {
		c.enum(d.fullName, enum)
	}
	return d
}

// messageRules reads what protovalidate's options say of a message's fields together.
func (c *converter) messageRules(d *definition, message *descriptorpb.DescriptorProto) {
	if d.options.get("buf.validate.message.disabled") == "true" || d.options.get("validate.disabled") == "true" || d.options.get("validate.ignored") == "true" {
		for _, f := range d.fields {
			f.checks = noChecks
		}
		return
	}
	var statements []options
	written := message.GetOptions().GetUninterpretedOption()
	for i := range written {
		statements = append(statements, c.options(written[i:i+1]))
	}
	d.oneofRules = readMessageOneofs(statements)
	for _, rule := range d.oneofRules {
		for _, name := range rule.fields {
			// A member that is not the one set would otherwise break its own rules.
			if f := d.field(name); f != nil && f.checks != noChecks && !f.options.has("buf.validate.field.ignore") {
				f.checks.skipZero = true
			}
		}
	}
	for _, oneof := range message.GetOneofDecl() {
		own := c.options(oneof.GetOptions().GetUninterpretedOption())
		if own.get("buf.validate.oneof.required") != "true" && own.get("validate.required") != "true" {
			continue
		}
		rule := oneofRule{required: true}
		for _, f := range d.fields {
			if f.oneof == oneof.GetName() {
				rule.fields = append(rule.fields, f.name)
			}
		}
		d.oneofRules = append(d.oneofRules, rule)
	}
}

func (c *converter) addField(d *definition, f *field) {
	if d.field(f.name) != nil {
		c.invalid(f.at, "The message %s has the field %q twice.", d.name(), f.name)
		return
	}
	if other := d.byName[f.jsonName]; other == nil {
		d.byName[f.jsonName] = f
	} else if other.jsonName == f.jsonName && !c.proto2 {
		c.invalid(f.at, "The fields %s and %s are both called %q in JSON.", other.name, f.name, f.jsonName)
	}
	d.fields, d.byName[f.name], d.byNumber[f.number] = append(d.fields, f), f, f
}

func (c *converter) field(declared *descriptorpb.FieldDescriptorProto) *field {
	f := &field{
		name: declared.GetName(), number: declared.GetNumber(), typeName: declared.GetTypeName(),
		kind: protoreflect.Kind(declared.GetType()), options: c.options(declared.GetOptions().GetUninterpretedOption()),
		repeated: declared.GetLabel() == descriptorpb.FieldDescriptorProto_LABEL_REPEATED,
	}
	f.jsonName = cmp.Or(f.options.get("json_name"), declared.GetJsonName())
	f.renamed = f.jsonName != declared.GetJsonName()
	f.required = declared.GetLabel() == descriptorpb.FieldDescriptorProto_LABEL_REQUIRED ||
		f.options.get("features.field_presence") == "LEGACY_REQUIRED"
	f.explicit = c.proto2 || declared.GetProto3Optional() || c.editions && c.feature(f.options, "field_presence") != "IMPLICIT"
	if f.typeName != "" && f.kind != protoreflect.GroupKind {
		f.kind = protoreflect.MessageKind
		if c.feature(f.options, "message_encoding") == "DELIMITED" {
			f.kind = protoreflect.GroupKind
		}
	}
	var notes options
	f.at, f.comment = c.describe(declared)
	f.comment, notes = annotations(f.comment)
	f.rules = readRules(f.options, notes)
	f.checks, f.annotations, f.annotatedRequired = readFieldChecks(f.options), readAnnotations(notes, f.repeated), notes.has("required")
	return f
}

func (c *converter) enum(scope string, enum *descriptorpb.EnumDescriptorProto) {
	d := &definition{
		source: c.source, fullName: jsonvalue.JoinPath(scope, enum.GetName()), isEnum: true,
		options: c.options(enum.GetOptions().GetUninterpretedOption()),
		numbers: map[string]int32{}, names: map[int32]string{},
	}
	d.closed = c.proto2 || c.feature(d.options, "enum_type") == "CLOSED"
	d.at, d.comment = c.describe(enum)
	c.declare(d)
	for _, declared := range enum.GetValue() {
		at, comment := c.describe(declared)
		value := enumValue{name: declared.GetName(), number: declared.GetNumber(), comment: comment}
		value.deprecated = c.options(declared.GetOptions().GetUninterpretedOption()).get("deprecated") == "true"
		if _, twice := d.numbers[value.name]; twice {
			c.invalid(at, "The enum %s has the value %s twice.", d.name(), value.name)
			continue
		}
		d.values, d.numbers[value.name] = append(d.values, value), value.number
	}
	for _, value := range slices.Backward(d.values) {
		d.names[value.number] = value.name
	}
	d.reservedNames = enum.GetReservedName()
	for _, reserved := range enum.GetReservedRange() {
		d.reserved = append(d.reserved, numberRange{reserved.GetStart(), reserved.GetEnd()})
	}
}

func (c *converter) dependencies() (imports []importStatement) {
	if c.parsed == nil {
		return nil
	}
	tree := c.parsed.AST()
	for _, element := range tree.Decls {
		if statement, ok := element.(*ast.ImportNode); ok {
			imports = append(imports, importStatement{
				path: statement.Name.AsString(), public: statement.Public != nil, at: c.position(tree.NodeInfo(statement).Start()),
			})
		}
	}
	return imports
}
