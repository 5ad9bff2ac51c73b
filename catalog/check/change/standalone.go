package change

import (
	"cmp"
	"path"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema"
)

// topLevelSchema is a schema that a file declares, whatever the catalog takes it for.
type topLevelSchema struct {
	catalog.Schema
	// id names it in a report and in a waiver.
	id string
	// service is the id of the service whose waivers hold for it, if there is one.
	service string
}

func (t *topLevelSchema) file() string { return t.Position().File }

// topLevelSchemas returns the schemas of the changed schema files. Whether one
// is an event or a shared type is a guess, and the review does not rest on it.
func (s *catalogSide) topLevelSchemas() (all []*topLevelSchema) {
	byFile, declaredByLoad := map[string][]*topLevelSchema{}, map[string]bool{}
	for _, shared := range s.Types {
		file := shared.Schema.Position().File
		byFile[file], declaredByLoad[file] = append(byFile[file], &topLevelSchema{Schema: shared.Schema, id: shared.ID}), true
	}
	for _, event := range s.touched {
		if message := event.Message; message.Payload != nil && message.FileFormat.Kind == catalog.BareDefinition {
			file := message.Payload.Position().File
			byFile[file] = append(byFile[file], &topLevelSchema{Schema: message.Payload, id: event.ID})
			declaredByLoad[file], declaredByLoad[message.At.File] = true, true
		}
	}
	for _, name := range s.changedWithRole(document.ContractFile, document.SchemaFile) {
		all = append(all, byFile[name]...)
		// The load lists no Protobuf enum, nor the other types of a file from which a contract takes one.
		if s.inventory[name].Role == document.SchemaFile && (!declaredByLoad[name] || schema.FormatOfFile(name) == catalog.Protobuf) {
			all = append(all, s.otherDefinitions(name, byFile[name])...)
		}
	}
	return all
}

// otherDefinitions returns what a schema file defines besides some known schemas.
func (s *catalogSide) otherDefinitions(name string, known []*topLevelSchema) (others []*topLevelSchema) {
	positions := make(map[catalog.Position]bool, len(known))
	for _, t := range known {
		positions[t.Position()] = true
	}
	for _, definition := range schema.Definitions(s.files, s.files.Open(name)) {
		if definition.Standalone && definition.Position().File == name && !positions[definition.Position()] {
			others = append(others, &topLevelSchema{Schema: definition.Schema, id: cmp.Or(definition.Name(), name)})
		}
	}
	return others
}

// compareTopLevelSchemas compares the schemas of files that no event's review covers.
func (c *fileComparison) compareTopLevelSchemas() {
	m := matcher[topLevelSchema]{olds: c.old.topLevelSchemas(), news: c.now.topLevelSchemas()}
	m.inOrder(func(t *topLevelSchema) string { return t.file() + "#" + t.Root().Name })
	m.by(func(t *topLevelSchema) string { return t.id })
	m.by((*topLevelSchema).file)
	m.by(func(t *topLevelSchema) string { return t.Digest().String() })
	m.by(func(t *topLevelSchema) string { return path.Base(t.file()) + "#" + t.Root().Name })

	var uncovered, excused []matchedPair[topLevelSchema]
	for _, match := range m.matches {
		c.moves[match.old.file()] = match.now.file()
		switch {
		case c.isReviewedAsEvent(match):
		case c.isCopyOfEvent(match), c.listsEvents(match.old), c.isNextVersion(match):
			excused = append(excused, match)
		default:
			uncovered = append(uncovered, match)
		}
	}
	for _, match := range excused {
		c.old.compared.add(match.old.Schema, c.old.resolve)
		c.now.compared.add(match.now.Schema, c.now.resolve)
		if event := c.old.changedIDs[schemaID(match.old)]; event != nil {
			c.listed.addFiles([]string{match.old.file(), match.now.file()})
			c.compareRendering(event, match)
		}
	}
	for _, match := range uncovered {
		c.compareStandalone(match.old, match.now.Schema)
	}
	for _, gone := range m.olds {
		// A type that something held is gone with that part of its holder, whose change is listed.
		held := c.old.compared.has(gone.Schema) || c.old.unpaired.has(gone.Schema) || c.old.copies.has(gone.Schema)
		if !held && !c.old.hasPayloadLike(gone.Schema) && c.old.changedIDs[schemaID(gone)] == nil && !c.now.declaresBeside(gone) {
			c.addRemovedSchema(gone)
		}
	}
}

