package protobuf

import (
	"google.golang.org/protobuf/types/descriptorpb"

	"eventbook/catalog/document"
)

// CallTypes returns the full names of the messages that a file's gRPC services
// take as a request or give as a response, and of the values of the options that it
// defines. Streamed messages are left out, since
// a stream is one way to deliver events.
func CallTypes(files document.Files, file *document.File) (names []string) {
	if file.Root.Kind() != document.String {
		return nil
	}
	s := sourceOf(file.Root)
	if len(s.callTypes) == 0 {
		return nil
	}
	l := newLinker(files, s)
	for _, name := range s.callTypes {
		if d := l.lookUp(&definition{source: s, fullName: s.pkg}, name); d != nil {
			names = append(names, d.fullName)
		}
	}
	return names
}

// callTypesOf returns those names as they are written.
func callTypesOf(file *descriptorpb.FileDescriptorProto) (names []string) {
	for _, option := range file.GetExtension() {
		names = append(names, option.GetTypeName())
	}
	for _, service := range file.GetService() {
		for _, method := range service.GetMethod() {
			if !method.GetClientStreaming() {
				names = append(names, method.GetInputType())
			}
			if !method.GetServerStreaming() {
				names = append(names, method.GetOutputType())
			}
		}
	}
	return names
}
