package protobuf

import (
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
)

// confluentDecimal comes with Confluent's serializers and with its registry,
// so neither a repository nor a registered schema's references need have it.
var confluentDecimal = registerConfluentDecimal()

func registerConfluentDecimal() protoreflect.FileDescriptor {
	field := func(name string, number int32, kind descriptorpb.FieldDescriptorProto_Type) *descriptorpb.FieldDescriptorProto {
		return &descriptorpb.FieldDescriptorProto{Name: &name, JsonName: &name, Number: &number, Type: &kind, Label: descriptorpb.FieldDescriptorProto_LABEL_OPTIONAL.Enum()}
	}
	file, err := protodesc.NewFile(&descriptorpb.FileDescriptorProto{
		Name: new("confluent/type/decimal.proto"), Package: new("confluent.type"), Syntax: new("proto3"),
		MessageType: []*descriptorpb.DescriptorProto{{Name: new("Decimal"), Field: []*descriptorpb.FieldDescriptorProto{
			field("value", 1, descriptorpb.FieldDescriptorProto_TYPE_BYTES),
			field("precision", 2, descriptorpb.FieldDescriptorProto_TYPE_UINT32),
			field("scale", 3, descriptorpb.FieldDescriptorProto_TYPE_INT32),
		}}},
	}, nil)
	if err == nil {
		err = protoregistry.GlobalFiles.RegisterFile(file)
	}
	if err != nil {
		panic(err)
	}
	return file
}

// isBuiltInDecimal tells the built-in message from a repository's copy. Pins hold only
// the name by which a field refers to it, as they do for a type that is not found.
func isBuiltInDecimal(d *definition) bool { return d.source == builtin(confluentDecimal.Path()) }
