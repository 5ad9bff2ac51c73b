package generate

import (
	"cmp"
	"strconv"

	"eventbook/catalog"
)

func (d *generator) array(t *catalog.Type, at target) {
	elem, contained := cmp.Or(t.Elem, &catalog.Type{}), containedTypes(t)
	count := clamp(t, "minItems", "maxItems", max(d.itemCount(t, at), len(contained)))
	d.out = append(d.out, '[')
	for i := 0; i < count && len(d.out) <= MaxSize; i++ {
		if i > 0 {
			d.out = append(d.out, ',')
		}
		item := elem
		if isTuple(t) {
			item = elem.Variants[min(i, len(elem.Variants)-1)]
		}
		// The array is retried when too few items are of a wanted type, and then all of them are.
		if i < len(contained) || len(contained) > 0 && at.retry > 0 {
			item = narrowed(item, contained[i%len(contained)])
		}
		d.value(item, d.newTarget(target{path: at.path + "[" + strconv.Itoa(i) + "]", name: at.name, parentName: at.parentName, index: i}))
	}
	d.out = append(d.out, ']')
}

func isTuple(t *catalog.Type) bool { return t.Native == "tuple" && len(t.Elem.Variants) > 0 }

// itemCount returns how many items to write, before the array's bounds are applied.
func (d *generator) itemCount(t *catalog.Type, at target) int {
	switch {
	case t.Elem != nil && d.isRecursive(t.Elem), d.onlyRequired() && !isTuple(t) && at.retry == 0:
		return 0
	case d.random:
		return at.rng.IntN(4)
	case isTuple(t) && at.retry == 0:
		return len(t.Elem.Variants)
	case t.Elem == nil:
		return at.retry % maxAttempts
	}
	return (1 + at.retry) % maxAttempts
}

// containedTypes returns the types that some of an array's items must have.
func containedTypes(t *catalog.Type) []*catalog.Type {
	types := shapesOf(t, "contains")
	for inner := range t.Inner() {
		if inner.Step == "" && inner.Case != "" && inner.Type.Name == "" && inner.Type.Elem != nil {
			types = append(types, inner.Type.Elem)
		}
	}
	return types
}
