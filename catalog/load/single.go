package load

import (
	"fmt"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema"
	"eventbook/catalog/source/tree"
)

// Schema reads the root type of one schema file, whose references may reach all
// of a tree. In a .proto or an Avro protocol that is the first type. The error
// says why the file is no schema, or cannot be parsed.
func Schema(t tree.Tree, path string) (catalog.Schema, error) {
	files := newFileCache(t, nil)
	file := files.Open(path)
	if file == nil {
		return nil, fmt.Errorf("%s: the file cannot be read", path)
	}
	findings, root := file.Findings, rootOf(files, file)
	if root != nil {
		findings = append(root.Findings().Sorted(), findings...)
	}
	for _, finding := range findings {
		if finding.Severity == catalog.Error && (finding.Rule == catalog.RuleSyntax || finding.Rule == catalog.RuleLimit) {
			return nil, fmt.Errorf("%s: %s", finding.Position, finding.Message)
		}
	}
	if root == nil {
		return nil, fmt.Errorf("%s: the file holds no AsyncAPI document, JSON Schema, Avro schema or Protobuf message", path)
	}
	return root, nil
}

func rootOf(files document.Files, file *document.File) catalog.Schema {
	if file.Root == nil {
		return nil
	}
	switch format, kind := schema.FormatOf(schema.Detect(files, file.Root)), file.Root.Kind(); {
	case format == catalog.JSONSchema && kind != document.Object && kind != document.Bool:
		return nil
	case format == catalog.Avro && file.Root.Get("protocol") == nil:
		// A list is a union here, and not a library of types.
		return schema.NewReader(files).Read(file.Root, "")
	}
	return append(schema.Declared(files, file), nil)[0]
}
