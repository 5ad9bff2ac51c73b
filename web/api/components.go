package api

import (
	"path"
	"reflect"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"
)

// components holds the schemas of structs by name. The library's own inference
// would name none, let every list be null, and forbid the keys that are yet to come.
type components map[string]*jsonschema.Schema

// schemaFor returns the schema of what Write makes of a type.
func (c components) schemaFor(t reflect.Type) *jsonschema.Schema {
	switch t {
	case reflect.TypeFor[jsontext.Value]():
		return &jsonschema.Schema{Description: "Any JSON value."}
	case reflect.TypeFor[time.Time]():
		return &jsonschema.Schema{Type: "string", Format: "date-time"}
	case reflect.TypeFor[eventList]():
		t = reflect.TypeFor[[]Event]()
	}
	switch t.Kind() {
	case reflect.Pointer:
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{c.schemaFor(t.Elem()), {Type: "null"}}}
	case reflect.Slice:
		return &jsonschema.Schema{Type: "array", Items: c.schemaFor(t.Elem())}
	case reflect.Struct:
		name := componentName(t)
		if c[name] == nil {
			c[name] = &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
			c.addFields(c[name], t)
			if keyed, ok := reflect.TypeAssert[keyedView](reflect.Zero(t)); ok {
				keyed.describeKeys(c, c[name])
			}
		}
		return &jsonschema.Schema{Ref: "#/components/schemas/" + name}
	case reflect.String:
		return &jsonschema.Schema{Type: "string"}
	case reflect.Bool:
		return &jsonschema.Schema{Type: "boolean"}
	case reflect.Int, reflect.Int32, reflect.Int64:
		return &jsonschema.Schema{Type: "integer"}
	}
	return &jsonschema.Schema{}
}

func (c components) addFields(object *jsonschema.Schema, t reflect.Type) {
	for _, field := range reflect.VisibleFields(t) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" {
			continue
		}
		if !strings.Contains(options, "omit") {
			object.Required = append(object.Required, name)
		} else if field.Type.Kind() == reflect.Pointer {
			// A nil one is left out, and so is never null.
			field.Type = field.Type.Elem()
		}
		object.Properties[name] = c.schemaFor(field.Type)
		object.PropertyOrder = append(object.PropertyOrder, name)
	}
}

// componentName returns "Event", "TeamList" for a List of teams, or "PayloadFault" for another package's type.
func componentName(t reflect.Type) string {
	name := strings.TrimSuffix(strings.TrimPrefix(t.Name(), "json"), "View")
	if generic, argument, ok := strings.Cut(name, "["); ok {
		return strings.Trim(path.Ext(argument), ".]") + generic
	}
	if t.PkgPath() != reflect.TypeFor[Event]().PkgPath() {
		name = path.Base(t.PkgPath()) + name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}
