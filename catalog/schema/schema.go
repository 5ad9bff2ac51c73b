// Package schema chooses between the readers of JSON Schema, Avro and Protobuf.
package schema

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/schema/jsonschema"
	"eventbook/catalog/schema/protobuf"
)

// Reader reads the schemas of one document, which share their types.
type Reader struct {
	files document.Files
	// tracked is what the readers of the formats see of files.
	tracked *trackedFiles
	json    *jsonschema.Reader
	known   map[schemaKey]catalog.Schema
}

// NewReader returns a reader for one document. It is not safe for concurrent use.
func NewReader(files document.Files) *Reader {
	tracked := &trackedFiles{Files: files}
	return &Reader{files: files, tracked: tracked, json: jsonschema.NewReader(tracked), known: map[schemaKey]catalog.Schema{}}
}

// Read reads the schema that a node holds or refers to. An empty schemaFormat
// is told from the schema itself. The result is nil for a format that Eventbook
// does not read.
func (r *Reader) Read(n *document.Node, schemaFormat string) catalog.Schema {
	if schemaFormat == "" {
		schemaFormat = Detect(r.files, n)
	}
	schemaFormat = strings.ToLower(schemaFormat)
	switch FormatOf(schemaFormat) {
	case catalog.Avro:
		return shared(r, n, schemaFormat, func() *avro.Schema { return avro.Read(r.tracked, n) })
	case catalog.Protobuf:
		return shared(r, n, schemaFormat, func() *protobuf.Schema { return protobuf.Read(r.tracked, n) })
	case catalog.JSONSchema:
		return shared(r, n, schemaFormat, func() *jsonschema.Schema { return r.json.Read(n, dialectOf(schemaFormat)) })
	}
	return nil
}

// Declared returns the top-level types of a schema file: the one that a JSON
// Schema is, or each that an Avro or a Protobuf file declares.
func Declared(files document.Files, file *document.File) []catalog.Schema {
	if file.Root == nil {
		return nil
	}
	switch FormatOf(Detect(files, file.Root)) {
	case catalog.Avro:
		return schemas(avro.Declared(files, file))
	case catalog.Protobuf:
		return schemas(protobuf.Declared(files, file))
	case catalog.JSONSchema:
		return []catalog.Schema{jsonschema.NewReader(files).Read(file.Root, jsonschema.AsyncAPI)}
	}
	return nil
}

func schemas[S catalog.Schema](declared []S) []catalog.Schema {
	all := make([]catalog.Schema, len(declared))
	for i, schema := range declared {
		all[i] = schema
	}
	return all
}

// dialectOf returns the dialect that holds unless the schema has a $schema.
func dialectOf(schemaFormat string) jsonschema.Dialect {
	has := func(text string) bool { return strings.Contains(schemaFormat, text) }
	switch {
	case has("2020-12"), has("openapi") && has("3.") && !has("3.0"):
		// OpenAPI took up JSON Schema 2020-12 in its version 3.1.
		return jsonschema.Draft2020
	case has("openapi"):
		return jsonschema.OpenAPI
	case has("2019-09"):
		return jsonschema.Draft2019
	case has("draft-04"):
		return jsonschema.Draft4
	case has("draft-06"):
		return jsonschema.Draft6
	case has("draft-07"):
		return jsonschema.Draft7
	}
	return jsonschema.AsyncAPI
}
