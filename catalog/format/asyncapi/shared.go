package asyncapi

import (
	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

// SharedObjects reads the objects that AsyncAPI and OpenAPI write alike, for package openapi.
type SharedObjects struct{ r *reader }

// NewSharedObjects returns a reader of one document's objects. It reports to a part's findings.
func NewSharedObjects(files document.Files, file *document.File, part *catalog.Part) SharedObjects {
	return SharedObjects{newReader(files, file, part)}
}

// Application reads info, with its contact and its x-contract.
func (s SharedObjects) Application() *catalog.Application { return s.r.info() }

// Describe gives a message the words, tags, links and contract of an operation.
func (s SharedObjects) Describe(m *catalog.Message, operation *document.Node) {
	layers := traitLayers{operation}
	m.Summary, m.Description = s.r.text(operation.Get("summary")), s.r.text(operation.Get("description"))
	m.Contract = s.r.contractBlock(operation.Get(contract.Key)).WithDefaults(s.r.lifecycle(layers))
	s.r.addTagsAndLinks(m, layers)
}

// Contract reads what a schema says of the event whose payload it is.
func (s SharedObjects) Contract(schema *document.Node) catalog.Contract {
	return s.r.contractBlock(schema.Get(contract.Key)).WithDefaults(s.Lifecycle(schema))
}

// Lifecycle reads whether a schema is deprecated or a draft.
func (s SharedObjects) Lifecycle(schema *document.Node) catalog.Contract {
	return s.r.lifecycle(traitLayers{schema})
}

// Security reads a list of requirements, each of which names schemes under components.
func (s SharedObjects) Security(list *document.Node) []catalog.Security { return s.r.security(list) }

// ExampleValue returns an example's payload as JSON.
func ExampleValue(n *document.Node, payload catalog.Schema) catalog.JSON {
	return exampleValue(n, payload != nil && payload.Root().Kind == catalog.KindString)
}
