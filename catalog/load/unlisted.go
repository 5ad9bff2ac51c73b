package load

import (
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/format/bare"
)

// readUnlisted reads the events that documents leave out of the schema files from which they take others.
func (l *loader) readUnlisted(ctx context.Context, claimed []string, listed map[string][]catalog.Schema) error {
	names := slices.DeleteFunc(claimed, func(name string) bool { return listed[name] == nil })
	readings, err := l.readSchemaFiles(ctx, names)
	if err != nil {
		return err
	}
	for i, r := range readings {
		if r.value == nil {
			continue
		}
		if part := bare.Unlisted(r.value, listed[names[i]], l.config); part != nil {
			l.parts = append(l.parts, part)
			acceptResult(l, r)
		}
	}
	return nil
}

// listedSchemas returns, for each file from within which a document takes a
// payload, all the payloads and headers that reach the file.
func (l *loader) listedSchemas() map[string][]catalog.Schema {
	listed := map[string][]catalog.Schema{}
	for part, message := range l.messages() {
		if message.Payload == nil || part.FileFormat.Kind != catalog.ServiceDocument {
			continue
		}
		// A schema that starts with its file is all that the file has.
		if at := message.Payload.Position(); at.File != part.File && (at.Line > 1 || at.Column > 1) {
			listed[at.File] = []catalog.Schema{}
		}
	}
	if len(listed) == 0 {
		return nil
	}
	for _, message := range l.messages() {
		for _, schema := range schemasOf(message) {
			for _, file := range schema.Files() {
				if listed[file] != nil {
					listed[file] = append(listed[file], schema)
				}
			}
		}
	}
	return listed
}
