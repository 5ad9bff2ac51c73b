package change

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change/internal/datadiff"
	"eventbook/catalog/document"
	"eventbook/catalog/schema"
)

// compareEnclosingSchema compares by the rules the schema that holds a difference,
// if nothing else has. It reports whether that accounts for the difference.
func (c *fileComparison) compareEnclosingSchema(d placedDifference) (accounted bool) {
	step := d.schema
	if step == nil || step.Old == nil || step.New == nil || d.subscription || d.Renamed && d.Old == step.Old {
		return false
	}
	pair := [2]*document.Node{step.Old, step.New}
	if unreadable, seen := c.comparedNodes[pair]; seen {
		return unreadable
	}
	old, now := c.old.readSchema(step.OldSlot, step.Parent.Old), c.now.readSchema(step.NewSlot, step.Parent.New)
	c.comparedNodes[pair] = old == nil || now == nil
	switch {
	case old == nil:
		c.addUncomparable(d.owners, step)
	case now == nil && d.owners == nil:
		c.addUncomparable(nil, step)
	case now == nil, c.old.hasPayloadLike(old) && c.now.hasPayloadLike(now) && !c.now.isOnlyInNewEvents(now):
		// The rules have compared what the event takes from here.
	case c.old.compared.hasNode(step.Old) && c.now.compared.hasNode(step.New):
	case d.owners != nil:
		c.compareShadowed(d.owners, step.Key == "headers", old, now)
	default:
		id := step.Path()
		if holdsDefinitions(step.Parent) {
			id = step.Key
		}
		c.compareStandalone(&topLevelSchema{Schema: old, id: id, service: c.old.serviceOf(step.OldSlot.File.Path)}, now)
	}
	return c.comparedNodes[pair]
}

// isOnlyInNewEvents reports whether a schema belongs to an added event and to no other. A second copy
// of an event turns into one when it is edited, so that nothing has compared it with what it was.
func (s *catalogSide) isOnlyInNewEvents(schema catalog.Schema) bool {
	return s.unpaired.has(schema) && !s.compared.has(schema)
}

// compareShadowed compares a schema that an event's own service describes, but
// that the catalog does not show, such as that of a second document with the same event.
func (c *fileComparison) compareShadowed(owners []*catalog.Event, headers bool, old, now catalog.Schema) {
	c.old.compared.add(old, c.old.resolve)
	c.now.compared.add(now, c.now.resolve)
	for _, owner := range owners {
		at := location{part: Payload, sendersSide: receiverOwns(owner)}
		if headers {
			at.part = Headers
		}
		fs := c.comparer.compareWholeSchemas(at, old, now)
		if len(fs) > 0 {
			c.listed.addFiles(slices.Concat(old.Files(), now.Files()))
		}
		c.addToEvent(owner, fs)
	}
}

// readSchema reads a schema within a document. It returns nil for a format that is not read.
func (s *catalogSide) readSchema(n, holder *document.Node) catalog.Schema {
	return schema.NewReader(s.files).Read(n, holder.Get("schemaFormat").Str())
}

// addUncomparable lists a changed schema in a format that Eventbook does not read.
func (c *fileComparison) addUncomparable(owners []*catalog.Event, step *datadiff.Step) {
	c.comparedNodes[[2]*document.Node{step.Old, step.New}] = true
	at := location{part: Payload}.withPositions(step.Old.Position(), cmp.Or(step.New, step.Old).Position())
	what := "changes"
	if step.New == nil {
		what = "is removed"
	}
	const message = "%s %s, and is in a format that Eventbook cannot compare. A break cannot be ruled out."
	for _, owner := range owners {
		var fs changeList
		fs.add(at, Breaking, Undecided, message, "the payload's schema", what)
		c.addToEvent(owner, fs)
	}
	if owners == nil {
		at.part = File
		c.unowned.add(at.forKey(step.Path()), Breaking, Undecided, message, "the schema "+cmp.Or(step.Path(), "in this file"), what)
	}
}

// isUnreadSchema reports whether a file is a schema in a language that Eventbook does not read.
func (s *catalogSide) isUnreadSchema(file string) bool {
	return s.inventory[file].Role == document.SchemaFile && schema.UnreadFormatOfFile(file) != ""
}

// eventsWithUnreadPayloadBeside returns the events that name such a file by its path, and not by a reference.
func (s *catalogSide) eventsWithUnreadPayloadBeside(file string) (events []*catalog.Event) {
	folder := file[:strings.LastIndexByte(file, '/')+1]
	for _, event := range s.Events {
		for _, version := range event.Versions {
			if rest, within := strings.CutPrefix(version.Message.At.File, folder); within && !strings.Contains(rest, "/") && version.Message.UnreadFormat != "" {
				events = append(events, version)
			}
		}
	}
	return events
}
