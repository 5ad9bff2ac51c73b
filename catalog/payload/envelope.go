package payload

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/internal/cloudevents"
	shared "eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/internal/member"
)

// maxEnvelopeFaults is the most faults that are reported for one envelope.
const maxEnvelopeFaults = shared.MaxViolations

// envelope is what a contract says about the CloudEvent around its data.
type envelope struct {
	// declared reports that the event is a CloudEvent, binary that its attributes
	// are headers, and wrapped that the payload's schema describes all of it.
	declared, binary, wrapped bool
	attributes                []attribute
	// idFrom leads from the data to the field that the id repeats.
	idFrom     member.Path
	idFromName string
}

type attribute struct {
	name, value string
	matches     func(string) bool
}

func envelopeOf(event *catalog.Event) envelope {
	stated := event.Contract.Envelope
	e := envelope{declared: stated.Format.Get() == catalog.CloudEvents, binary: stated.Mode.Get() == catalog.Binary, wrapped: event.Message.IsWholeCloudEvent()}
	for _, a := range []attribute{{name: "type", value: stated.Type.Get()}, {name: "source", value: stated.Source.Get()}, {name: "dataschema", value: stated.DataSchema.Get()}} {
		if a.value != "" {
			a.matches = cloudevents.Template(a.value).Matcher()
			e.attributes = append(e.attributes, a)
		}
	}
	if e.idFromName = stated.IDFrom.Get(); e.idFromName == "" {
		return e
	}
	layout := event.FieldIndex()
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
			violations = append(violations, catalog.Violation{Path: a.name, Rule: RuleEnvelope, Message: "The contract declares the " + a.name + " " + a.value + "."})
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
	prefix, spelled := "", map[string]string{}
	for _, header := range headers {
		if name := catalog.HeaderAttribute(header.Name); name != "" {
			attributes = append(attributes, cloudevents.Member{Name: name, Value: header.Value})
			spelled[name], prefix = header.Name, header.Name[:max(0, len(header.Name)-len(name))]
		}
	}
	if attributes == nil && (!e.declared || !e.binary) {
		return nil
	}
	violations := e.check(attributes, data)
	for i, v := range violations {
		if v.Path != HiddenKey {
			violations[i].Path = cmp.Or(spelled[v.Path], cmp.Or(prefix, "ce_")+v.Path)
		}
	}
	return slices.Compact(violations)
}
