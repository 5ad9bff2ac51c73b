package protobuf

import (
	"strings"
	"sync"

	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"

	// These register the files that come with the compiler, and Google's common types.
	_ "github.com/bufbuild/protocompile"
	_ "google.golang.org/genproto/googleapis/rpc/code"
	_ "google.golang.org/genproto/googleapis/rpc/status"
	_ "google.golang.org/genproto/googleapis/type/calendarperiod"
	_ "google.golang.org/genproto/googleapis/type/color"
	_ "google.golang.org/genproto/googleapis/type/date"
	_ "google.golang.org/genproto/googleapis/type/datetime"
	_ "google.golang.org/genproto/googleapis/type/dayofweek"
	_ "google.golang.org/genproto/googleapis/type/decimal"
	_ "google.golang.org/genproto/googleapis/type/expr"
	_ "google.golang.org/genproto/googleapis/type/fraction"
	_ "google.golang.org/genproto/googleapis/type/interval"
	_ "google.golang.org/genproto/googleapis/type/latlng"
	_ "google.golang.org/genproto/googleapis/type/localized_text"
	_ "google.golang.org/genproto/googleapis/type/money"
	_ "google.golang.org/genproto/googleapis/type/month"
	_ "google.golang.org/genproto/googleapis/type/phone_number"
	_ "google.golang.org/genproto/googleapis/type/postaladdress"
	_ "google.golang.org/genproto/googleapis/type/quaternion"
	_ "google.golang.org/genproto/googleapis/type/timeofday"
)

// wellKnownFolder holds the files that every compiler brings along.
const wellKnownFolder = "google/protobuf/"

// builtins holds the files that need no copy in the repository, by import path.
var builtins = sync.OnceValue(func() map[string]func() *source {
	found := map[string]func() *source{}
	found[confluentDecimal.Path()] = sync.OnceValue(func() *source { return fromDescriptor(confluentDecimal) })
	protoregistry.GlobalFiles.RangeFiles(func(file protoreflect.FileDescriptor) bool {
		if strings.HasPrefix(file.Path(), "google/") {
			found[file.Path()] = sync.OnceValue(func() *source { return fromDescriptor(file) })
		}
		return true
	})
	return found
})

func builtin(path string) *source {
	if load := builtins()[path]; load != nil {
		return load()
	}
	return nil
}

func fromDescriptor(file protoreflect.FileDescriptor) *source {
	c := converter{source: &source{definitions: map[string]*definition{}}}
	c.file(protodesc.ToFileDescriptorProto(file))
	for i := range file.Imports().Len() {
		c.imports = append(c.imports, importStatement{path: file.Imports().Get(i).Path()})
	}
	return c.source
}

// IsBuiltIn reports whether an import path is that of one of Google's files, whose generated code is published.
func IsBuiltIn(path string) bool { return builtins()[path] != nil && path != confluentDecimal.Path() }
