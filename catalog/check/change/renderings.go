package change

import (
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// hasPayloadLike reports whether a schema says the same as a schema that the review of an event has compared.
func (s *catalogSide) hasPayloadLike(schema catalog.Schema) bool {
	if s.payloads == nil {
		s.payloads = map[catalog.Digest]bool{}
		for _, set := range []schemaSet{s.compared, s.unpaired} {
			for payload := range set.roots {
				s.payloads[payload.Digest()] = true
			}
		}
	}
	return s.payloads[schema.Digest()]
}

// isCopyOfEvent reports whether a file is another rendering of a changed event's payload, as
// latest.json is. It then has the same content or the same $id on both sides.
func (c *fileComparison) isCopyOfEvent(match matchedPair[topLevelSchema]) bool {
	renders := func(s *catalogSide, t *topLevelSchema) bool {
		return s.changedIDs[schemaID(t)] != nil || s.hasPayloadLike(t.Schema)
	}
	if c.now.isOnlyInNewEvents(match.now.Schema) && c.now.changedIDs[schemaID(match.now)] == nil {
		return false
	}
	return renders(c.old, match.old) && renders(c.now, match.now)
}

// compareRendering adds to an event the breaks that only another rendering of its payload has.
func (c *fileComparison) compareRendering(event *catalog.Event, match matchedPair[topLevelSchema]) {
	i, reviewed := c.reviewOf[event]
	if !reviewed || schemaID(match.old) != schemaID(match.now) {
		return
	}
	known := map[string]bool{}
	for _, change := range c.events[i].Changes {
		known[change.Path] = known[change.Path] || change.Class == Breaking
	}
	fs := c.comparer.compareWholeSchemas(location{part: Payload, sendersSide: receiverOwns(event)}, match.old.Schema, match.now.Schema)
	c.addToEvent(event, slices.DeleteFunc(fs, func(f *pendingChange) bool { return f.Class != Breaking || known[f.Path] }))
}

// isNextVersion reports whether a file now holds a schema of another $id, while
// a file beside it keeps the old one. Those who refer to that get what they always got.
func (c *fileComparison) isNextVersion(match matchedPair[topLevelSchema]) bool {
	return schemaID(match.old) != schemaID(match.now) && c.now.declaresBeside(match.old)
}

// schemaID returns the $id of a schema that is a whole file, or "".
func schemaID(schema catalog.Schema) string {
	if t, wrapped := schema.(*topLevelSchema); wrapped {
		schema = t.Schema
	}
	if n := nodeOf(schema); n != nil && n.File != nil && n == n.File.Root {
		return n.Get("$id").Str()
	}
	return ""
}

// declaresBeside reports whether a file in the folder of another state's schema has its $id.
func (s *catalogSide) declaresBeside(t *topLevelSchema) bool {
	id := schemaID(t)
	if id == "" {
		return false
	}
	if s.schemaFiles == nil {
		s.schemaFiles = map[string][]string{}
		for name, item := range s.inventory {
			if item.Role == document.SchemaFile {
				s.schemaFiles[path.Dir(name)] = append(s.schemaFiles[path.Dir(name)], name)
			}
		}
	}
	return slices.ContainsFunc(s.schemaFiles[path.Dir(t.file())], func(name string) bool { return nodeAt(s.documents(name), 0).Get("$id").Str() == id })
}

// listsEvents reports whether a schema is only a choice between events, each of which has a review of its own.
func (c *fileComparison) listsEvents(t *topLevelSchema) bool {
	if t.Root().Kind != catalog.KindUnion || len(t.Root().Variants) == 0 {
		return false
	}
	if c.eventFields == nil {
		c.eventFields = map[catalog.Position]bool{}
		for _, event := range c.old.Events {
			for _, version := range event.Versions {
				if payload := version.Message.Payload; payload != nil && len(payload.Root().Fields) > 0 {
					c.eventFields[payload.Root().Fields[0].At] = true
				}
			}
		}
	}
	return !slices.ContainsFunc(flattenUnions(t.Root()), func(option *catalog.Type) bool {
		return len(option.Fields) == 0 || !c.eventFields[option.Fields[0].At]
	})
}
