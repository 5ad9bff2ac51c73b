package lint

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/internal/cloudevents"
)

func envelopeRules() []Rule {
	return []Rule{{
		ID: "invalid-envelope", Severity: catalog.Error, Goal: "Its envelope is a valid CloudEvent",
		Reason: "The envelope, its schema or an example breaks CloudEvents 1.0.2, so SDKs and routers may refuse the event. A schema that is silent on a required attribute, but allows it, is a warning.",
		Fix:    "Give every event `specversion` \"1.0\", `id`, `source` and `type`, and name attributes in lower-case letters and digits.",
		event: func(r *eventCheck) {
			if !r.appliesIf(r.Contract.Envelope.Format.Get() == catalog.CloudEvents) {
				return
			}
			before := len(r.notes)
			checkStatedAttributes(r)
			// An example that follows a wrong schema is no second fault.
			if checkDeclaredAttributes(r); len(r.notes) == before {
				checkExampleAttributes(r)
			}
		},
	}}
}

// checkStatedAttributes checks x-contract. What a schema implies is checked with the schema.
func checkStatedAttributes(r *eventCheck) {
	e := r.Contract.Envelope
	for name, stated := range map[string]*catalog.Text{"specversion": e.SpecVersion, "type": e.Type, "source": e.Source, "dataschema": e.DataSchema} {
		if stated == nil || stated.From != "" {
			continue
		}
		fault := cloudevents.TextFault(name, cloudevents.Template(stated.Value).Fill("x"))
		// A placeholder may stand for the scheme too.
		if fault == "" || name == "dataschema" && stated.Value[0] == '{' {
			continue
		}
		if n := r.report(stated.At, "The CloudEvents %s is %q, but %s.", name, stated.Value, fault); name == "specversion" {
			r.offerValue(n, stated.At, stated.Value, cloudevents.SpecVersion)
		}
	}
}

// attributes returns the schema that declares the envelope's attributes, and those by name.
func (r *eventCheck) attributes() (schema catalog.Schema, names []string, fields []*catalog.Field) {
	wrapped := r.Message.IsWholeCloudEvent()
	if schema = r.Message.Headers; wrapped {
		schema = r.Message.Payload
	}
	if schema == nil {
		return nil, nil, nil
	}
	all := schema.Root().Fields
	for i, field := range all {
		name := field.Name
		if !wrapped {
			name = catalog.HeaderAttribute(name)
		}
		if name != "" && !cloudevents.IsData(name) {
			names, fields = append(names, name), append(fields, &all[i])
		}
	}
	return schema, names, fields
}

func checkDeclaredAttributes(r *eventCheck) {
	schema, names, fields := r.attributes()
	if len(names) == 0 {
		return
	}
	for i, field := range fields {
		if fault := cmp.Or(cloudevents.NameFault(names[i]), typeFault(names[i], field.Type)); fault != "" {
			r.report(cmp.Or(field.At, schema.Position()), "The CloudEvents attribute %s %s.", names[i], fault).forField(&catalog.Row{Field: *field, Path: field.Name})
		}
	}
	absent := slices.DeleteFunc(cloudevents.Required(), func(name string) bool { return slices.Contains(names, name) })
	if len(absent) > 0 && !partlyUnknown(r.Message) && len(schema.Root().Variants) == 0 {
		r.report(schema.Position(), "The schema does not declare %s, which every CloudEvent has.", listNames(absent)).withItems(absent).
			warnIf(schema.Root().Content != catalog.Closed && r.Contract.Envelope.Format.From != "")
	}
}

// typeFault returns why no value of a type can be that of an attribute, or "".
func typeFault(name string, t *catalog.Type) string {
	var fault string
	for _, value := range t.Enum {
		if fault = cloudevents.ValueFault(name, value.JSON); fault == "" {
			return ""
		}
	}
	switch t.Kind {
	case catalog.KindObject, catalog.KindArray, catalog.KindMap:
		return cloudevents.ValueFault(name, "{}")
	case catalog.KindInteger, catalog.KindNumber, catalog.KindBoolean:
		if !isInstant(t) {
			return cloudevents.ValueFault(name, "1")
		}
	default:
	}
	return fault
}

func checkExampleAttributes(r *eventCheck) {
	for _, example := range r.Examples {
		var violations []catalog.Violation
		if payload := parseJSON(example.Payload); (!r.Message.IsWholeCloudEvent() || r.Format() == catalog.JSONSchema) && payload.Get("specversion") != nil {
			var members []cloudevents.Member
			for member := range payload.Members() {
				members = append(members, cloudevents.Member{Name: member.Key, Value: member.JSON()})
			}
			violations = cloudevents.Check(members)
		}
		for header := range parseJSON(example.Headers).Members() {
			name := catalog.HeaderAttribute(header.Key)
			if fault := cloudevents.TextFault(name, header.Str()); name != "" && fault != "" {
				violations = append(violations, catalog.Violation{Path: name, Message: fault})
			}
		}
		if len(violations) > 0 && !slices.Contains(r.failing, example.At) {
			r.report(example.At, "In this example, the CloudEvents attribute %s %s.", violations[0].Path, violations[0].Message)
		}
	}
}
