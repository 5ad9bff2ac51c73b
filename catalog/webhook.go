package catalog

// Webhook is what an OpenAPI document says of the HTTP exchange around an event. No pin covers it.
type Webhook struct {
	// Batch is the request's body where that holds a list of events, and is nil where the body
	// is the payload. BatchField names the list, and is empty if the body itself is the list.
	Batch      *Field
	BatchField string
	// TagField has TagValue in this event, and another value in the webhook's other events. Both may be empty.
	TagField, TagValue string
	Responses          []Response
}

// Response is one answer that a subscriber may give to a webhook.
type Response struct {
	// Status is as it is written, as in "200", "2XX" or "default".
	Status      string
	Description string
	// ContentType is empty for an answer without a body.
	ContentType string
	// Body and Example are read only for an answer that accepts the event. Body may be nil.
	Body    Schema
	Example JSON
	At      Position
}