// isReviewedAsEvent reports whether the review of an event has compared a schema, or has failed its removal.
func (c *fileComparison) isReviewedAsEvent(match matchedPair[topLevelSchema]) bool {
	if c.old.compared.has(match.old.Schema) {
		return c.now.compared.has(match.now.Schema)
	}
	return c.old.unpaired.has(match.old.Schema) || c.old.copies.has(match.old.Schema) && c.now.copies.has(match.now.Schema) && !c.old.isSharedType(match.old)
}

// isSharedType reports whether the catalog lists a schema as a type of its own.
func (s *catalogSide) isSharedType(t *topLevelSchema) bool { return s.Type(t.id) != nil }

// eventOfKey returns the event whose key a file holds, or nil.
func (s *catalogSide) eventOfKey(file string) *catalog.Event {
	value := catalog.ValueFileOfKey(file)
	if value == "" {
		return nil
	}
	for _, event := range s.Events {
		if event.Message.At.File == value {
			return event
		}
	}
	return nil
}

// compareStandalone judges a schema that is no part of an event as if it were a
// payload, since nothing shows that nobody reads it.
func (c *fileComparison) compareStandalone(old *topLevelSchema, now catalog.Schema) {
	c.old.compared.add(old.Schema, c.old.resolve)
	c.now.compared.add(now, c.now.resolve)
	if event := c.old.eventOfKey(old.file()); event != nil {
		keys := &connectionDiff{comparer: c.comparer}
		rule, _ := bindingRuleFor("kafka.key")
		keys.compareBindingSchemas(location{part: Contract}.forKey("bindings.kafka.key"), rule, true, old.Schema, now)
		c.addToEvent(event, keys.changeList)
		return
	}
	at := location{part: Payload, root: "the schema " + old.id}
	fs := c.comparer.compareWholeSchemas(at, old.Schema, now)
	review := Event{Judged: true, Backward: c.comparer.verdict(now, old.Schema), Forward: c.comparer.verdict(old.Schema, now)}
	if cause, broken := newBrokenReference(old.Findings(), now.Findings()); broken && !fs.allSafe() {
		c.addUnreadableSchema(old, cause)
		return
	}
	if len(fs) > 0 {
		c.listed.addFiles(old.Files())
		c.listed.addFiles(now.Files())
		c.addStandalone(old, review, fs)
	}
}

func (c *fileComparison) addRemovedSchema(old *topLevelSchema) {
	if cause, broken := c.readErrors[old.file()]; broken {
		c.addUnreadableSchema(old, cause)
		return
	}
	var fs changeList
	fs.add(location{part: Payload, oldPos: old.Position(), newPos: old.Position()}, Breaking, SchemaRemoved, "the schema %s is removed.", old.id)
	c.addStandalone(old, Event{Backward: verdictOf(catalog.No), Forward: verdictOf(catalog.Yes)}, fs)
}

func (c *fileComparison) addUnreadableSchema(old *topLevelSchema, cause catalog.Finding) {
	f := unreadable("the schema "+old.id, cause)
	f.Schema = old.id
	c.listed.add(f.Change)
	c.standalone = append(c.standalone, Event{}.with(changeList{f}))
}

func (c *fileComparison) addStandalone(old *topLevelSchema, review Event, fs changeList) {
	c.decideWithoutEvent(old.id, old.service, fs)
	for _, f := range fs {
		if f.Schema = old.id; f.Fails && f.Why == "" {
			f.Why = "No event in this catalog has this schema, but others may read it."
		}
		c.listed.add(f.Change)
	}
	c.standalone = append(c.standalone, review.with(fs))
}
