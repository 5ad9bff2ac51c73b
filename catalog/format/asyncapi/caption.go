package asyncapi

import (
	"cmp"
	"regexp"
	"strings"

	"eventbook/catalog"
)

// convertedKey matches the keys that converting a document to AsyncAPI 3 gives its nameless messages.
var convertedKey = regexp.MustCompile(`(^|\.)(publish|subscribe)\.message(\.\d+)?$|^message$`)

// caption labels a message whose name says nothing, or is shared with the other
// messages of its channel. The name stays, since URLs are made of it.
func (r *reader) caption(m *catalog.Message, all traitLayers, where nameHints) {
	c := where.channel
	switch {
	case c == nil:
	case c.generated:
		// FastStream calls a payload that is no class of the author's after the handler too.
		if m.Caption, m.Unnamed = r.payloadTitle(m, all), true; m.Caption == "" || strings.Contains(m.Caption, ":") {
			m.Caption = c.route.Topic
		}
	case convertedKey.MatchString(m.Name):
		if m.Title == "" && where.siblingCount > 1 {
			m.Caption = r.payloadTitle(m, all)
		}
		m.Title, m.Unnamed = cmp.Or(m.Title, c.route.Address), true
	case m.Unnamed && where.siblingCount > 1 && m.Name == c.route.Address:
		m.Caption = r.payloadTitle(m, all)
	}
}

// payloadTitle returns what a payload is called: its title, the last step of
// the reference to it, or the constant that tells it from its alternatives.
func (r *reader) payloadTitle(m *catalog.Message, all traitLayers) string {
	n, _ := r.schemaNode(all, "payload")
	if title := cmp.Or(r.followSilently(n).Get("title").Str(), targetName(n.Ref().Str())); title != "" || m.Payload == nil {
		return title
	}
	var constants []string
	for _, field := range m.Payload.Root().Fields {
		if values := field.Type.Enum; len(values) == 1 && field.Type.Kind == catalog.KindString {
			constants = append(constants, values[0].JSON.Plain())
		}
	}
	return strings.Join(constants, " ")
}
