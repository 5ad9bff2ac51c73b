package openapi

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/asyncapi"
)

// describe fills in a message from the request that an operation makes.
// It returns the schema of the body, or nil.
func (r *reader) describe(m *catalog.Message, item, operation *document.Node) *document.Node {
	if operation == nil {
		return nil
	}
	r.shared.Describe(m, operation)
	body := r.follow(operation.Get("requestBody"), &m.Findings)
	m.Summary = cmp.Or(m.Summary, strings.TrimSpace(item.Get("summary").Str()))
	m.Description = cmp.Or(m.Description, strings.TrimSpace(item.Get("description").Str()), strings.TrimSpace(body.Get("description").Str()))
	m.Headers = r.schemaOfParameters(m, r.parameters(m, "header", item, operation))
	if operation.Get("requestBody") == nil && strings.EqualFold(operation.Key, "post") {
		body = r.misplacedBody(m, operation)
	}
	if body == nil || operation.Get("requestBody") != nil {
		m.Webhook.Responses = r.responses(operation)
	}
	media := r.chooseMedia(m, body)
	if media == nil {
		return nil
	}
	m.ContentType, media = media.Key, r.follow(media, &m.Findings)
	if payload := media.Get("schema"); payload.Kind() > document.Null {
		m.Payload = r.schemas.Read(payload, r.schemaFormat)
		m.Contract = m.Contract.WithDefaults(r.shared.Lifecycle(r.follow(payload, new(catalog.Findings))))
	}
	m.Examples = r.examples(m, media)
	return media.Get("schema")
}

// misplacedBody returns the response of a POST that has no request, or nil. Some authors
// describe the payload there, since it is what their users get.
func (r *reader) misplacedBody(m *catalog.Message, operation *document.Node) *document.Node {
	slot := operation.Get("responses").Get("200")
	response := r.follow(slot, new(catalog.Findings))
	if response.Get("content") == nil {
		return nil
	}
	m.Findings.Add(catalog.Warningf(catalog.RuleStructure, slot.Position(),
		"This webhook has no requestBody, so the body of its response is shown as the payload.").
		WithFix("Move the payload to requestBody. The responses are what a subscriber answers."))
	return response
}

// chooseMedia returns the body's JSON form, or else its first. It reports
// another form whose schema differs, since an event shows one payload.
func (r *reader) chooseMedia(m *catalog.Message, body *document.Node) *document.Node {
	chosen := preferredMedia(body)
	for other := range body.Get("content").Members() {
		if other != chosen && other.Get("schema").JSON() != chosen.Get("schema").JSON() {
			m.Findings.Add(catalog.Finding{
				Rule: catalog.RuleIgnoredKey, Severity: catalog.Info, Position: other.Position(),
				Message: "The body as " + other.Key + " has a schema of its own, and only that of " + chosen.Key + " is shown.",
				Fix:     "Give each body a webhook of its own if subscribers need both.",
			})
		}
	}
	return chosen
}

func (r *reader) examples(m *catalog.Message, media *document.Node) (examples []catalog.Example) {
	if single := media.Get("example"); single != nil {
		examples = append(examples, catalog.Example{Payload: asyncapi.ExampleValue(r.follow(single, &m.Findings), m.Payload), At: single.Position()})
	}
	for slot := range media.Get("examples").Members() {
		example := r.follow(slot, &m.Findings)
		if value := cmp.Or(example.Get("value"), example.Get("dataValue")); value != nil {
			examples = append(examples, catalog.Example{
				Name: slot.Key, Summary: strings.TrimSpace(cmp.Or(example.Get("summary"), example.Get("description")).Str()),
				Payload: asyncapi.ExampleValue(r.follow(value, &m.Findings), m.Payload), At: example.Position(),
			})
		} else if example != nil {
			m.Findings.Add(catalog.Warningf(catalog.RuleIgnoredKey, example.Position(), "The example %q has no value, so it is not shown.", slot.Key).
				WithFix("Write the payload under value. An externalValue is never fetched."))
		}
	}
	return examples
}
