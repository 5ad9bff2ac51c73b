package load

import (
	"context"
	"iter"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/support/parallel"
)

type schemaResult = readResult[*bare.Candidate]

// readSchemas reads the schemas that are no contract's payload: as events
// of their own, or as shared types.
func (l *loader) readSchemas(ctx context.Context) error {
	borrowed, listed := l.borrowedFiles(), l.listedSchemas()
	claimed := l.claimedFiles(borrowed)
	var names, claimedNames []string
	for _, name := range l.schemaFiles {
		if claimed[name] {
			claimedNames = append(claimedNames, name)
		} else {
			names = append(names, name)
		}
	}
	readings, err := l.readSchemaFiles(ctx, names)
	if err != nil {
		return err
	}
	var candidates []*bare.Candidate
	for _, r := range readings {
		if r.value != nil {
			candidates = append(candidates, r.value)
		}
	}
	l.parts = append(l.parts, bare.Classify(candidates, func(name string) bool { return l.used[name] && !borrowed[name] }, l.config)...)
	for _, r := range readings {
		// A file that is only reported must not be served.
		if r.value == nil || !r.value.Unread() {
			acceptResult(l, r)
		}
	}
	return l.readUnlisted(ctx, claimedNames, listed)
}

func (l *loader) readSchemaFiles(ctx context.Context, names []string) ([]*schemaResult, error) {
	readings, err := parallel.Map(ctx, names, func(name string) *schemaResult {
		return readOrReuse(l.fileCache, l.previous.schemas[name], name, driver.Settings{}, bare.Read,
			func(c *bare.Candidate, digest catalog.Digest) { c.SetSource(l.formatOf(name).FileFormat, digest) })
	})
	for i, r := range readings {
		l.result.schemas[names[i]] = r
	}
	return readings, err
}

// claimedFiles marks the files that contracts claim, or take a payload or headers from.
func (l *loader) claimedFiles(borrowed map[string]bool) map[string]bool {
	claimed := make(map[string]bool, len(l.schemaFiles))
	for _, part := range l.parts {
		for _, file := range part.CoveredFiles {
			claimed[file] = true
		}
	}
	for _, message := range l.messages() {
		for _, schema := range schemasOf(message) {
			if !borrowed[schema.Position().File] {
				claimed[schema.Position().File] = true
			}
		}
	}
	return claimed
}

// messages yields the messages that the parts so far define or use, each with its part.
func (l *loader) messages() iter.Seq2[*catalog.Part, *catalog.Message] {
	return func(yield func(*catalog.Part, *catalog.Message) bool) {
		for _, part := range l.parts {
			for _, message := range part.Messages {
				if !yield(part, message) {
					return
				}
			}
			for _, use := range part.Uses {
				if use.Message != nil && !yield(part, use.Message) {
					return
				}
			}
		}
	}
}

// schemasOf returns those of a message's payload and headers that it has.
func schemasOf(message *catalog.Message) []catalog.Schema {
	return slices.DeleteFunc([]catalog.Schema{message.Payload, message.Headers}, func(s catalog.Schema) bool { return s == nil })
}
