// Package format says which files may hold contracts. The packages below it read them.
package format

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/manual"
)

// Extension returns the extension of a file in lower case.
func Extension(name string) string { return strings.ToLower(path.Ext(name)) }

// IsData reports whether a file is named as YAML or JSON.
func IsData(name string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".json"}, Extension(name))
}

// IsSchemaFile reports whether a file is named as only a schema is.
func IsSchemaFile(name string) bool {
	return slices.Contains([]string{".avsc", ".avpr", ".proto", ".jsonschema"}, Extension(name)) || bare.HasSchemaName(name)
}

// Candidate reports whether a file's name allows it to be a part of a catalog by itself.
func Candidate(name string) bool {
	return IsData(name) || manual.IsMarkdown(name) || IsSchemaFile(name) || Extension(name) == ".avro"
}
