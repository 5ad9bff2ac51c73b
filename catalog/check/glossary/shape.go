package glossary

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// Shape is a type as it compares across formats, with the events in which a term has it.
type Shape struct {
	Name   string
	Events []*catalog.Event
}

// Unknown is the shape of a field whose schema does not say. It disagrees with no other.
const Unknown = "not stated"

// shapeDepth is how many arrays and alternatives a shape looks into.
const shapeDepth = 2

// ShapeOf names a type by what a reader must expect. It leaves out widths,
// names and nullability, which each format spells in its own way.
func ShapeOf(t *catalog.Type) string { return shapeOf(t, shapeDepth) }

func shapeOf(t *catalog.Type, depth int) string {
	switch {
	case t == nil || depth < 0 || t.Kind == catalog.KindAny || t.Kind == catalog.KindNull || t.Kind == catalog.KindUnresolved:
		return Unknown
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
		return strings.TrimSuffix("array of "+shapeOf(t.Elem, depth-1), " of "+Unknown)
	case t.Kind == catalog.KindUnion:
		return unionShape(t, depth)
	}
	return t.Kind.String()
}

func unionShape(t *catalog.Type, depth int) string {
	var shapes []string
	for _, variant := range t.Variants {
		if shape := shapeOf(variant, depth-1); shape != Unknown {
			shapes = append(shapes, shape)
		}
	}
	if shapes == nil {
		return Unknown
	}
	slices.Sort(shapes)
	return strings.Join(slices.Compact(shapes), " or ")
}

// Shape returns the term's shape of that name, or nil.
func (t *Term) Shape(name string) *Shape {
	if i := slices.IndexFunc(t.Shapes, func(s *Shape) bool { return s.Name == name }); i >= 0 {
		return t.Shapes[i]
	}
	return nil
}

// Disputed reports whether the term has two types that disagree.
func (t *Term) Disputed() bool {
	for i, shape := range t.Shapes {
		if slices.ContainsFunc(t.Shapes[:i], func(other *Shape) bool { return !covers(shape.Name, other.Name) && !covers(other.Name, shape.Name) }) {
			return true
		}
	}
	return false
}

// covers reports whether one shape may be just a vaguer way to state another.
func covers(vague, exact string) bool {
	return vague == exact || vague == Unknown || vague == "string" && (exact == "timestamp" || exact == "date") ||
		vague == "array" && strings.HasPrefix(exact, "array of ")
}
