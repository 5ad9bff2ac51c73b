package api

import (
	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
)

// Webhook is the HTTP exchange around an event.
type Webhook struct {
	// Batch is set where a request carries a list of events.
	Batch *Batch `json:"batch,omitzero"`
	// TagField has TagValue in this event, and another value in the webhook's other events.
	TagField  string     `json:"tagField,omitempty"`
	TagValue  string     `json:"tagValue,omitempty"`
	Responses []Response `json:"responses,omitempty"`
}

// Batch is a body that holds a list of events. List names that list, and is empty if the body itself is it.
type Batch struct {
	List   string  `json:"list"`
	Fields []Field `json:"fields"`
}

// Response is one answer that a subscriber may give.
type Response struct {
	Status      string         `json:"status"`
	Description string         `json:"description"`
	ContentType string         `json:"contentType,omitempty"`
	Type        string         `json:"type,omitempty"`
	Whole       *Details       `json:"whole,omitzero"`
	Fields      []Field        `json:"fields,omitempty"`
	Example     jsontext.Value `json:"example,omitzero"`
}

func (o Options) webhook(hook catalog.Webhook) *Webhook {
	if hook.Batch == nil && hook.TagField == "" && len(hook.Responses) == 0 {
		return nil
	}
	view := &Webhook{TagField: hook.TagField, TagValue: hook.TagValue, Responses: mapSlice(hook.Responses, o.response)}
	if hook.Batch != nil {
		view.Batch = &Batch{List: hook.BatchField, Fields: mapSlice(hook.Batch.Type.Rows(nil).Rows, o.field)}
	}
	return view
}

func (o Options) response(r catalog.Response) Response {
	view := Response{
		Status: r.Status, Description: r.Description, ContentType: r.ContentType, Example: rawJSON(r.Example),
		Whole: rootDetails(r.Body), Fields: mapSlice(catalog.Rows(r.Body, nil).Rows, o.field),
	}
	if r.Body != nil {
		view.Type = r.Body.Root().Label()
	}
	return view
}
