package bare

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// exportedFormat returns the format of the schema that a registry's answer or
// request holds as text, or "" for any other file.
func exportedFormat(root *document.Node) catalog.Format {
	text := strings.TrimSpace(root.Get("schema").Str())
	switch kind := root.Get("schemaType").Str(); {
	case text == "" && strings.Contains(root.Get("Content").Str(), detailTypeKey), kind == "JSON" && strings.HasPrefix(text, "{"):
		return catalog.JSONSchema
	case kind == "PROTOBUF" && strings.Contains(text, "message"):
		return catalog.Protobuf
	case strings.HasPrefix(text, "{") && strings.Contains(text, `"record"`):
		return catalog.Avro
	}
	return ""
}

// exportedSchemaText returns the text of that schema, or nil.
func exportedSchemaText(root *document.Node) *document.Node {
	switch {
	case exportedFormat(root) == "":
		return nil
	case root.Get("schema").Str() == "":
		return root.Get("Content")
	}
	return root.Get("schema")
}

// unwrapExport returns an exported JSON Schema as a file of its own, from whose
// root its references start. It returns any other file as it is.
func unwrapExport(file *document.File) *document.File {
	if exportedFormat(file.Root) != catalog.JSONSchema {
		return file
	}
	return exportedSchemaText(file.Root).Unquoted()
}
