package protobuf

import (
	"encoding/base64"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
)

// defaultOf returns a field's declared default, or nothing if it has no valid one.
func (g *graph) defaultOf(f *field) catalog.JSON {
	if !f.options.has("default") || f.repeated {
		return ""
	}
	return g.literal(f, f.options.get("default"))
}

var specialFloats = map[string]catalog.JSON{
	"inf": `"Infinity"`, "+inf": `"Infinity"`, "-inf": `"-Infinity"`, "nan": `"NaN"`,
}

// literal returns a value that an option or a comment gives for a field as
// JSON, or nothing if it is not of the field's type.
func (g *graph) literal(f *field, text string) catalog.JSON {
	kind, target := f.kind, g.targets[f]
	if target != nil && target.wrapperField() != nil {
		kind = target.wrapperField().kind
	} else if target != nil {
		if _, listed := target.numbers[text]; listed {
			return jsonvalue.Quote(text)
		}
		return ""
	}
	switch special := specialFloats[strings.ToLower(text)]; {
	case kind == protoreflect.StringKind:
		return jsonvalue.Quote(text)
	case kind == protoreflect.BytesKind:
		return jsonvalue.Quote(base64.StdEncoding.EncodeToString([]byte(text)))
	case kind == protoreflect.BoolKind && (text == "true" || text == "false"):
		return catalog.JSON(text)
	case special != "" && (kind == protoreflect.FloatKind || kind == protoreflect.DoubleKind):
		return special
	}
	if rule, _ := scalarViolation(kind, &document.Node{Type: document.String, Text: text}); rule != "" || !isNumber(text) {
		return ""
	}
	return catalog.JSON(text)
}
