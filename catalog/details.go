package catalog

import (
	"slices"
	"strings"
)

// Details are all that a schema says about one value, apart from its type's
// label, its description and its fields. Every view prints these, so that none
// of them has to walk a type.
type Details struct {
	// TypeDescription is that of the value's type, where the field has another of its own.
	TypeDescription string
	// Unread lists the references, in the value's schema, that could not be read.
	Unread      []string
	Values      []Value
	Constraints []Constraint
	Default     JSON
	Examples    []JSON
	Annotations []Annotation
	// Restrictions has none of those that Unread stands for.
	Restrictions []Restriction
	// Inner leaves out the inner types if the label says all there is to say of them.
	Inner []InnerDetails
}

// InnerDetails are the details of a value's items, of its map values or of one of its alternatives.
type InnerDetails struct {
	InnerType
	Details
}

// Details returns the details of the field's value.
func (f *Field) Details() Details {
	if !f.Type.HasInner() {
		return f.ownDetails()
	}
	return f.details(map[*Type]bool{f.Type: true})
}

func (f *Field) ownDetails() Details {
	t := f.Type
	d := Details{Unread: t.Unread(), Values: f.Values(), Constraints: t.Constraints, Default: f.Default, Examples: t.Examples, Restrictions: t.Restrictions}
	d.Annotations = MergeAnnotations(f.Annotations, t.Annotations)
	if f.Description != "" && !strings.Contains(f.Description, t.Description) {
		d.TypeDescription = t.Description
	}
	if len(d.Unread) > 0 {
		d.Restrictions = slices.DeleteFunc(slices.Clone(t.Restrictions), func(r Restriction) bool { return r.Unread != "" })
	}
	return d
}

// details goes into each type that holds others only once, since types may form a cycle.
func (f *Field) details(entered map[*Type]bool) Details {
	d := f.ownDetails()
	for inner := range f.Type.Inner() {
		if inner.Description == f.Description {
			inner.Description = ""
		}
		next := InnerDetails{InnerType: inner}
		if !entered[inner.Type] {
			entered[inner.Type] = inner.Type.HasInner()
			next.Details = inner.Field().details(entered)
		}
		if f.Type.Kind == KindArray && inner.Type == f.Type.Elem && len(inner.Type.Enum) > 0 {
			// The field's own values are those of its items.
			next.Values = nil
		}
		d.Inner = append(d.Inner, next)
	}
	d.Inner = Informative(d.Inner)
	return d
}

// Informative drops the inner types of which there is nothing to say. The
// alternatives of a choice stay or go together.
func Informative(all []InnerDetails) []InnerDetails {
	keepChoice := slices.ContainsFunc(all, func(d InnerDetails) bool { return d.Of > 0 && d.isInformative() })
	return slices.DeleteFunc(all, func(d InnerDetails) bool { return !d.isInformative() && (d.Of == 0 || !keepChoice) })
}

func (d InnerDetails) isInformative() bool {
	return d.Case != "" || d.Description != "" || d.Deprecated() || d.Of > 0 && (d.Personal() || d.Type.Format != "") || !d.IsEmpty()
}

// IsEmpty reports whether there is nothing to say.
func (d Details) IsEmpty() bool {
	return d.Default == "" && d.TypeDescription == "" &&
		len(d.Unread)+len(d.Values)+len(d.Constraints)+len(d.Examples)+len(d.Annotations)+len(d.Restrictions)+len(d.Inner) == 0
}

// RootField returns a schema's root as a field without a name.
func RootField(schema Schema) *Field {
	return &Field{Type: schema.Root(), Description: schema.Root().Description, At: schema.Position()}
}
