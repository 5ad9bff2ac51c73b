package bare

import (
	"regexp"

	"eventbook/catalog"
	"eventbook/catalog/format/driver"
)

// Format recognises JSON Schema, Avro and Protobuf files.
var Format = driver.Format{
	FileFormat: catalog.FileFormat{ID: "schema", Noun: "schema file", Kind: catalog.BareDefinition},
	Path:       matchPath,
	Keywords: []string{
		"properties", "$schema", "record", "$defs", "definitions", "$id", "allOf", "oneOf", "anyOf", "PROTOBUF", "openapi", "swagger", `"struct"`,
		schemaResource,
	},
	Header: regexp.MustCompile(`(?im)^\s*\{?\s*["']?\$schema["']?\s*:\s*["']?https?://json-schema\.org`),
	WhyNot: whyNot,
	Is:     Is,
}

func matchPath(name string) driver.PathMatch {
	switch {
	case driver.HasExtension(name, ".avsc", ".avpr", ".avdl", ".proto", ".jsonschema") || HasSchemaName(name):
		return driver.Named
	case driver.HasExtension(name, ".avro", ".schema"):
		// Files of Avro data, and the schemas of databases, have these extensions too.
		return driver.Possible
	}
	return driver.AnyData(name)
}
