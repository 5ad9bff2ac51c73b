package copies

import (
	"slices"

	"eventbook/catalog"
)

func sameDigest(a, b catalog.Schema) bool { return a != nil && b != nil && a.Digest() == b.Digest() }

// sameFields reports whether two schemas, which may be nil, have the same fields at every level, of the same kinds.
func sameFields(a, b catalog.Schema) bool { return comparison{}.schemas(a, b) }

// wraps reports whether a schema is an envelope around another, which a build has put into one of its fields.
func wraps(outer, inner catalog.Schema) bool {
	if outer == nil || inner == nil || len(inner.Root().Fields) == 0 || sameFields(outer, inner) {
		return false
	}
	return slices.ContainsFunc(outer.Root().Fields, func(field catalog.Field) bool {
		return comparison{seen: map[[2]*catalog.Type]bool{}}.types(field.Type, inner.Root())
	})
}

// sameRules reports whether two schemas also agree in their values and bounds.
// Their descriptions, and how they are split into named types, may still differ.
func sameRules(a, b catalog.Schema) bool { return comparison{rules: true}.schemas(a, b) }

type comparison struct {
	rules bool
	// seen holds the pairs that are equal or are being compared, since a type may contain itself.
	seen map[[2]*catalog.Type]bool
}

func (c comparison) schemas(a, b catalog.Schema) bool {
	if a == nil || b == nil || a == b {
		return a == b
	}
	c.seen = map[[2]*catalog.Type]bool{}
	return a.Format() == b.Format() && c.types(a.Root(), b.Root())
}

func (c comparison) types(a, b *catalog.Type) bool {
	if a == nil || b == nil || c.seen[[2]*catalog.Type{a, b}] {
		return (a == nil) == (b == nil)
	}
	c.seen[[2]*catalog.Type{a, b}] = true
	if a.Kind != b.Kind || a.Native != b.Native || len(a.Fields) != len(b.Fields) || c.rules && !sameValues(a, b) {
		return false
	}
	for i, field := range a.Fields {
		other := &b.Fields[i]
		if other.Name != field.Name {
			other = b.Field(field.Name)
		}
		if other == nil || !c.fields(&field, other) {
			return false
		}
	}
	return c.types(a.Elem, b.Elem) && slices.EqualFunc(a.Variants, b.Variants, c.types)
}

func (c comparison) fields(a, b *catalog.Field) bool {
	sameRules := a.Default == b.Default && (a.Nullable || a.Type.Nullable) == (b.Nullable || b.Type.Nullable)
	return a.Required == b.Required && a.Number == b.Number && (sameRules || !c.rules) && c.types(a.Type, b.Type)
}

func sameValues(a, b *catalog.Type) bool {
	if a.Kind == catalog.KindUnresolved {
		return a.Name == b.Name
	}
	return a.Format == b.Format && a.Content == b.Content &&
		len(a.Constraints) == len(b.Constraints) &&
		!slices.ContainsFunc(a.Constraints, func(c catalog.Constraint) bool { return !slices.Contains(b.Constraints, c) }) &&
		slices.EqualFunc(a.Enum, b.Enum, func(a, b catalog.Value) bool { return a.JSON == b.JSON }) &&
		slices.EqualFunc(a.Restrictions, b.Restrictions, func(a, b catalog.Restriction) bool { return a.Text == b.Text && a.Source == b.Source })
}
