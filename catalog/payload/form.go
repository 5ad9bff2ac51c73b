package payload

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/internal/cloudevents"
	"eventbook/catalog/internal/member"
)

// Form is how a JSON value holds a message.
type Form string

// The forms.
const (
	Data        Form = "data"       // The business payload alone.
	CloudEvent  Form = "cloudevent" // A whole CloudEvent in structured mode.
	WithHeaders Form = "headers"    // An object of headers and a payload, as in an AsyncAPI example.
)

// The members of a value in the form WithHeaders.
const (
	HeadersMember = "headers"
	PayloadMember = "payload"
)

// isPlainlyData reports that a text is not in another form and is no Kafka record, without parsing it.
func (c *Checker) isPlainlyData(message catalog.JSON) bool {
	if c.envelope.declared || c.envelope.wrapped || c.encoding() != JSON || !strings.HasPrefix(string(message), "{") {
		return false
	}
	// Each of the others needs one of these members, whose name may be written with an escape.
	for _, mark := range [...]string{`specversion"`, HeadersMember + `"`, `offset"`, `\u00`} {
		if strings.Contains(string(message), mark) {
			return false
		}
	}
	return true
}

// formOf tells the form by the members that the schema cannot account for.
func (c *Checker) formOf(object member.Object) Form {
	paired := len(object) == 2 && strings.HasPrefix(string(object.Get(HeadersMember)), "{") && object.Get(PayloadMember) != ""
	if paired && !c.payload.root.Declares(HeadersMember) && (!c.payload.root.Declares(PayloadMember) || c.Event.Message.Headers != nil) {
		return WithHeaders
	}
	return c.bodyForm(object)
}

func (c *Checker) bodyForm(object member.Object) Form {
	if c.envelope.wrapped {
		if c.isUnwrapped(object) {
			return Data
		}
		return CloudEvent
	}
	foreign := func(name string) bool { return object.Get(name) != "" && !c.payload.root.Declares(name) }
	attributes := 0
	for _, name := range cloudevents.Required() {
		if object.Get(name) != "" {
			attributes++
		}
	}
	data := foreign(catalog.DataField) || foreign(base64Field)
	switch {
	case foreign("specversion") && (c.envelope.declared || data || attributes > 2):
		return CloudEvent
	// An envelope that has lost its specversion is still one.
	case data && c.envelope.declared && attributes > 1:
		return CloudEvent
	}
	return Data
}

// isUnwrapped reports whether a value is plainly the data alone, although the
// schema describes a whole CloudEvent.
func (c *Checker) isUnwrapped(object member.Object) bool {
	data := c.payload.root.Field(catalog.DataField)
	if data == nil || len(c.payload.root.Variants) > 0 {
		return false
	}
	ofData := func(m cloudevents.Member) bool { return data.Type.Field(m.Name) != nil }
	ofEnvelope := func(m cloudevents.Member) bool {
		return m.Name == "specversion" || cloudevents.IsData(m.Name) || !ofData(m) && cloudevents.Core(m.Name)
	}
	return slices.ContainsFunc(object, ofData) && !slices.ContainsFunc(object, ofEnvelope)
}
