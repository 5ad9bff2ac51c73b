package protobuf

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bufbuild/protocompile"
	"github.com/bufbuild/protocompile/parser"
	"github.com/bufbuild/protocompile/reporter"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"

	"eventbook/catalog/internal/jsonvalue"
)

// Descriptor compiles the message. It leaves out what a repository often lacks the
// files for, and a payload never needs: custom options, extensions and services. In
// other messages, a field whose type is missing becomes bytes.
func (s *Schema) Descriptor() (protoreflect.MessageDescriptor, error) {
	if s.broken {
		return nil, errors.New("the schema has types that cannot be read")
	}
	b := descriptorBuilder{linker: linker{graph: s.graph, visible: map[*source][]*source{}}, names: map[*source]string{}, byName: map[string]*source{}}
	b.name(s.sources[0], s.importPath())
	for _, importer := range s.sources {
		for i, imported := range s.imports[importer] {
			b.name(imported, importer.imports[i].path)
		}
	}
	compiler := protocompile.Compiler{Resolver: protocompile.ResolverFunc(b.resolve), MaxParallelism: 1}
	files, err := compiler.Compile(context.Background(), b.names[s.root.source])
	if err != nil {
		return nil, fmt.Errorf("the Protobuf compiler refuses the schema: %w", err)
	}
	message, ok := files[0].FindDescriptorByName(protoreflect.FullName(s.root.fullName)).(protoreflect.MessageDescriptor)
	if !ok {
		return nil, fmt.Errorf("%s is not a message", s.root.fullName)
	}
	return message, nil
}

// DescriptorSet returns a message's file and all that it imports, each after its
// imports. Every compiler takes this in place of sources.
func DescriptorSet(message protoreflect.MessageDescriptor) *descriptorpb.FileDescriptorSet {
	set, seen := &descriptorpb.FileDescriptorSet{}, map[string]bool{}
	var add func(protoreflect.FileDescriptor)
	add = func(file protoreflect.FileDescriptor) {
		if seen[file.Path()] {
			return
		}
		seen[file.Path()] = true
		for i := range file.Imports().Len() {
			add(file.Imports().Get(i).FileDescriptor)
		}
		set.File = append(set.File, protodesc.ToFileDescriptorProto(file))
	}
	add(message.ParentFile())
	return set
}

// descriptorBuilder gives the compiler the sources that the schema's own linker has found.
type descriptorBuilder struct {
	linker
	names  map[*source]string
	byName map[string]*source
}

var (
	// unsafeInPath matches what would not survive as a generator's argument, or as the name of a module.
	unsafeInPath = regexp.MustCompile(`[^A-Za-z0-9_/]`)
	// badStart matches where a name starts with a digit, which Python cannot import, or with an underscore, which Go passes over.
	badStart = regexp.MustCompile(`(^|/)([0-9_])`)
)

// name gives a source a path of its own, unless it has one.
func (b *descriptorBuilder) name(s *source, imported string) {
	if s == nil || b.names[s] != "" {
		return
	}
	name := path.Clean("/" + strings.ReplaceAll(imported, `\`, "/"))[1:]
	if s.path != "" {
		stem := unsafeInPath.ReplaceAllString(strings.TrimSuffix(name, ".proto"), "_")
		stem = badStart.ReplaceAllString(stem, "${1}p$2")
		for name = stem + ".proto"; b.byName[name] != nil; name = stem + ".proto" {
			stem += "_"
		}
	}
	b.names[s], b.byName[name] = name, s
}

func (b *descriptorBuilder) resolve(name string) (protocompile.SearchResult, error) {
	s := b.byName[name]
	if s == nil || s.path == "" {
		file, err := protoregistry.GlobalFiles.FindFileByPath(name)
		if err != nil {
			return protocompile.SearchResult{}, fs.ErrNotExist
		}
		return protocompile.SearchResult{Desc: file}, nil
	}
	lenient := reporter.NewHandler(reporter.NewReporter(func(reporter.ErrorWithPos) error { return nil }, nil))
	tree, err := parser.Parse(name, strings.NewReader(asEdition2023(s.text)), lenient)
	if err != nil {
		return protocompile.SearchResult{}, fmt.Errorf("%s cannot be parsed", name)
	}
	// The schema's reader has reported what is wrong with the file.
	parsed, _ := parser.ResultFromAST(tree, false, lenient)
	file := parsed.FileDescriptorProto()
	b.trimFile(s, file)
	return protocompile.SearchResult{Proto: file}, nil
}

// trimFile keeps only the types of a file, and the imports that they need.
func (b *descriptorBuilder) trimFile(s *source, file *descriptorpb.FileDescriptorProto) {
	file.Service, file.Extension = nil, nil
	file.Dependency, file.PublicDependency, file.WeakDependency = nil, nil, nil
	dropCustomOptions(file.Options)
	trimEnums(file.EnumType)
	for _, message := range file.MessageType {
		b.trimMessage(s, file, file.GetPackage(), message)
	}
}

func (b *descriptorBuilder) trimMessage(s *source, file *descriptorpb.FileDescriptorProto, scope string, message *descriptorpb.DescriptorProto) {
	fullName := jsonvalue.JoinPath(scope, message.GetName())
	message.Extension = nil
	dropCustomOptions(message.Options)
	trimEnums(message.EnumType)
	for _, oneof := range message.OneofDecl {
		dropCustomOptions(oneof.Options)
	}
	for _, extensions := range message.ExtensionRange {
		extensions.Options = nil
	}
	for _, f := range message.Field {
		dropCustomOptions(f.Options)
		if f.GetTypeName() == "" {
			continue
		}
		target := b.lookUp(&definition{source: s, fullName: fullName}, f.GetTypeName())
		if target == nil {
			// On the wire a message is bytes, so the field keeps its place in a map or a oneof.
			f.Type, f.TypeName, f.Options = descriptorpb.FieldDescriptorProto_TYPE_BYTES.Enum(), nil, nil
			continue
		}
		f.TypeName = new("." + target.fullName)
		if imported := b.names[target.source]; target.source != s && !slices.Contains(file.Dependency, imported) {
			file.Dependency = append(file.Dependency, imported)
		}
	}
	for _, nested := range message.NestedType {
		b.trimMessage(s, file, fullName, nested)
	}
}

func trimEnums(enums []*descriptorpb.EnumDescriptorProto) {
	for _, enum := range enums {
		dropCustomOptions(enum.Options)
		for _, value := range enum.Value {
			dropCustomOptions(value.Options)
		}
	}
}

// dropCustomOptions takes any of the messages of options, which may be nil.
func dropCustomOptions(options protoreflect.ProtoMessage) {
	message := options.ProtoReflect()
	if !message.IsValid() {
		return
	}
	list := message.Mutable(message.Descriptor().Fields().ByName("uninterpreted_option")).List()
	kept := 0
	for i := range list.Len() {
		option := list.Get(i).Message().Interface().(*descriptorpb.UninterpretedOption)
		if !slices.ContainsFunc(option.Name, (*descriptorpb.UninterpretedOption_NamePart).GetIsExtension) {
			list.Set(kept, list.Get(i))
			kept++
		}
	}
	list.Truncate(kept)
}
