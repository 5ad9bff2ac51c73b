package openapi

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// responses returns the answers that an operation expects of a subscriber.
func (r *reader) responses(operation *document.Node) (responses []catalog.Response) {
	for slot := range r.follow(operation.Get("responses"), new(catalog.Findings)).Members() {
		if strings.HasPrefix(slot.Key, "x-") {
			continue
		}
		// A fault in an answer is none in the event, so it is marked in place and gives no finding.
		written := r.follow(slot, new(catalog.Findings))
		response := catalog.Response{Status: slot.Key, Description: strings.TrimSpace(written.Get("description").Str()), At: cmp.Or(written, slot).Position()}
		if written == nil {
			response.Description = "It is defined in `" + slot.Ref().Str() + "`, which could not be read."
		}
		if media := preferredMedia(written); media != nil {
			response.ContentType = media.Key
			if strings.HasPrefix(slot.Key, "2") {
				r.describeAnswer(&response, r.follow(media, new(catalog.Findings)))
			}
		}
		responses = append(responses, response)
	}
	return responses
}

func (r *reader) describeAnswer(response *catalog.Response, media *document.Node) {
	if schema := media.Get("schema"); schema.Kind() > document.Null {
		response.Body = r.schemas.Read(schema, r.schemaFormat)
	}
	if examples := r.examples(&catalog.Message{Payload: response.Body}, media); len(examples) > 0 {
		response.Example = examples[0].Payload
	}
}

// preferredMedia returns the JSON form of a request or a response, or else its first, or nil.
func preferredMedia(body *document.Node) *document.Node {
	forms := slices.Collect(body.Get("content").Members())
	if len(forms) == 0 {
		return nil
	}
	isJSON := func(form *document.Node) bool { return strings.Contains(strings.ToLower(form.Key), "json") }
	return forms[max(0, slices.IndexFunc(forms, isJSON))]
}
