package load

import (
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/support/parallel"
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

// readUnlistedMessages reads the messages that documents leave out of the files from
// which they take others. The unused files are left out, since they are read as a whole.
func (l *loader) readUnlistedMessages(ctx context.Context, unused []string) error {
	listed, libraries := map[catalog.Position]bool{}, map[string]bool{}
	for part, message := range l.messages() {
		listed[message.At] = true
		if message.At.File != part.File {
			libraries[message.At.File] = true
		} else if message.Payload != nil {
			listed[message.Payload.Position()] = true
		}
	}
	for _, name := range unused {
		delete(libraries, name)
	}
	names := slices.DeleteFunc(slices.Clone(l.contractFiles), func(name string) bool { return !libraries[name] || !l.isFragment(name) })
	readings, err := parallel.Map(ctx, names, l.readContract)
	if err != nil {
		return err
	}
	for i, r := range readings {
		l.result.contracts[names[i]] = r
		for _, whole := range r.value {
			// The document reports the file's faults, and the part changes with the document.
			part, digested := &catalog.Part{File: whole.File, FileFormat: whole.FileFormat}, []string{whole.Digest.String()}
			for _, m := range whole.Messages {
				if !listed[m.At] && (m.Payload == nil || m.Payload.Position().File != m.At.File || !listed[m.Payload.Position()]) {
					part.Messages, digested = append(part.Messages, m), append(digested, m.Key)
				}
			}
			if len(part.Messages) > 0 {
				part.Digest, l.parts = catalog.DigestOf(digested...), append(l.parts, part)
				acceptResult(l, r)
			}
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
