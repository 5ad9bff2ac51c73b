package load

import (
	"context"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/support/parallel"
)

type schemaResult = readResult[*bare.Candidate]

// readSchemas reads the schema files that are no contract's payload: as events
// of their own, or as shared types.
func (l *loader) readSchemas(ctx context.Context) error {
	borrowed := l.borrowedFiles()
	claimed := l.claimedFiles(borrowed)
	names := slices.DeleteFunc(l.schemaFiles, func(name string) bool { return claimed[name] })
	readings, err := parallel.Map(ctx, names, func(name string) *schemaResult {
		return readOrReuse(l.fileCache, l.previous.schemas[name], name, driver.Settings{}, bare.Read,
			func(c *bare.Candidate, digest catalog.Digest) { c.SetSource(l.formatOf(name).FileFormat, digest) })
	})
	if err != nil {
		return err
	}
	var candidates []*bare.Candidate
	for i, r := range readings {
		l.result.schemas[names[i]] = r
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
	return nil
}

// claimedFiles marks the files that contracts claim, or take a payload or headers from.
func (l *loader) claimedFiles(borrowed map[string]bool) map[string]bool {
	claimed := make(map[string]bool, len(l.schemaFiles))
	mark := func(message *catalog.Message) {
		for _, schema := range []catalog.Schema{message.Payload, message.Headers} {
			if schema != nil && !borrowed[schema.Position().File] {
				claimed[schema.Position().File] = true
			}
		}
	}
	for _, part := range l.parts {
		for _, file := range part.CoveredFiles {
			claimed[file] = true
		}
		for _, message := range part.Messages {
			mark(message)
		}
		for _, use := range part.Uses {
			if use.Message != nil {
				mark(use.Message)
			}
		}
	}
	return claimed
}
