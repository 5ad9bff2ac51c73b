package change

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change/internal/datadiff"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/schema"
)

// placedDifference is a difference between two files, with what the way to it shows.
type placedDifference struct {
	*datadiff.Step
	// owners are the events of the earlier state whose message, channel or operation holds it.
	owners []*catalog.Event
	// subscription reports that it lies in what a subscriber says for itself.
	subscription bool
	// covered reports that it lies in a schema that has been compared by the rules.
	covered bool
	// schema is the step to the schema that holds it, where that has not been compared.
	schema *datadiff.Step
	// machine reports that it lies under a key that clients act on. forPeople
	// reports that it lies in an extension, an example or the like, which overrules that.
	machine, forPeople bool
	// restated reports that it lies in examples or x-contract, which the rules compare.
	restated bool
}

// place follows the way from a file's root to a difference.
func (c *fileComparison) place(difference *datadiff.Step) placedDifference {
	p := placedDifference{Step: difference}
	for _, step := range difference.Steps() {
		c.enter(&p, step)
	}
	return p
}

func (c *fileComparison) enter(p *placedDifference, step *datadiff.Step) {
	// A mapping starts where its first key does, so the position of a scalar says nothing.
	if step.Old.Kind() == document.Object {
		if owners := slices.Concat(c.old.owners[step.Old.Position()], c.old.ownersOfReference(step)); len(owners) > 0 {
			*p = placedDifference{Step: p.Step, owners: slices.Compact(owners)}
			step = &datadiff.Step{Parent: step.Parent, Old: step.Old, New: step.New}
		} else if c.old.subscriptions[step.Old.Position()] || c.old.subscriptions[step.OldSlot.Position()] {
			*p = placedDifference{Step: p.Step, subscription: true}
		}
	}
	switch key := step.Key; {
	case c.isCovered(step), step.Old.Get("in").Str() == "header" && c.old.headers[strings.ToLower(step.Old.Get("name").Str())]:
		p.covered, p.schema = true, nil
	case c.old.copies.hasNode(step.Old) && !c.old.compared.hasNode(step.Old):
		p.subscription, p.covered, p.schema = true, false, nil
	case holdsDefinitions(step) && !p.forPeople:
		p.covered, p.schema = false, nil
	case p.covered || p.schema != nil || p.forPeople:
	case isExtensionKey(key) && key != "x-webhooks", slices.Contains(exampleKeys, key), slices.Contains(decorationKeys, key), slices.Contains(otherAPIKeys, key):
		p.forPeople, p.restated = true, key == contract.Key || slices.Contains(exampleKeys, key) && p.owners != nil
	case startsSchema(step):
		p.schema, p.machine = step, true
	case slices.Contains(machineKeys, key):
		p.machine = true
	}
}

// ownersOfReference returns the events of an operation that is written as a reference.
func (s *catalogSide) ownersOfReference(step *datadiff.Step) []*catalog.Event {
	if step.OldSlot == step.Old {
		return nil
	}
	return s.owners[step.OldSlot.Position()]
}

// isCovered reports whether a step is a schema that the rules have compared, or that comes or goes with one.
func (c *fileComparison) isCovered(step *datadiff.Step) bool {
	covers := func(s *catalogSide, n *document.Node) bool { return s.compared.hasNode(n) || s.unpaired.hasNode(n) }
	switch {
	case step.Old == nil:
		return covers(c.now, step.New)
	case step.New == nil:
		return covers(c.old, step.Old)
	}
	// What has been a part of a removed event fails with it. What is new in an added one was there before.
	return c.old.unpaired.hasNode(step.Old) && !c.old.compared.hasNode(step.Old) || c.old.compared.hasNode(step.Old) && covers(c.now, step.New)
}

// holdsDefinitions reports whether a step is the place where a document keeps schemas by name.
func holdsDefinitions(step *datadiff.Step) bool {
	if step.Parent == nil || step.Parent.Key == "properties" {
		return false
	}
	return step.Key == "definitions" || step.Key == "$defs" || step.Key == "schemas" && step.Parent.Key == "components"
}

