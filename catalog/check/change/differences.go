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

// account lists a difference, unless the review says it already.
func (c *fileComparison) account(d placedDifference) {
	file := cmp.Or(d.New, d.Old).File.Path
	switch {
	case (d.Parent == nil || d.covered) && acceptsAnything(d.Old) && acceptsAnything(d.New):
	case d.Parent == nil && d.Old != nil && c.old.isUnreadSchema(d.Old.File.Path):
		if !c.comparedNodes[[2]*document.Node{d.Old, d.New}] {
			c.addUncomparable(c.old.eventsWithUnreadPayloadBeside(d.Old.File.Path), d.Step)
		}
	case d.Parent == nil && (d.Old == nil || d.New == nil || d.New.Kind() == document.String):
		c.accountForFile(d, file)
	case d.Old != nil && d.New.Ref() != nil && c.readErrors[file].Rule == catalog.RuleReference:
		c.addUnreadableFile(c.readErrors[file])
	case (isSource(file) || d.machine && !d.subscription && !d.forPeople) && c.isNewlyMalformed(file):
		c.addUnreadableFile(c.readErrors[file])
	case isSource(file):
		c.accountForStatement(d, file)
	case c.breaks(d):
		if !c.listed.old[d.OldSlot.Position()] && (d.Key != "address" || !c.listed.old[d.Parent.Old.Position()]) {
			c.addDifference(d, Breaking)
		}
	case c.isListed(d):
	case d.isInHTTPAPI():
		c.addHTTPAPIChange(d, file)
	default:
		c.addDifference(d, d.passingClass())
	}
}

// isInHTTPAPI reports whether a difference lies in the requests that an OpenAPI document takes, and in no event.
func (d placedDifference) isInHTTPAPI() bool {
	steps := d.Steps()
	return len(steps) > 1 && steps[0].Old.Get("openapi") != nil && steps[1].Key == "paths" && d.owners == nil && !d.covered &&
		!slices.ContainsFunc(steps, func(step *datadiff.Step) bool { return step.Key == "callbacks" })
}

// addHTTPAPIChange stands for all such differences of a file. To list each would bury the
// events' changes, and would call safe what may well break the API's clients.
func (c *fileComparison) addHTTPAPIChange(d placedDifference, file string) {
	if c.changedAPIs[file] {
		return
	}
	c.changedAPIs[file] = true
	c.unowned.add(location{part: File}.withPositions(positionsOf(d.Step)).forKey("paths"), Safe, Unclassified,
		"the HTTP API under paths changes, first at %s. That is no event, so the review does not judge it.", strings.TrimPrefix(d.Path(), "paths."))
}

// isNewlyMalformed reports whether the change brings an error into a file's own text, such as that of a schema within it.
func (c *fileComparison) isNewlyMalformed(file string) bool {
	if cause, found := c.readErrors[file]; !found || !cause.HidesDefinition() || cause.Rule == catalog.RuleReference {
		return false
	}
	return c.bringsErrors()
}

// acceptsAnything reports whether a schema is true or {}, which are two spellings of one.
func acceptsAnything(n *document.Node) bool {
	return n.True() || n.Kind() == document.Object && len(n.Items) == 0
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
	if d.schema != nil && d.schema.New != nil || d.Key == "schemaFormat" && schema.FormatOf(d.Old.Str()) != "" {
		// The comparison of the schemas has shown what that does.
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
	case !fileIsListed && (!d.machine || len(c.listed.files) == 0):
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
	at := location{part: File}.withPositions(positionsOf(d.Step)).forKey(d.Path())
	if class != Breaking {
		if c.passing[at.newPos.File]++; c.passing[at.newPos.File] > MaxUnclassified {
			return
		}
	}
	was, is := d.Values()
	was, is, skipped := withoutCommonLines(was, is)
	subject := "the key " + d.Path()
	switch {
	case d.Parent == nil || d.Key == bodyKey && d.Parent.Parent == nil:
		subject = "the text"
		at.newPos.Line += skipped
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

// positionsOf returns where a difference is on each side. A side that lacks the
// value has the position of the nearest one that holds it.
func positionsOf(difference *datadiff.Step) (old, now catalog.Position) {
	if difference.Old != nil && difference.New != nil && !difference.Renamed {
		return difference.Old.Position(), difference.New.Position()
	}
	old, now = difference.OldSlot.Position(), difference.NewSlot.Position()
	if holder := difference.Parent; holder != nil {
		old, now = cmp.Or(old, holder.Old.Position()), cmp.Or(now, holder.New.Position())
	}
	return cmp.Or(old, now), cmp.Or(now, old)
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
