package payload

import (
	"context"
	"encoding/base64"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/internal/cloudevents"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/internal/member"
)

const base64Field = "data_base64"

func (c *Checker) checkCloudEvent(ctx context.Context, whole catalog.JSON, object member.Object) []catalog.Violation {
	data := object.Get(catalog.DataField)
	if !c.envelope.wrapped {
		data, violations := c.checkData(ctx, data, object.Get(base64Field))
		return appendAtNewPaths(c.envelope.check(object, data), violations)
	}
	violations := c.payload.check(ctx, whole)
	// An Avro or Protobuf record spells attributes in its own way, and not as the JSON format does.
	if object == nil || c.Event.Format() != catalog.JSONSchema {
		return appendAtNewPaths(violations, c.envelope.checkDeclared(object, data))
	}
	return appendAtNewPaths(violations, c.envelope.check(object, data))
}

// checkData returns a CloudEvent's data, from whichever member holds it, and what is wrong with it.
func (c *Checker) checkData(ctx context.Context, data, encoded catalog.JSON) (catalog.JSON, []catalog.Violation) {
	switch {
	case data != "":
		return data, member.PrefixPaths(catalog.DataField, c.payload.check(ctx, data))
	case encoded == "" && c.payload.check(ctx, "null") == nil:
		return "", nil
	case encoded == "":
		return "", []catalog.Violation{{Path: catalog.DataField, Rule: "required", Message: jsonvalue.Missing}}
	}
	decoded, err := base64.StdEncoding.DecodeString(encoded.Plain())
	switch {
	case err != nil || encoded[0] != '"':
		return "", []catalog.Violation{{Path: base64Field, Rule: catalog.CloudEvents, Message: "The value must be text in Base64."}}
	case c.Event.Format() != catalog.JSONSchema && !jsontext.Value(decoded).IsValid():
		value, violations := c.payload.decode(decoded)
		if value != nil {
			data = value.JSON()
		}
		return data, member.PrefixPaths(base64Field, violations)
	case !jsontext.Value(decoded).IsValid():
		return "", []catalog.Violation{{Path: base64Field, Rule: RuleUnchecked, Message: "The data is not JSON, so it cannot be checked. Decode it, and give it as data."}}
	}
	data = catalog.JSON(strings.TrimSpace(string(decoded)))
	return data, member.PrefixPaths(base64Field, c.payload.check(ctx, data))
}

// checkUnwrapped checks data alone against a schema of the whole CloudEvent. The
// declared attributes go with it, since the schema may choose the data's shape by them.
func (c *Checker) checkUnwrapped(ctx context.Context, data catalog.JSON) (violations []catalog.Violation) {
	whole := member.Object{{Name: catalog.DataField, Value: data}}
	for _, a := range c.envelope.attributes {
		whole = append(whole, cloudevents.Member{Name: a.name, Value: jsonvalue.Quote(a.values[0])})
	}
	for _, v := range c.payload.check(ctx, whole.JSON()) {
		rest, within := strings.CutPrefix(v.Path, catalog.DataField)
		// A fault of the whole, such as an alternative that does not fit, may lie in the data.
		if v.Path == "" || v.Unchecked() || within && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			v.Path = strings.TrimPrefix(rest, ".")
			violations = append(violations, v)
		}
	}
	return violations
}
