package load

import (
	"fmt"

	"eventbook/catalog"
	"eventbook/catalog/schema"
	"eventbook/catalog/source/tree"
)

// Definitions reads all that one schema file defines. Its references may reach
// all of a tree. The error says why the file is no schema, or cannot be parsed.
func Definitions(t tree.Tree, path string) ([]schema.Definition, error) {
	files := newFileCache(t, nil)
	file := files.Open(path)
	if file == nil {
		return nil, fmt.Errorf("%s: the file cannot be read", path)
	}
	definitions := schema.Definitions(files, file)
	var findings catalog.Findings
	for _, definition := range definitions {
		findings.Add(definition.Findings()...)
	}
	for _, finding := range append(findings.Sorted(), file.Findings...) {
		if finding.HidesFile() {
			return nil, fmt.Errorf("%s: %s", finding.Position, finding.Message)
		}
	}
	if len(definitions) == 0 {
		return nil, fmt.Errorf("%s: the file holds no AsyncAPI document, JSON Schema, Avro schema or Protobuf message", path)
	}
	return definitions, nil
}
