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
	case step.Parent != nil && step.Parent.Old.Get("in").Str() == "header" && slices.Contains(serializationKeys, key):
		p.covered, p.machine = false, true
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
	case slices.Contains(machineKeys, key), key == "fullName" && step.Old != nil && step.New != nil && step.Parent.Key == "CustomField":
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
	return n.Get("properties").Kind() == document.Object && n.Get("type").Str() == "object" || n.Kind() == document.Object && schema.LooksLikeAvro(n)
}

// wrappedIn returns the schema that stands with its schemaFormat, or the messages of an operation
// that has several. The rules judge a new format, and each message that comes or goes.
func wrappedIn(step *datadiff.Step, n *document.Node) []*document.Node {
	inOperation := step.Parent.Key == "publish" || step.Parent.Key == "subscribe"
	switch {
	case n.Get("schema") != nil && len(n.Items) == 2 && schema.FormatOf(n.Get("schemaFormat").Str()) != "":
		return []*document.Node{n.Get("schema")}
	case n.Get("oneOf") != nil && len(n.Items) == 1 && step.Key == "message" && inOperation:
		return slices.Collect(n.Get("oneOf").Elements())
	}
	return nil
}
