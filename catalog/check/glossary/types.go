package glossary

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// FieldType is a type as it compares across formats, with the events in which a term has it.
type FieldType struct {
	Name   string
	Events []*catalog.Event
}

// UnknownType is the type of a field whose schema does not say. It disagrees with no other.
const UnknownType = "not stated"

// maxTypeDepth is how many arrays and alternatives a type's name looks into.
const maxTypeDepth = 2

// TypeName names a type by what a reader must expect. It leaves out widths,
// names and nullability, which each format spells in its own way.
func TypeName(t *catalog.Type) string { return typeName(t, maxTypeDepth) }

func typeName(t *catalog.Type, depth int) string {
	switch {
	case t == nil || depth < 0 || t.Kind == catalog.KindAny || t.Kind == catalog.KindNull || t.Kind == catalog.KindUnresolved:
		return UnknownType
	case t.Format == "date-time" || strings.Contains(t.Format, "timestamp-"):
		return "timestamp"
	case t.Format == "date":
		return "date"
	case t.Format == "uuid":
		return catalog.KindString.String()
	case t.Format == "decimal" && t.Kind == catalog.KindBytes:
		return catalog.KindNumber.String()
	case t.Kind == catalog.KindMap:
		return catalog.KindObject.String()
	case t.Kind == catalog.KindArray:
		return strings.TrimSuffix("array of "+typeName(t.Elem, depth-1), " of "+UnknownType)
	case t.Kind == catalog.KindUnion:
		return unionTypeName(t, depth)
	}
	return t.Kind.String()
}

func unionTypeName(t *catalog.Type, depth int) string {
	var shapes []string
	for _, variant := range t.Variants {
		if shape := typeName(variant, depth-1); shape != UnknownType {
			shapes = append(shapes, shape)
		}
	}
	if shapes == nil {
		return UnknownType
	}
	slices.Sort(shapes)
	return strings.Join(slices.Compact(shapes), " or ")
}

// Type returns the term's type of that name, or nil.
func (t *Term) Type(name string) *FieldType {
	if i := slices.IndexFunc(t.Types, func(s *FieldType) bool { return s.Name == name }); i >= 0 {
		return t.Types[i]
	}
	return nil
}

// TypesDisagree reports whether the term has two types that disagree.
func (t *Term) TypesDisagree() bool {
	for i, shape := range t.Types {
		if slices.ContainsFunc(t.Types[:i], func(other *FieldType) bool { return !covers(shape.Name, other.Name) && !covers(other.Name, shape.Name) }) {
			return true
		}
	}
	return false
}

// covers reports whether one type may be just a vaguer way to state another.
func covers(vague, exact string) bool {
	return vague == exact || vague == UnknownType || vague == "string" && (exact == "timestamp" || exact == "date") ||
		vague == "array" && strings.HasPrefix(exact, "array of ")
}
