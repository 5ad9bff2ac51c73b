package payload

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/internal/cloudevents"
	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/internal/member"
)

// maxEnvelopeFaults is the most faults that are reported for one envelope.
const maxEnvelopeFaults = jsonvalue.MaxViolations

// envelope is what a contract says about the CloudEvent around its data.
type envelope struct {
	// declared reports that the event is a CloudEvent, binary that its attributes
	// are headers, and wrapped that the payload's schema describes all of it.
	declared, binary, wrapped bool
	// structured reports that it travels as one JSON object, on every channel and from every sender.
	structured bool
	attributes []attribute
	bindings   []cloudevents.Binding
	// idFrom leads from the data to the field that the id repeats.
	idFrom     member.Path
	idFromName string
}

// attribute has the values that the event's channels and senders declare, its own first, and a matcher for each.
type attribute struct {
	name     string
	values   []string
	matchers []func(string) bool
}

func (a attribute) matches(value string) bool {
	return slices.ContainsFunc(a.matchers, func(matches func(string) bool) bool { return matches(value) })
}

// declaredAttributes returns those for which the first of some contracts states a value.
func declaredAttributes(contracts []*catalog.Contract) []attribute {
	all := []attribute{{name: "type"}, {name: "source"}, {name: dataSchemaAttribute}}
	for n, contract := range contracts {
		stated := contract.Envelope
		for i, value := range []string{stated.Type.Get(), stated.Source.Get(), stated.DataSchema.Get()} {
			if a := &all[i]; value != "" && (n == 0 || a.values != nil) && !slices.Contains(a.values, value) {
				a.values, a.matchers = append(a.values, value), append(a.matchers, cloudevents.Template(value).Matcher())
			}
		}
	}
	return slices.DeleteFunc(all, func(a attribute) bool { return a.values == nil })
}

func envelopeOf(event *catalog.Event) envelope {
	stated := event.Contract.Envelope
	e := envelope{declared: stated.Format.Get() == catalog.CloudEvents, binary: stated.Mode.Get() == catalog.Binary, wrapped: event.Message.IsWholeCloudEvent()}
	contracts := event.Contracts()
	e.bindings, e.attributes = cloudevents.BindingsOf(event), declaredAttributes(contracts)
	e.structured = e.declared && event.Format() == catalog.JSONSchema &&
		!slices.ContainsFunc(contracts, func(c *catalog.Contract) bool { return c.Envelope.Mode.Get() != catalog.Structured })
	if e.idFromName = stated.IDFrom.Get(); e.idFromName == "" {
		return e
	}
	layout := event.WholeFieldIndex()
	if spot := layout.Locate(e.idFromName); !spot.Header {
		e.idFrom = member.PathOf(layout.Fields, spot.Row)
	}
	if e.wrapped && len(e.idFrom) > 0 {
		if e.idFrom[0] != catalog.DataField {
			e.idFrom = nil
		} else {
			e.idFrom = e.idFrom[1:]
		}
	}
	return e
}

// check holds attributes against the specification, and then against the contract.
func (e *envelope) check(attributes member.Object, data catalog.JSON) []catalog.Violation {
	violations := cloudevents.Check(attributes)
	for i, v := range violations {
		violations[i].Message = "This attribute " + v.Message + "."
		if v.Path != base64Field && !fieldLike.MatchString(v.Path) {
			violations[i].Path = HiddenKey
		}
	}
	return appendAtNewPaths(violations[:min(len(violations), maxEnvelopeFaults)], e.checkDeclared(attributes, data))
}

