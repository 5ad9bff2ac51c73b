package catalog_test

import (
	"reflect"
	"testing"

	"eventbook/catalog"
)

// TestEveryFieldHasAKey catches a field that is added to a block and not to its table.
func TestEveryFieldHasAKey(t *testing.T) {
	wantKeyForEveryField(t, catalog.ContractKeys)
	wantKeyForEveryField(t, catalog.ConsumerKeys)
}

func wantKeyForEveryField[Block any](t *testing.T, table *catalog.KeyTable[Block]) {
	t.Helper()
	block := new(Block)
	keys := map[any]int{}
	for _, key := range table.Leaves {
		keys[key.Field(block)]++
		if key.Written != nil {
			keys[key.Written(block)]++
		}
	}
	var visit func(name string, value reflect.Value)
	visit = func(name string, value reflect.Value) {
		if value.Kind() == reflect.Struct {
			for field, member := range value.Fields() {
				visit(name+"."+field.Name, member)
			}
		} else if count := keys[value.Addr().Interface()]; count != 1 {
			t.Errorf("%s has %d keys in its table, want 1", name, count)
		}
	}
	visit(reflect.TypeFor[Block]().Name(), reflect.ValueOf(block).Elem())
}
