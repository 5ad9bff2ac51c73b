package catalog

import (
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

var drawnNames = []string{"a", "b", "c"}

// drawTypes returns the first of some objects that hold each other in fields, lists and choices.
func drawTypes(t *rapid.T) *Type {
	objects := make([]*Type, rapid.IntRange(1, 5).Draw(t, "types"))
	for i := range objects {
		objects[i] = object("Type" + strconv.Itoa(i))
	}
	anObject := rapid.Map(rapid.IntRange(0, len(objects)-1), func(i int) *Type { return objects[i] })
	for _, holder := range objects {
		for _, name := range drawnNames {
			field := Field{Name: name, Type: &Type{Kind: KindString}}
			switch rapid.IntRange(0, 4).Draw(t, "kind") {
			case 0:
				continue
			case 1:
				field.Type = anObject.Draw(t, "object")
			case 2:
				field.Type = &Type{Kind: KindArray, Elem: anObject.Draw(t, "item")}
			case 3:
				field.Type = &Type{Kind: KindUnion, Variants: []*Type{anObject.Draw(t, "first"), anObject.Draw(t, "second")}}
			}
			holder.Fields = append(holder.Fields, field)
		}
	}
	return objects[0]
}

// declares follows names through the types themselves.
func declares(t *Type, names []string) bool {
	if len(names) == 0 {
		return true
	}
	if field := t.Field(names[0]); field != nil && declares(field.Type, names[1:]) {
		return true
	}
	for inner := range t.Inner() {
		if declares(inner.Type, names) {
			return true
		}
	}
	return false
}

func TestATableNeverDeniesAFieldThatItOnlyPointsTo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		root := drawTypes(t)
		table := root.rows(nil, nil, rapid.IntRange(0, unfoldBudget).Draw(t, "budget"))
		for range 20 {
			names := rapid.SliceOfN(rapid.SampledFrom(drawnNames), 1, 6).Draw(t, "path")
			if path := strings.Join(names, "."); declares(root, names) && table.Has(path) != Yes {
				t.Fatalf("%s is declared, and the table says %v", path, table.Has(path))
			}
		}
	})
}

func TestWhetherATableHasAField(t *testing.T) {
	crate := object("Crate", Field{Name: "id", Type: &Type{Kind: KindString}}, Field{Name: "label", Type: &Type{Kind: KindUnresolved, Name: "label.json"}})
	crate.Fields = append(crate.Fields, Field{Name: "inside", Type: &Type{Kind: KindArray, Elem: crate}})
	table := crate.Rows(nil)
	for path, want := range map[string]Answer{
		"id": Yes, "inside[].inside[].id": Yes, "weight": No, "inside.weight": No, "label.text": Unknown, "inside.label.text": Unknown,
	} {
		if got := table.Has(path); got != want {
			t.Errorf("%s: got %v, want %v", path, got, want)
		}
	}
}
