package schema

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema/jsonschema"
)

// Default is the schemaFormat of a schema that states none and looks like no other.
const Default = "application/vnd.aai.asyncapi"

const (
	avroMediaType     = "application/vnd.apache.avro"
	protobufMediaType = "application/vnd.google.protobuf"
)

var formatsByExtension = map[string]string{
	".avsc":   avroMediaType,
	".avpr":   avroMediaType,
	".avro":   avroMediaType,
	".proto":  protobufMediaType,
	".avdl":   avroMediaType,
	".raml":   "RAML",
	".xsd":    "XML Schema",
	".thrift": "Thrift",
	".fbs":    "FlatBuffers",
	".capnp":  "Cap'n Proto",
	".xml":    "XML",
}

var protobufSource = regexp.MustCompile(`\bmessage\s+\w+\s*\{`)

// FormatOf returns the format that a media type or a Format's own name stands
// for, or "" for one that Eventbook does not read.
func FormatOf(schemaFormat string) catalog.Format {
	name, _, _ := strings.Cut(strings.ToLower(schemaFormat), ";")
	name = strings.TrimSpace(name)
	has := func(text string) bool { return strings.Contains(name, text) }
	switch {
	case has("avro"):
		return catalog.Avro
	case has("protobuf"):
		return catalog.Protobuf
	case jsonschema.IsFormat(name):
		return catalog.JSONSchema
	}
	return ""
}

// Detect returns the schemaFormat of a schema that states none, from the name
// of the file that holds it or else from its shape.
func Detect(files document.Files, n *document.Node) string {
	var ignored catalog.Findings
	for hops := 0; n.Ref() != nil && hops < document.MaxRefChain; hops++ {
		address, _, _ := strings.Cut(strings.TrimSpace(n.Ref().Text), "#")
		if format := mediaTypeOfFile(address); format != "" {
			return format
		}
		n = document.Resolve(files, n.Ref(), &ignored)
	}
	switch {
	case n == nil:
		return Default
	case mediaTypeOfFile(n.File.Path) != "":
		return mediaTypeOfFile(n.File.Path)
	case LooksLikeAvro(n):
		return avroMediaType
	case protobufSource.MatchString(n.Str()):
		return protobufMediaType
	}
	return Default
}

// FormatOfFile returns the format that a file's extension stands for. It is ""
// for JSON and YAML, which may hold anything.
func FormatOfFile(name string) catalog.Format { return FormatOf(mediaTypeOfFile(name)) }

// UnreadFormatOfFile returns the name of the format that a file's extension
// stands for, if that is one which Eventbook does not read.
func UnreadFormatOfFile(name string) string {
	if format := mediaTypeOfFile(name); format != "" && FormatOf(format) == "" {
		return format
	}
	return ""
}

func mediaTypeOfFile(name string) string { return formatsByExtension[strings.ToLower(path.Ext(name))] }

// LooksLikeAvro reports whether a value can only be an Avro schema: a named type,
// or a list that holds one.
func LooksLikeAvro(n *document.Node) bool {
	if n.Kind() == document.Array {
		return slices.ContainsFunc(n.Items, func(item document.Node) bool { return isAvroNamedType(&item) })
	}
	return isAvroNamedType(n)
}

func isAvroNamedType(n *document.Node) bool {
	switch n.Get("type").Str() {
	case "record":
		return n.Get("fields").Kind() == document.Array
	case "enum":
		return n.Get("symbols").Kind() == document.Array
	case "fixed":
		return n.Get("size").Kind() == document.Number
	}
	return false
}
