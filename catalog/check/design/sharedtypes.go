package design

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"

	"eventbook/catalog"
	"eventbook/catalog/check/glossary"
	"eventbook/catalog/check/lint"
)

// A new object spells a shared type out again if at least minSharedFields of
// their fields have the same names, and those are minSharedShare of the fields of each.
const (
	minSharedFields = 2
	minSharedShare  = 0.75
)

// checkSpelledOutTypes reports each new object that has the fields of a shared type, and is not that type.
func (r *reviewer) checkSpelledOutTypes(p *Proposal) {
	for _, row := range p.newRows {
		object := objectOf(row.Type)
		if len(object.Fields) < minSharedFields || r.index.sharedTypeOf(object) != nil {
			continue
		}
		shared := r.index.sharedTypeLike(object, p.Event.Format())
		if shared == nil || !r.isNewDefinition(row) {
			continue
		}
		finding := catalog.Warningf(lint.RuleFieldTypeConflict, row.At, "%s spells out the shared type %s again.", row.Name, nameOf(shared))
		p.report(finding.WithFix("%s", howToUse(shared, row.At, p.Event)), row)
	}
}

func nameOf(shared *catalog.SharedType) string { return cmp.Or(shared.Schema.Root().Name, shared.Name) }

// objectOf returns the type of a list's items, and any other type itself.
func objectOf(t *catalog.Type) *catalog.Type {
	if t.Kind == catalog.KindArray && t.Elem != nil {
		return t.Elem
	}
	return t
}

// sharedTypeOf returns the shared type that a type is, or nil. Two readings of a
// file give two Types, so a type is known by where its first field is written.
func (x *Index) sharedTypeOf(t *catalog.Type) *catalog.SharedType {
	if t = objectOf(t); len(t.Fields) == 0 {
		return nil
	}
	return x.build().sharedByPosition[t.Fields[0].At]
}

// sharedTypeLike returns the shared type whose fields are most like an object's, or nil.
// Only a type in the object's own format could be used in its place.
func (x *Index) sharedTypeLike(object *catalog.Type, format catalog.Format) (best *catalog.SharedType) {
	common := map[*catalog.SharedType]int{}
	for _, field := range object.Fields {
		for _, shared := range x.build().sharedByField[glossary.Key(field.Name)] {
			common[shared]++
		}
	}
	bestShare := 0.0
	for shared, count := range common {
		share := float64(count) / float64(max(len(object.Fields), len(shared.Schema.Root().Fields)))
		if count < minSharedFields || share < minSharedShare || shared.Schema.Format() != format {
			continue
		}
		if share > bestShare || share == bestShare && shared.ID < best.ID {
			best, bestShare = shared, share
		}
	}
	return best
}

// howToUse says what to write at a position of an event's schema in order to use a shared type.
func howToUse(shared *catalog.SharedType, at catalog.Position, event *catalog.Event) string {
	file := shared.Schema.Position().File
	switch {
	case shared.Schema.Format() != event.Format() || catalog.SourceOf(file) != catalog.SourceOf(at.File):
		return fmt.Sprintf("It is defined in `%s`.", file)
	case event.Format() != catalog.JSONSchema:
		return fmt.Sprintf("Use the type `%s` of `%s`.", nameOf(shared), file)
	}
	// Both paths start from the catalog's root, so there is always a way from one to the other.
	relative, _ := filepath.Rel(path.Dir(at.File), file)
	return fmt.Sprintf("Write `$ref: %s` in its place.", filepath.ToSlash(relative))
}
