package protobuf

import (
	"google.golang.org/protobuf/types/descriptorpb"

	"eventbook/catalog/document"
)

// Calls names the messages that a file's gRPC services take and return.
type Calls struct {
	// HasService reports that the file declares a service.
	HasService bool
	// Unary are sent once in a call. The values of the options that the file defines are among them.
	Unary []string
	// Streamed are sent in a stream, which is one way to deliver events.
	Streamed []string
}

// CallsIn returns a file's calls, with the full name of each message.
func CallsIn(files document.Files, file *document.File) Calls {
	if file.Root.Kind() != document.String {
		return Calls{}
	}
	s := sourceOf(file.Root)
	if len(s.calls.Unary)+len(s.calls.Streamed) == 0 {
		return s.calls
	}
	l := newLinker(files, s)
	resolve := func(written []string) (names []string) {
		for _, name := range written {
			if d := l.lookUp(&definition{source: s, fullName: s.pkg}, name); d != nil {
				names = append(names, d.fullName)
			}
		}
		return names
	}
	return Calls{HasService: s.calls.HasService, Unary: resolve(s.calls.Unary), Streamed: resolve(s.calls.Streamed)}
}

// callsOf returns a file's calls, with the names as they are written.
func callsOf(file *descriptorpb.FileDescriptorProto) Calls {
	calls := Calls{HasService: len(file.GetService()) > 0}
	for _, option := range file.GetExtension() {
		calls.add(option.GetTypeName(), false)
	}
	for _, service := range file.GetService() {
		for _, method := range service.GetMethod() {
			calls.add(method.GetInputType(), method.GetClientStreaming())
			calls.add(method.GetOutputType(), method.GetServerStreaming())
		}
	}
	return calls
}

func (c *Calls) add(name string, streamed bool) {
	if streamed {
		c.Streamed = append(c.Streamed, name)
	} else {
		c.Unary = append(c.Unary, name)
	}
}
