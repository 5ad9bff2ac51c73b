package subscriber

import (
	"errors"
	"path"
	"slices"
	"strings"
	"unicode"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"

	"eventbook/catalog"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/schema/jsonschema"
	"eventbook/catalog/schema/protobuf"
)

// SchemaSuffix follows an event's path in the URL of what GeneratorSchema returns.
const SchemaSuffix = "/generator-schema"

// GeneratorSchema returns a schema as one file that generators take. For Protobuf
// that is a descriptor set, which needs none of the imports that its sources do.
func GeneratorSchema(schema catalog.Schema) (catalog.Download, error) {
	switch schema := schema.(type) {
	case *jsonschema.Schema:
		return schema.BundleForGenerators("Payload")
	case *avro.Schema:
		return schema.BundleForGenerators()
	case *protobuf.Schema:
		message, err := schema.Descriptor()
		if err != nil {
			return catalog.Download{}, err
		}
		content, err := proto.MarshalOptions{Deterministic: true}.Marshal(descriptorSet(message))
		return catalog.Download{Extension: ".binpb", MediaType: "application/octet-stream", Content: content}, err
	}
	return schema.Bundle()
}

// descriptorSet makes names of the options that protoc copies into Java as they are.
func descriptorSet(message protoreflect.MessageDescriptor) *descriptorpb.FileDescriptorSet {
	set := protobuf.DescriptorSet(message)
	for _, file := range set.File {
		if name := file.GetOptions().GetJavaPackage(); name != "" {
			file.Options.JavaPackage = new(qualifiedName(name))
		}
		if name := file.GetOptions().GetJavaOuterClassname(); name != "" {
			file.Options.JavaOuterClassname = new(qualifiedName(name))
		}
	}
	return set
}

// typeNames say where generators put the root type of an Avro or a Protobuf schema.
// They are made of letters, digits, underscores, dots and slashes.
type typeNames struct {
	// JavaClass is the full name of the class.
	JavaClass string
	// NoJavaPackage reports that the class is in the unnamed package, which no other can refer to.
	NoJavaPackage bool
	// File is the root message's .proto, without its ending, and Nested leads to the message within it.
	File   string
	Nested []string
	// Files are the .proto files that no runtime brings along, and Own those of them that are not Google's.
	Files, Own []string
}

func typeNamesOf(schema catalog.Schema) (typeNames, error) {
	switch schema := schema.(type) {
	case *avro.Schema:
		if schema.Root().Kind != catalog.KindObject || schema.FullName() == "" {
			return typeNames{}, errors.New("the generators for Avro need a record with a name, which this schema is not")
		}
		return typeNames{JavaClass: qualifiedName(schema.FullName()), NoJavaPackage: !strings.Contains(schema.FullName(), ".")}, nil
	case *protobuf.Schema:
		message, err := schema.Descriptor()
		if err != nil {
			return typeNames{}, err
		}
		return protobufNames(message), nil
	}
	return typeNames{}, nil
}

func protobufNames(message protoreflect.MessageDescriptor) typeNames {
	file := message.ParentFile()
	names := typeNames{File: strings.TrimSuffix(file.Path(), ".proto")}
	names.Nested = strings.Split(strings.TrimPrefix(string(message.FullName()), string(file.Package())+"."), ".")
	set := descriptorSet(message)
	for _, each := range set.File {
		name := each.GetName()
		if !strings.HasPrefix(name, "google/protobuf/") {
			names.Files = append(names.Files, name)
		}
		if name == file.Path() || !protobuf.IsBuiltIn(name) {
			names.Own = append(names.Own, name)
		}
	}
	own := set.File[len(set.File)-1]
	names.JavaClass = strings.Join(append(javaScope(own), names.Nested...), ".")
	names.NoJavaPackage = own.GetPackage() == "" && own.GetOptions().GetJavaPackage() == ""
	return names
}

// javaScope returns the package and the outer class, as far as there are any, in which protoc puts a file's messages.
func javaScope(file *descriptorpb.FileDescriptorProto) (scope []string) {
	options := file.GetOptions()
	if name := options.GetJavaPackage(); name != "" {
		scope = append(scope, name)
	} else if file.GetPackage() != "" {
		scope = append(scope, file.GetPackage())
	}
	switch outer := javaCamelCase(strings.TrimSuffix(path.Base(file.GetName()), ".proto")); {
	case options.GetJavaMultipleFiles():
		return scope
	case options.GetJavaOuterClassname() != "":
		return append(scope, options.GetJavaOuterClassname())
	case declaresType(file.MessageType, file.EnumType, outer):
		return append(scope, outer+"OuterClass")
	default:
		return append(scope, outer)
	}
}

func declaresType(messages []*descriptorpb.DescriptorProto, enums []*descriptorpb.EnumDescriptorProto, name string) bool {
	return slices.ContainsFunc(enums, func(e *descriptorpb.EnumDescriptorProto) bool { return e.GetName() == name }) ||
		slices.ContainsFunc(messages, func(m *descriptorpb.DescriptorProto) bool {
			return m.GetName() == name || declaresType(m.NestedType, m.EnumType, name)
		})
}

// javaCamelCase drops underscores, and raises each letter that does not follow another.
func javaCamelCase(name string) string {
	var out strings.Builder
	afterLetter := false
	for _, r := range name {
		if !afterLetter {
			r = unicode.ToUpper(r)
		}
		if afterLetter = unicode.IsLetter(r); r != '_' {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// GoFolder returns where a file's types go. No folder is called internal, since the handler could not import that.
func (typeNames) GoFolder(file string) string {
	return path.Dir(strings.ReplaceAll("gen/"+file, "/internal/", "/internal_/"))
}

// GoName returns the name that protoc-gen-go gives the message.
func (n typeNames) GoName() string {
	name := strings.Join(n.Nested, ".")
	var out strings.Builder
	for i, r := range name {
		beforeLower := i+1 < len(name) && unicode.IsLower(rune(name[i+1]))
		switch {
		case r == '_' && (i == 0 || name[i-1] == '.'):
			out.WriteByte('X')
		case (r == '.' || r == '_') && beforeLower:
		case r == '.':
			out.WriteByte('_')
		case i == 0 || !unicode.IsLetter(rune(name[i-1])):
			out.WriteRune(unicode.ToUpper(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
