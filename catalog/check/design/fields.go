package design

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/glossary"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/support/textutil"
)

// containerNames are names that say nothing of what a field holds, so that their types may well differ.
var containerNames = []string{
	"after", "attributes", "before", "body", "content", "context", "data", "default", "detail", "details", "entries", "from",
	"item", "items", "key", "message", "meta", "metadata", "new", "old", "options", "params", "payload", "properties",
	"result", "results", "to", "value", "values",
}

// newProposal finds the fields that the earlier side lacks, or has with another type.
func newProposal(pair change.Pair) *Proposal {
	p := &Proposal{Event: pair.After, Before: pair.Before}
	var before catalog.Table
	earlier := map[string][]string{}
	if p.Before != nil {
		if p.Before.Message.SameSchemas(p.Event.Message) {
			return p
		}
		before = p.Before.Fields()
		for _, row := range before.Rows {
			path := catalog.PlainPath(row.Path)
			earlier[path] = append(earlier[path], glossary.TypeName(row.Type))
		}
	}
	p.retyped = map[*catalog.Row]bool{}
	for _, row := range p.Event.Fields().Rows {
		var types []string
		for _, path := range before.SamePaths(row.Path) {
			types = append(types, earlier[path]...)
		}
		// What could not be read before may have had the field.
		if !slices.Contains(types, glossary.TypeName(row.Type)) && before.Has(row.Path) != catalog.Unknown {
			p.newRows = append(p.newRows, &row)
			p.retyped[&row] = len(types) > 0
		}
	}
	return p
}

// checkFieldTypes reports each new field whose name has another type in more events than it has this one.
func (r *reviewer) checkFieldTypes(p *Proposal) {
	for _, row := range p.newRows {
		key, own := glossary.Key(row.Name), glossary.TypeName(row.Type)
		if slices.Contains(containerNames, key) {
			continue
		}
		rival, events := r.index.rivalType(key, own, p.Event.ID)
		if rival == nil || !r.isNewDefinition(row) {
			continue
		}
		ids := textutil.ListFunc(events, maxRivalsNamed, func(e *catalog.Event) string { return e.ID })
		finding := catalog.Warningf(lint.RuleFieldTypeConflict, row.At, "%s is %s here, but %s in %s.", row.Name, withArticle(own), withArticle(rival.name), ids)
		if shared := r.index.sharedTypeOf(rival.sample); shared != nil {
			finding = finding.WithFix("Elsewhere it is the shared type %s. %s If it means something else, give it another name.", nameOf(shared), howToUse(shared, row.At, p.Event))
		} else {
			finding = finding.WithFix("Make it %s. If it means something else, give it another name.", withArticle(rival.name))
		}
		p.report(finding, row)
	}
}

// maxRivalsNamed is the most events that a conflict names.
const maxRivalsNamed = 3

func withArticle(typeName string) string {
	switch {
	case typeName == catalog.KindBytes.String():
		return typeName
	case strings.ContainsAny(typeName[:1], "aeiou"):
		return "an " + typeName
	}
	return "a " + typeName
}
