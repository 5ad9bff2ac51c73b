package change

import (
	"slices"

	"eventbook/catalog"
)

// A verdict can be Yes although a field gains a value that its readers have never heard of: an open
// alternative that does not know the field takes anything for it. Code that reads the field
// does not. So null, or a value of an enum, is known only if some definition of the field allows it.

// typesByPath holds the types that a table gives each path, with those of items, of a
// map's values and of alternatives. A field that may be null also has one of that kind.
type typesByPath map[string][]*catalog.Type

func newTypesByPath(table catalog.Table) typesByPath {
	types := typesByPath{}
	for _, row := range table.Rows {
		types.add(row.Path, row.Type, map[*catalog.Type]bool{})
		if row.MayBeNull() {
			types[row.Path] = append(types[row.Path], &catalog.Type{Kind: catalog.KindNull})
		}
	}
	return types
}

func (types typesByPath) add(path string, t *catalog.Type, seen map[*catalog.Type]bool) {
	if t == nil || seen[t] {
		return
	}
	seen[t] = true
	types[path] = append(types[path], t)
	for _, variant := range t.Variants {
		types.add(path, variant, seen)
	}
	if t.Kind == catalog.KindArray {
		types.add(path+"[]", t.Elem, seen)
	} else {
		types.add(path+"{}", t.Elem, seen)
	}
}

// some reports whether a type of a path meets a test. A path without any, such as the root, is left to the verdict.
func (types typesByPath) some(path string, test func(*catalog.Type) bool) bool {
	return len(types[path]) == 0 || slices.ContainsFunc(types[path], test)
}

// nullClass is the class of a change that lets the publisher send null.
func (w *schemaDiff) nullClass(at location) Class {
	return w.classOfNewValues(func() bool {
		return w.oldTypes().some(at.oldPath, func(t *catalog.Type) bool {
			return t.Nullable || t.Kind == catalog.KindNull || t.Kind == catalog.KindAny && len(t.Enum) == 0
		})
	})
}

// valuesClass is the class of a change that lets the publisher send some values, or any if there are none.
func (w *schemaDiff) valuesClass(at location, values []catalog.Value) Class {
	return w.classOfNewValues(func() bool {
		var listed []catalog.Value
		return w.oldTypes().some(at.oldPath, func(t *catalog.Type) bool {
			listed = append(listed, t.Enum...)
			takesAny := len(t.Enum) == 0 && t.Kind != catalog.KindNull && t.Kind != catalog.KindUnion
			return takesAny || len(values) > 0 && missingValues(values, listed, catalog.JSON.Plain) == ""
		})
	})
}

func (w *schemaDiff) classOfNewValues(areKnown func() bool) Class {
	return breakingIf(!w.sendersSide && (!w.forwardCompatible || !areKnown()))
}
