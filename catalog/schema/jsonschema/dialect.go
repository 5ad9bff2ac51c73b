// Package jsonschema reads, validates, bundles and compares JSON Schemas, from
// draft 4 to 2020-12 and in the dialects of AsyncAPI and OpenAPI.
//
// Reading follows every reference and builds the display types. All else is
// done on demand, from a rewriting of the schema into one draft and one file.
package jsonschema

import (
	"strings"

	"eventbook/catalog/document"
)

// Dialect is a variety of JSON Schema.
type Dialect uint8

// The dialects. The drafts are in order of age.
const (
	// AsyncAPI is a superset of draft 7, and suits a schema that names no
	// draft: it also knows nullable and the keywords of later drafts.
	AsyncAPI Dialect = iota
	// OpenAPI is that of OpenAPI 3.0.
	OpenAPI
	Draft4
	Draft6
	Draft7
	Draft2019
	Draft2020
)

// String returns the dialect as a finding names it.
func (d Dialect) String() string {
	return [...]string{"AsyncAPI", "OpenAPI 3.0", "draft-04", "draft-06", "draft-07", "2019-09", "2020-12"}[d]
}

// declaredBy returns the draft that a schema's $schema names, or else d.
func (d Dialect) declaredBy(n *document.Node) Dialect {
	address := n.Get("$schema").Str()
	for draft := Draft4; draft <= Draft2020 && address != ""; draft++ {
		if strings.Contains(address, "json-schema.org/") && strings.Contains(address, draft.String()) {
			return draft
		}
	}
	return d
}

// knows reports whether a keyword has an effect in the dialect.
func (d Dialect) knows(key string) bool {
	return d < Draft4 || key != "nullable" && d >= introducedIn(key)
}

// appliesRefSiblings reports whether constraints beside a $ref count.
func (d Dialect) appliesRefSiblings() bool { return d >= Draft2019 }

func introducedIn(key string) Dialect {
	switch key {
	case "const", "contains", "propertyNames":
		return Draft6
	case "if", "then", "else":
		return Draft7
	case "unevaluatedProperties", "unevaluatedItems", "dependentRequired", "dependentSchemas", "minContains", "maxContains":
		return Draft2019
	case "prefixItems":
		return Draft2020
	}
	return Draft4
}