func (e *envelope) checkDeclared(attributes member.Object, data catalog.JSON) (violations []catalog.Violation) {
	for _, a := range e.attributes {
		if value := (member.Path{}).Get(attributes.Get(a.name)); value != "" && !a.matches(value.Plain()) {
			violations = append(violations, catalog.Violation{Path: a.name, Rule: RuleEnvelope, Message: "The contract declares the " + a.name + " " + strings.Join(a.values, " or ") + "."})
		}
	}
	if id := attributes.Get("id"); len(e.idFrom) > 0 && id != "" {
		if from := e.idFrom.Get(data); from != "" && from != id && from.Plain() != id.Plain() {
			violations = append(violations, catalog.Violation{Path: "id", Rule: RuleEnvelope, Message: "The id must be the same as the field " + e.idFromName + "."})
		}
	}
	return violations
}

// checkHeaders checks the attributes of a CloudEvent in binary mode, if headers hold one.
func (e *envelope) checkHeaders(headers member.Object, data catalog.JSON) []catalog.Violation {
	var attributes member.Object
	var faults []catalog.Violation
	prefix, headerOf := e.bindings[0].Prefix, map[string]string{}
	for _, header := range headers {
		name, binding, fault := e.attributeIn(header.Name)
		if name == "" {
			continue
		}
		value, decodable := decodeHeader(binding, header.Value)
		if fault == "" && !decodable {
			fault = "This header must be UTF-8 in percent-encoding."
		}
		if fault == "" {
			prefix = binding.Prefix
		} else if len(faults) < maxEnvelopeFaults {
			faults = append(faults, catalog.Violation{Path: redactedName(header.Name), Rule: catalog.CloudEvents, Message: fault})
		}
		attributes, headerOf[name] = append(attributes, cloudevents.Member{Name: name, Value: value}), header.Name
	}
	if attributes == nil && (!e.declared || !e.binary) {
		return nil
	}
	violations := e.check(attributes, data)
	for i, v := range violations {
		if v.Path != HiddenKey {
			violations[i].Path = cmp.Or(headerOf[v.Path], prefix+v.Path)
		}
	}
	return appendAtNewPaths(slices.Compact(faults), violations)
}

// attributeIn returns the attribute that a header carries, or "". There is a
// fault if the header is named as for another protocol than the event's.
func (e *envelope) attributeIn(header string) (name string, binding cloudevents.Binding, fault string) {
	for _, binding := range e.bindings {
		// Without a prefix, only the contract tells that a header is an attribute.
		if name := binding.Attribute(header); name != "" && (binding.Prefix != "" || e.declared && e.binary) {
			return name, binding, ""
		}
	}
	fault = "On this event's protocol, the header of an attribute must start with " + e.bindings[0].Prefix + "."
	if e.bindings[0].Prefix == "" {
		fault = "On this event's protocol, the header of an attribute must have no prefix."
	}
	return catalog.HeaderAttribute(header), cloudevents.Binding{}, fault
}

// isIn reports whether headers carry any attribute.
func (e *envelope) isIn(headers catalog.JSON) bool {
	return slices.ContainsFunc(member.Of(headers), func(header cloudevents.Member) bool {
		name, _, _ := e.attributeIn(header.Name)
		return name != ""
	})
}

const dataSchemaAttribute = "dataschema"

// dataSchemaIn returns the dataschema that headers carry, or "".
func (e *envelope) dataSchemaIn(headers catalog.JSON) string {
	for _, header := range member.Of(headers) {
		if name, binding, _ := e.attributeIn(header.Name); name == dataSchemaAttribute {
			value, _ := decodeHeader(binding, header.Value)
			return value.Plain()
		}
	}
	return ""
}

func decodeHeader(binding cloudevents.Binding, value catalog.JSON) (catalog.JSON, bool) {
	if !binding.PercentEncoded || !strings.HasPrefix(string(value), `"`) {
		return value, true
	}
	text, ok := binding.Decode(value.Plain())
	return jsonvalue.Quote(text), ok
}

// redactedName hides a name that does not read like a field's, since it may be a value.
func redactedName(name string) string {
	if fieldLike.MatchString(strings.Replace(name, ":", "_", 1)) {
		return name
	}
	return HiddenKey
}
