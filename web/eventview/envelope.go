package eventview

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/markdown"
	"eventbook/web/wording"
)

// EnvelopeName returns the envelope's format with its own version, or "".
func EnvelopeName(e catalog.Envelope) string {
	format := e.Format.Get()
	if format == catalog.CloudEvents {
		format = "CloudEvents"
	}
	return wording.Join(" ", format, e.SpecVersion.Get())
}

// ModeText says how a mode of CloudEvents travels.
func ModeText(mode string) string {
	switch mode {
	case catalog.Structured:
		return "Structured: the attributes and the data are one JSON object"
	case catalog.Binary:
		return "Binary: the attributes are headers, and the data is the body"
	}
	return mode
}

// WireText returns an example as it travels: XML or plain text is not a quoted JSON string.
func WireText(payload catalog.JSON, contentType string) (language, text string) {
	text = payload.Plain()
	switch isString := text != string(payload); {
	case isString && strings.Contains(contentType, "xml"):
		return "xml", text
	case isString && strings.HasPrefix(contentType, "text/"):
		return "", text
	}
	return "json", markdown.Indented(payload)
}

// HasEnvelopeFacts reports whether anything but headers is stated about the envelope.
func (v *View) HasEnvelopeFacts() bool {
	m := v.Message
	return v.Contract.Envelope != catalog.Envelope{} || m.ContentType != "" || m.Correlation != nil || HasSettings(v.MessageBindings())
}

// MessageBindings returns the message's bindings without the Kafka key, if that has a table of its own.
func (v *View) MessageBindings() []catalog.Binding {
	if v.KeySource().Schema == nil {
		return v.Message.Bindings
	}
	bindings := slices.Clone(v.Message.Bindings)
	for i, binding := range bindings {
		if binding.Protocol == "kafka" {
			bindings[i].Settings = slices.DeleteFunc(slices.Clone(binding.Settings), func(s catalog.Setting) bool { return s.Key == "key" })
		}
	}
	return bindings
}

// UnreadPayloadFinding returns the finding that says why a message without a payload
// could not be read, or nil if it simply states none.
func (v *View) UnreadPayloadFinding() *catalog.Finding {
	for i, finding := range v.Message.Findings {
		if finding.Rule == catalog.RuleRemote || finding.Rule == catalog.RuleReference && finding.Severity != catalog.Info {
			return &v.Message.Findings[i]
		}
	}
	return nil
}