// startsSchema reports whether a step is the root of a schema, by its key or by its look.
func startsSchema(step *datadiff.Step) bool {
	n := cmp.Or(step.Old, step.New)
	switch {
	case step.Parent == nil, n.Get("schemaFormat") != nil && n.Get("schema") != nil:
		return false
	case slices.ContainsFunc(step.Steps(), func(s *datadiff.Step) bool { return s.Key == "parameters" }):
		// A parameter's values spell addresses, and have rules of their own.
		return false
	case holdsDefinitions(step.Parent), step.Key == "payload", step.Key == "schema":
		return true
	}
	return n.Get("properties").Kind() == document.Object && n.Get("type").Str() == "object" || schema.LooksLikeAvro(n)
}

// compareEnclosingSchema compares by the rules the schema that holds a difference,
// if nothing else has. It reports whether that accounts for the difference.
func (c *fileComparison) compareEnclosingSchema(d placedDifference) (accounted bool) {
	step := d.schema
	if step == nil || step.Old == nil || step.New == nil || d.subscription || d.Renamed && d.Step.Old == step.Old {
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
	case now == nil, d.owners != nil && (step.Key == "payload" || step.Key == "headers" || step.Parent.Key == "payload"):
		// The rules have compared what the event takes from here.
	case c.old.compared.hasNode(step.Old) && c.now.compared.hasNode(step.New):
	default:
		id := step.Path()
		if holdsDefinitions(step.Parent) {
			id = step.Key
		}
		c.compareStandalone(&topLevelSchema{Schema: old, id: id, service: c.old.serviceOf(step.OldSlot.File.Path)}, now)
	}
	return c.comparedNodes[pair]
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

// account lists a difference, unless the review says it already.
func (c *fileComparison) account(d placedDifference) {
	file := cmp.Or(d.New, d.Old).File.Path
	switch {
	case d.Parent == nil && d.Old != nil && c.old.isUnreadSchema(d.Old.File.Path):
		if !c.comparedNodes[[2]*document.Node{d.Old, d.New}] {
			c.addUncomparable(c.old.eventsWithUnreadPayloadBeside(d.Old.File.Path), d.Step)
		}
	case d.Parent == nil && (d.Old == nil || d.New == nil || d.New.Kind() == document.String):
		c.accountForFile(d, file)
	case d.New.Ref() != nil && c.readErrors[file].Rule == catalog.RuleReference && c.listed.files[file]:
		// The reference now leads nowhere, and what it hides has failed as unreadable.
	case isSource(file):
		c.accountForStatement(d, file)
	case c.breaks(d):
		if !c.listed.old[d.OldSlot.Position()] || d.New == nil && d.Old.Kind() == document.Object && !holdsAny(d.Old, c.listed.old, c.old.resolve) {
			c.addDifference(d, Breaking)
		}
	case !c.isListed(d):
		c.addDifference(d, d.passingClass())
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

// accountForFile lists a file that comes or goes, or a change to plain text. That may be code, and is not quoted.
func (c *fileComparison) accountForFile(d placedDifference, file string) {
	if c.listed.files[file] || d.Old == nil && c.now.entered[file] || d.New == nil && c.old.entered[file] {
		return
	}
	what := "changes"
	if d.Old == nil {
		what = "is added"
	} else if d.New == nil {
		what = "is removed"
	}
	at := catalog.Position{File: file, Line: 1}
	c.unowned.add(location{part: File, oldPos: at, newPos: at}, Safe, Unclassified, "the file %s %s.", file, what)
}

// breaks reports whether a difference changes or withdraws something that clients
// act on, and that no rule has judged. To state something for the first time is safe.
func (c *fileComparison) breaks(d placedDifference) bool {
	if d.Old == nil || d.Renamed || d.covered || d.subscription || d.forPeople || !d.machine || isProseKey(d.Key) && d.Old.Kind() < document.Array {
		return false
	}
	if d.New == nil && (holdsDefinitions(d.Parent) || d.Parent.Key == "components" || d.Parent.Parent != nil && d.Parent.Parent.Key == "components") {
		// A document with events of its own may drop what it does not use. A library is there for others.
		return !c.old.definesEvents(d.Old.File.Path) && !c.old.compared.hasNode(d.Old)
	}
	if d.schema != nil && d.schema.New != nil {
		return false
	}
	return !c.old.modelled(d.Old, map[*document.Node]bool{}) || !c.now.modelled(d.New, map[*document.Node]bool{})
}

// definesEvents reports whether a file sends or receives events, or is a schema by itself.
func (s *catalogSide) definesEvents(file string) bool {
	if s.serviceOf(file); s.services[file] != nil && len(s.services[file].Sends)+len(s.services[file].Receives) > 0 {
		return true
	}
	root := nodeAt(s.documents(file), 0)
	isSchema := slices.ContainsFunc([]string{"$ref", "properties", "items", "allOf", "anyOf", "oneOf"}, func(key string) bool { return root.Get(key) != nil })
	return isSchema || slices.ContainsFunc(s.touched, func(event *catalog.Event) bool { return event.Message.At.File == file })
}

// isListed reports whether a difference that passes is one that the review has already.
func (c *fileComparison) isListed(d placedDifference) bool {
	fileIsListed := d.Old != nil && c.listed.files[d.Old.File.Path] || d.New != nil && c.listed.files[d.New.File.Path]
	fileIsListed = fileIsListed || slices.ContainsFunc(d.owners, c.hasChanges)
	inSchema := d.covered || d.schema != nil && d.schema.Old != nil && d.schema.New != nil
	identifies := d.Key == "$id" || d.Key == "$schema"
	switch {
	case !fileIsListed && !(d.machine && len(c.listed.files) > 0):
		return false
	case d.subscription:
		return false
	case d.owners != nil && !slices.ContainsFunc(d.owners, c.livesOn):
		return true
	case d.restated, inSchema && !identifies:
		return fileIsListed
	case d.Renamed:
		return c.listed.hasText(d.Key) && c.listed.hasText(d.NewKey)
	case d.Old == nil && holdsAny(d.NewSlot, c.listed.now, c.now.resolve), d.New == nil && holdsAny(d.OldSlot, c.listed.old, c.old.resolve):
		return true
	case d.Old.Kind() < document.Array && (c.listed.old[d.OldSlot.Position()] || c.listed.now[d.NewSlot.Position()]):
		return true
	case d.Key == bodyKey && d.Parent.Parent == nil:
		return c.hasManualChange(d)
	}
	return c.listed.hasValues(d.Old) && c.listed.hasValues(d.New)
}

// hasChanges reports whether the rules have found a change to an event of the earlier state.
func (c *fileComparison) hasChanges(event *catalog.Event) bool {
	i, reviewed := c.reviewOf[event]
	return reviewed && slices.ContainsFunc(c.events[i].Changes, func(change Change) bool { return change.Kind != Unclassified || change.Part != Contract })
}

// livesOn reports whether the later state still offers an event of the earlier one.
func (c *fileComparison) livesOn(event *catalog.Event) bool {
	later := c.counterpart(event)
	return later != nil && !Pair{Before: event, After: later}.withdrawn()
}

// hasManualChange reports whether a difference in a file's text is that of an event's manual.
func (c *fileComparison) hasManualChange(d placedDifference) bool {
	file := cmp.Or(d.New, d.Old).File.Path
	return slices.ContainsFunc(c.now.touched, func(event *catalog.Event) bool { return event.Manual != nil && event.Manual.At.File == file })
}

// passingClass tells words that someone should read again from all else that passes.
func (d placedDifference) passingClass() Class {
	if isProseKey(d.Key) && d.Old.Kind() == document.String && d.New.Kind() == document.String && !d.subscription {
		return Meaning
	}
	return Safe
}

func (c *fileComparison) addDifference(d placedDifference, class Class) {
	at := location{part: File, oldPos: positionOf(d.Step, true), newPos: positionOf(d.Step, false)}.forKey(d.Path())
	if class != Breaking {
		if c.passing[at.newPos.File]++; c.passing[at.newPos.File] > MaxUnclassified {
			return
		}
	}
	was, is := d.Values()
	was, is, skipped := withoutCommonLines(was, is)
	if d.Key == bodyKey || d.Parent == nil {
		at.newPos.Line += skipped
	}
	subject := "the key " + d.Path()
	switch {
	case d.Parent == nil || d.Key == bodyKey && d.Parent.Parent == nil:
		subject = "the text"
	case d.Renamed:
		subject = "the name of " + d.Path()
	case isSource(at.newPos.File):
		subject, was, is = describeStatement(d, was, is)
	}
	if class != Breaking && len(d.owners) != 1 || d.owners == nil {
		c.unowned.addUnclassified(at, class, subject, was, is)
		return
	}
	at.part = Contract
	for _, owner := range d.owners {
		var fs changeList
		fs.addUnclassified(at, class, subject, was, is)
		if c.counterpart(owner) == nil {
			c.unowned = append(c.unowned, fs...)
		} else {
			c.addToEvent(owner, fs)
		}
	}
}

// positionOf returns where a difference is on one side, or else where the nearest value that holds it is.
func positionOf(step *datadiff.Step, old bool) catalog.Position {
	for ; step.Parent != nil && (old && step.Old == nil || !old && step.New == nil); step = step.Parent {
	}
	n, slot := step.New, step.NewSlot
	if old || n == nil {
		n, slot = cmp.Or(step.Old, step.New), cmp.Or(step.OldSlot, step.NewSlot)
	}
	if step.Renamed || step.Old == nil || step.New == nil {
		return slot.Position()
	}
	return n.Position()
}

// withoutCommonLines drops the lines that two texts start and end with, and counts those at the start.
func withoutCommonLines(was, is string) (_, _ string, skipped int) {
	olds, news := strings.Split(was, "\n"), strings.Split(is, "\n")
	if len(olds) == 1 && len(news) == 1 {
		return was, is, 0
	}
	for len(olds) > 1 && len(news) > 1 && sameWords(olds[0], news[0]) {
		olds, news, skipped = olds[1:], news[1:], skipped+1
	}
	for len(olds) > 1 && len(news) > 1 && sameWords(olds[len(olds)-1], news[len(news)-1]) {
		olds, news = olds[:len(olds)-1], news[:len(news)-1]
	}
	return strings.TrimSpace(strings.Join(olds, "\n")), strings.TrimSpace(strings.Join(news, "\n")), skipped
}

// accountForStatement accounts for a difference in source text, such as a .proto.
// The format's own rules answer for the types that have been compared.
func (c *fileComparison) accountForStatement(d placedDifference, file string) {
	name, isComment := strings.CutSuffix(d.Key, datadiff.CommentKey)
	isComment = isComment || d.Key == strings.TrimSpace(datadiff.CommentKey)
	if name == d.Key && isComment {
		name = d.Parent.Key
	}
	words := identifiers(name)
	mentioned := len(words) > 0 && c.listed.words[words[len(words)-1]]
	switch isBlock := cmp.Or(d.New, d.Old).Kind() == document.Object; {
	case !c.listed.files[file]:
	case isComment && (c.listed.hasValues(d.Old) && c.listed.hasValues(d.New) || mentioned && (d.Old == nil || d.New == nil)):
		return
	case !isComment && (mentioned || isBlock && !d.Renamed || strings.HasPrefix(name, "import ") || name == "reserved"):
		return
	}
	c.addDifference(d, Safe)
}

// describeStatement names a difference in source text. A whole block is quoted by its heading alone.
func describeStatement(d placedDifference, was, is string) (subject, before, after string) {
	subject = "the declaration " + d.Path()
	if commented, isComment := strings.CutSuffix(d.Path(), strings.TrimSpace(datadiff.CommentKey)); isComment {
		subject = "the comment on " + cmp.Or(strings.TrimRight(commented, ". "), "the file")
	}
	if d.Old.Kind() == document.Object {
		was = d.Key
	}
	if d.New.Kind() == document.Object {
		is = d.Key
	}
	return subject, was, is
}
