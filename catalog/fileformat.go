package catalog

// FileFormat says in which format a part was written. Package format holds the
// table of them all. The zero value stands for something that no file describes.
type FileFormat struct {
	// ID names the format in JSON, as in "asyncapi".
	ID string
	// Noun is what one such file is called, as in "AsyncAPI document".
	Noun string
	Kind FileKind
}

// FileKind says how the files of a format describe events. Code outside a
// format's own package asks for the kind, and never for a particular format.
type FileKind uint8

// The kinds of file.
const (
	// ServiceDocument describes one service, with its own copy of every message
	// that the service sends or receives. AsyncAPI documents are of this kind.
	ServiceDocument FileKind = iota + 1
	// LinkedResource describes one service, message or team, and refers to the
	// others by their keys. EventCatalog's files are of this kind.
	LinkedResource
	// BareDefinition defines messages or types, and no service. A JSON Schema
	// with no document around it is of this kind.
	BareDefinition
	// PlatformMetadata is what a platform itself runs on, and has no place for
	// x-contract. Salesforce's objects, triggers and flows are of this kind.
	PlatformMetadata
)

// FromSalesforce is the Fact.From of what a platform event's metadata adds to a document about it.
const FromSalesforce = "Salesforce metadata"

// SetSource records on a part, and on what it defines, where it was read from.
// The loader calls it, so a reader need not.
func (p *Part) SetSource(file string, format FileFormat, digest Digest) {
	p.File, p.FileFormat, p.Digest = file, format, digest
	if p.Application != nil {
		p.Application.FileFormat = format
	}
	for _, message := range p.Messages {
		message.FileFormat = format
	}
	for _, use := range p.Uses {
		if use.Message != nil {
			use.Message.FileFormat = format
			if p.Application != nil {
				use.Message.Spec = p.Application.Spec
			}
		}
	}
}
