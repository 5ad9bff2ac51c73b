package cloudevents

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"eventbook/catalog"
)

// Binding is how a protocol carries attributes as headers in binary mode.
type Binding struct {
	// Prefix stands before an attribute's name. MQTT has none.
	Prefix string
	// PercentEncoded reports that values are percent-encoded.
	PercentEncoded bool
}

// bindingsByProtocol holds the bindings by a word in the protocol's name. The first of each is the one to write.
var bindingsByProtocol = []struct {
	word     string
	bindings []Binding
}{
	{"kafka", []Binding{{Prefix: "ce_"}}},
	{"http", []Binding{{Prefix: "ce-", PercentEncoded: true}}},
	{"nats", []Binding{{Prefix: "ce-", PercentEncoded: true}}},
	{"googlepubsub", []Binding{{Prefix: "ce-"}}},
	{"amqp", []Binding{{Prefix: "cloudEvents_"}, {Prefix: "cloudEvents:"}}},
	{"mqtt", []Binding{{}}},
}

// anyBinding is for an event whose protocol is not known, or has no binding.
var anyBinding = []Binding{{Prefix: "ce_"}, {Prefix: "ce-"}, {Prefix: "cloudEvents_"}, {Prefix: "cloudEvents:"}}

// BindingsOf returns the ways in which an event's headers may carry attributes,
// the one to write first: as its own schema of headers names them, and as its protocols do.
func BindingsOf(event *catalog.Event) []Binding {
	bindings := protocolBindings(event)
	if event.Message.Headers == nil {
		return bindings
	}
	for _, header := range event.Message.Headers.Root().Fields {
		if name := catalog.HeaderAttribute(header.Name); name != "" {
			declared := Binding{Prefix: header.Name[:max(0, len(header.Name)-len(name))]}
			if i := slices.IndexFunc(bindings, func(b Binding) bool { return strings.EqualFold(b.Prefix, declared.Prefix) }); i >= 0 {
				declared = bindings[i]
			}
			return slices.Concat([]Binding{declared}, bindings)
		}
	}
	return bindings
}

func protocolBindings(event *catalog.Event) (bindings []Binding) {
	for _, channel := range event.Channels {
		for _, protocol := range event.Protocols(channel.Route) {
			bindings = append(bindings, bindingsFor(protocol)...)
		}
	}
	if bindings == nil {
		return anyBinding
	}
	return bindings
}

func bindingsFor(protocol string) []Binding {
	for _, known := range bindingsByProtocol {
		if strings.Contains(strings.ToLower(protocol), known.word) {
			return known.bindings
		}
	}
	return anyBinding
}

// Attribute returns the attribute that a header carries in this binding, or "".
// Without a prefix, only the specification's own attributes can be told from other headers.
func (b Binding) Attribute(header string) string {
	name, prefixed := strings.CutPrefix(strings.ToLower(header), strings.ToLower(b.Prefix))
	if !prefixed || b.Prefix == "" && !Core(header) {
		return ""
	}
	return name
}

// Encode returns an attribute's text as a header holds it.
func (b Binding) Encode(text string) string {
	if !b.PercentEncoded {
		return text
	}
	var encoded strings.Builder
	for _, c := range []byte(text) {
		if c <= ' ' || c > '~' || c == '"' || c == '%' {
			fmt.Fprintf(&encoded, "%%%02X", c)
		} else {
			encoded.WriteByte(c)
		}
	}
	return encoded.String()
}

// Decode returns the text of the attribute that a header holds. It reports false for a broken encoding.
func (b Binding) Decode(value string) (string, bool) {
	if !b.PercentEncoded {
		return value, true
	}
	if len(value) >= 2 && value[0] == '"' && value[len(value)-1] == '"' {
		// Earlier versions of the HTTP binding quoted a value as RFC 7230 does.
		value = quotedPair.ReplaceAllString(value[1:len(value)-1], "$1")
	}
	text, err := url.PathUnescape(value)
	return text, err == nil && utf8.ValidString(text)
}

var quotedPair = regexp.MustCompile(`\\(.)`)
