package api

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"

	"eventbook/catalog"
)

// keyedView is a view whose members come, in part, from a table of contract keys.
type keyedView interface {
	describeKeys(c components, object *jsonschema.Schema)
}

// keysIn returns the top-level keys of a table that lie in some areas.
func keysIn[Block any](table *catalog.KeyTable[Block], areas ...catalog.Area) []catalog.Key[Block] {
	return slices.DeleteFunc(slices.Clone(table.Keys), func(key catalog.Key[Block]) bool { return !slices.Contains(areas, key.Area) })
}

// jsonObject builds an object whose members keep their order. It is nil while it has none.
type jsonObject jsontext.Value

func (o *jsonObject) add(name string, value []byte) {
	if len(*o) == 0 {
		*o = append(*o, '{')
	} else {
		(*o)[len(*o)-1] = ','
	}
	*o = slices.Concat(*o, quoted(name), []byte(":"), value, []byte("}"))
}

func quoted(text string) []byte {
	// Bytes that are not UTF-8 come out as replacement characters.
	value, _ := jsontext.AppendQuote(nil, text)
	return value
}

func quotedList(items []string) []byte {
	list := []byte{'['}
	for i, item := range items {
		if i > 0 {
			list = append(list, ',')
		}
		list = append(list, quoted(item)...)
	}
	return append(list, ']')
}

// alwaysListed is the key that is written as an empty list when it is not stated.
const alwaysListed = "uses"

// keysJSON returns an object with what a block states under some keys, or nil if it states none.
func keysJSON[Block any](keys []catalog.Key[Block], block *Block) jsontext.Value {
	var object jsonObject
	for i := range keys {
		key := &keys[i]
		switch stated := key.Statements(block); {
		case len(stated) == 0:
			if key.Path == alwaysListed {
				object.add(key.Name, quotedList(nil))
			}
		case key.Keys != nil:
			object.add(key.Name, keysJSON(key.Keys, block))
		case stated[0].Items != nil:
			object.add(key.Name, quotedList(stated[0].Items))
		default:
			object.add(key.Name, quoted(stated[0].Text))
			if period, ok := key.Field(block).(**catalog.Fact[time.Duration]); ok {
				object.addPeriodDetails(*period)
			}
		}
	}
	return jsontext.Value(object)
}

// addPeriodDetails gives programs a period in seconds, unless it is forever, and its source.
func (o *jsonObject) addPeriodDetails(period *catalog.Fact[time.Duration]) {
	if seconds := int64(period.Value / time.Second); seconds != 0 && period.Value != catalog.Forever {
		o.add("seconds", strconv.AppendInt(nil, seconds, 10))
	}
	if period.From != "" {
		o.add("from", quoted(period.From))
	}
}

// describeKeys adds to an object's schema the members that keysJSON may write.
func describeKeys[Block any](c components, object *jsonschema.Schema, keys []catalog.Key[Block]) {
	add := func(name string, schema *jsonschema.Schema) {
		object.Properties[name] = schema
		object.PropertyOrder = append(object.PropertyOrder, name)
	}
	for _, key := range keys {
		switch {
		case key.Keys != nil:
			group := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
			describeKeys(c, group, key.Keys)
			name := strings.ToUpper(key.Name[:1]) + key.Name[1:]
			c[name] = group
			add(key.Name, &jsonschema.Schema{Ref: "#/components/schemas/" + name})
		case key.Kind.IsList():
			add(key.Name, &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}})
		default:
			add(key.Name, &jsonschema.Schema{Type: "string"})
		}
		if key.Kind == catalog.PeriodValue {
			add("seconds", &jsonschema.Schema{Type: "integer"})
			add("from", &jsonschema.Schema{Type: "string"})
		}
		if key.Path == alwaysListed {
			object.Required = append(object.Required, key.Name)
		}
	}
}
