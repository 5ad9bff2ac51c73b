package protobuf

import (
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
)

const wellKnownPackage = "google.protobuf."

// wellKnownJSONType is a well-known type that JSON does not write as an ordinary message.
type wellKnownJSONType struct {
	kind catalog.Kind
	json document.Kind
	// message gives the type that parses a string, and form describes that string.
	message               func() proto.Message
	form, format, pattern string
	sample                catalog.JSON
}

var wellKnownJSONTypes = map[string]*wellKnownJSONType{
	wellKnownPackage + "Timestamp": {
		kind: catalog.KindString, json: document.String, message: func() proto.Message { return &timestamppb.Timestamp{} },
		form: "a date and time as in RFC 3339", format: "date-time", sample: `"2000-01-01T00:00:01Z"`,
	},
	wellKnownPackage + "Duration": {
		kind: catalog.KindString, json: document.String, message: func() proto.Message { return &durationpb.Duration{} },
		form: "a number of seconds followed by s", pattern: `^-?\d{1,11}(\.\d{1,9})?s$`, sample: `"1.5s"`,
	},
	wellKnownPackage + "FieldMask": {
		kind: catalog.KindString, json: document.String, message: func() proto.Message { return &fieldmaskpb.FieldMask{} },
		form: "field paths in lowerCamelCase, joined by commas", pattern: `^[a-z][a-zA-Z0-9]*([.,][a-z][a-zA-Z0-9]*)*$`, sample: `"name"`,
	},
	wellKnownPackage + "Struct":    {kind: catalog.KindObject, json: document.Object, sample: `{"key":1}`},
	wellKnownPackage + "Any":       {kind: catalog.KindObject, json: document.Object, sample: `{}`},
	wellKnownPackage + "ListValue": {kind: catalog.KindArray, json: document.Array, sample: `[1]`},
	wellKnownPackage + "Value":     {kind: catalog.KindAny, sample: `1`},
	wellKnownPackage + "NullValue": {kind: catalog.KindNull, json: document.Null, sample: `null`},
}

func (d *definition) wellKnownType() *wellKnownJSONType { return wellKnownJSONTypes[d.fullName] }

// wrapperField returns the one field of a wrapper such as Int32Value, or nil.
func (d *definition) wrapperField() *field {
	if strings.HasPrefix(d.fullName, wellKnownPackage) && strings.HasSuffix(d.fullName, "Value") &&
		len(d.fields) == 1 && d.fields[0].typeName == "" {
		return d.fields[0]
	}
	return nil
}

func (t *wellKnownJSONType) display(name string) *catalog.Type {
	shown := &catalog.Type{Kind: t.kind, Native: name, Format: t.format}
	if t.kind == catalog.KindObject {
		shown.Content = catalog.Open
	}
	if t.pattern != "" {
		shown.Constraints = []catalog.Constraint{{Name: "pattern", Value: t.pattern}}
	}
	return shown
}

func (c *checker) wellKnown(d *definition, n *document.Node) {
	t := d.wellKnownType()
	switch {
	case t.kind == catalog.KindAny:
	case n.Type != t.json:
		c.mismatch(jsonvalue.Describe(t.json), n)
	case t.message != nil && protojson.Unmarshal([]byte(n.JSON()), t.message()) != nil:
		c.Fail("format", "The value must be %s.", t.form)
	case d.name() == "Any" && len(n.Items) > 0 && n.Get("@type").Kind() != document.String:
		mark := c.Field("@type")
		c.Fail("required", jsonvalue.Missing)
		c.Leave(mark)
	}
}
