package catalog

import (
	"cmp"
	"fmt"
	"iter"
)

// InnerType is a type that a value holds or may be, with no field in between:
// that of an array's items, of a map's values, or an alternative.
type InnerType struct {
	Type *Type
	// Step is what the type adds to a path: "[]" for items, "{}" for a map's
	// values and undeclared fields, and nothing for an alternative.
	Step string
	// Index counts a free choice from 0, up to Of. Of is 0 for anything else.
	Index, Of int
	// Notes has the type's own description, unless this use of it has another.
	Notes
	// Nullable means that the value may be null although Type does not say so.
	Nullable bool
}

// IsAlternative reports whether the type applies to only some of the values.
func (i InnerType) IsAlternative() bool { return i.Of > 0 || i.Case != "" }

// Title says what the type is to the one that holds it, as in "Each item" or
// "Alternative 1 of 3". Names and values stand between backticks.
func (i InnerType) Title() string {
	switch {
	case i.Case != "":
		return i.Case
	case i.Of > 0:
		return fmt.Sprintf("Alternative %d of %d", i.Index+1, i.Of)
	case i.Step == "[]":
		return "Each item"
	}
	return "Each value"
}

// Personal reports whether the type is marked as personal data here.
func (i InnerType) Personal() bool { return i.Field().Personal() }

// Deprecated reports whether this use of the type is marked as deprecated.
func (i InnerType) Deprecated() bool { return i.Contract.isDeprecated() }

// Field returns the type with its notes, as a field without a name.
func (i InnerType) Field() *Field {
	return &Field{Type: i.Type, Description: i.Description, Contract: i.Contract, Nullable: i.Nullable}
}

// HasInner reports whether Inner yields anything.
func (t *Type) HasInner() bool { return t.Elem != nil || len(t.Variants) > 0 }

// Inner yields the types directly within t, other than those of its fields.
func (t *Type) Inner() iter.Seq[InnerType] {
	return func(yield func(InnerType) bool) {
		if t.Elem == nil || t.yieldElem(yield) {
			t.yieldVariants("", yield)
		}
	}
}

func (t *Type) yieldElem(yield func(InnerType) bool) bool {
	step := "{}"
	if t.Kind == KindArray {
		step = "[]"
	}
	if t.Elem.Kind == KindUnion && len(t.Elem.Variants) > 0 && t.Elem.choices() == 0 {
		// The items of a tuple, or fields by the pattern of their names.
		return t.Elem.yieldVariants(step, yield)
	}
	inner := newInner(t.Elem, step, *cmp.Or(t.ElemNotes, &Notes{}))
	if t.Kind == KindObject {
		inner.Case = "Other fields"
	}
	return yield(inner)
}

func (t *Type) yieldVariants(step string, yield func(InnerType) bool) bool {
	choices := t.choices()
	for i, variant := range t.Variants {
		var notes Notes
		if i < len(t.VariantNotes) {
			notes = t.VariantNotes[i]
		}
		inner := newInner(variant, step, notes)
		if i < choices && !t.onlyAddsNull() {
			inner.Index, inner.Of = i, choices
		}
		if !yield(inner) {
			return false
		}
	}
	return true
}

func newInner(t *Type, step string, notes Notes) InnerType {
	inner := InnerType{Type: t, Step: step, Notes: notes}
	if t.onlyAddsNull() {
		inner.Type, inner.Nullable = t.Variants[0], true
	}
	inner.Description, inner.Contract = cmp.Or(inner.Description, inner.Type.Description), inner.Contract.WithDefaults(inner.Type.keys())
	return inner
}

// onlyAddsNull reports whether t is a union that stands for a shared type or null.
func (t *Type) onlyAddsNull() bool {
	return t.Kind == KindUnion && t.Nullable && len(t.Variants) == 1 && len(t.VariantNotes) == 0 && len(t.Restrictions) == 0
}

// choices counts the variants that are a free choice. Those with a Case come after them.
func (t *Type) choices() int {
	for i, notes := range t.VariantNotes {
		if notes.Case != "" {
			return i
		}
	}
	return len(t.Variants)
}

// AllInner yields the types within t at any depth, outer ones first, but does
// not pass through fields. With Rows, it reaches all that a schema says.
func (t *Type) AllInner() iter.Seq[InnerType] {
	return func(yield func(InnerType) bool) {
		// Most types hold only plain ones, and never need the map.
		var seen map[*Type]bool
		var visit func(*Type) bool
		visit = func(holder *Type) bool {
			for inner := range holder.Inner() {
				if !yield(inner) {
					return false
				}
				if !inner.Type.HasInner() || inner.Type == t || seen[inner.Type] {
					continue
				}
				if seen == nil {
					seen = map[*Type]bool{}
				}
				if seen[inner.Type] = true; !visit(inner.Type) {
					return false
				}
			}
			return true
		}
		visit(t)
	}
}

// Reachable yields t and every type below it, through fields too, each once.
func (t *Type) Reachable() iter.Seq[*Type] {
	return t.ReachableThrough(func(*Type) bool { return true })
}

// ReachableThrough is Reachable, but goes below only those types that descends accepts.
func (t *Type) ReachableThrough(descends func(*Type) bool) iter.Seq[*Type] {
	return func(yield func(*Type) bool) {
		queue, seen := []*Type{t}, map[*Type]bool{t: true}
		add := func(next *Type) {
			if !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
		for i := 0; i < len(queue) && yield(queue[i]); i++ {
			if !descends(queue[i]) {
				continue
			}
			for _, field := range queue[i].Fields {
				add(field.Type)
			}
			for inner := range queue[i].Inner() {
				add(inner.Type)
			}
		}
	}
}

// Unread returns the references that could not be read of which t itself is
// made. What lies behind them is missing from its fields and constraints.
func (t *Type) Unread() (references []string) {
	if t.Kind == KindUnresolved {
		references = append(references, t.Name)
	}
	for _, restriction := range t.Restrictions {
		if restriction.Unread != "" {
			references = append(references, restriction.Unread)
		}
	}
	return references
}
