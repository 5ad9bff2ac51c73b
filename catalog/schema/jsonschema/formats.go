package jsonschema

import (
	"errors"

	engine "github.com/santhosh-tekuri/jsonschema/v6"

	"eventbook/catalog/schema/internal/textformat"
)

// ownFormats replace those of the library's checks that differ from their standards, or are slow.
var ownFormats = map[string]func(string) bool{
	"uri": textformat.IsURI, "uri-reference": textformat.IsURIReference, "uri-template": textformat.IsURITemplate,
	"iri": textformat.IsIRI, "iri-reference": textformat.IsIRIReference,
	"email": textformat.IsEmail, "ipv4": textformat.IsIPv4, "uuid": textformat.IsUUID,
}

var errFormat = errors.New("not in this format")

func registerFormats(compiler *engine.Compiler) {
	for name, accepts := range ownFormats {
		compiler.RegisterFormat(&engine.Format{Name: name, Validate: func(value any) error {
			if text, isText := value.(string); isText && !accepts(text) {
				return errFormat
			}
			return nil
		}})
	}
}
