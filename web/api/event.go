package api

import (
	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/payload/example"
	"eventbook/web/eventview"
)

// EventSummary is what a list says of an event.
type EventSummary struct {
	ID          string              `json:"id"`
	URL         string              `json:"url"`
	Name        string              `json:"name"`
	Title       string              `json:"title"`
	Kind        catalog.MessageKind `json:"kind"`
	Summary     string              `json:"summary,omitempty"`
	Description string              `json:"description,omitempty"`
	File        string              `json:"file"`
	Line        int                 `json:"line"`
	Version     string              `json:"version"`
	Versions    []Version           `json:"versions"`
	Status      catalog.Status      `json:"status"`
	Deprecation *Deprecation        `json:"deprecation"`
	// State is left out for the latest version in the files.
	State   eventview.State `json:"state,omitempty"`
	Notices []Caveat        `json:"notices,omitempty"`
	Service string          `json:"service"`
	Owner   *Owner          `json:"owner"`
	Domain  string          `json:"domain,omitempty"`
	Tags    []string        `json:"tags"`

	Publishers   []string       `json:"publishers"`
	Subscribers  []string       `json:"subscribers"`
	SchemaFormat catalog.Format `json:"schemaFormat"`
}

// EventSummary returns the short view of an event, which unfolds no schema.
func (o Options) EventSummary(e *catalog.Event) EventSummary { return o.eventSummary(o.summarize(e)) }

// summarize works out how an event of the snapshot stands.
func (o Options) summarize(e *catalog.Event) eventview.Summary {
	return eventview.Summarize(o.Catalog, e, eventview.Past{})
}

func (o Options) eventSummary(s eventview.Summary) EventSummary {
	e, m := s.Event, s.Message
	view := EventSummary{
		ID: e.ID, URL: o.eventURL(e), Name: e.Name(), Title: e.Title(), Kind: m.Kind, Summary: m.Summary, Description: m.Description,
		File: m.At.File, Line: m.At.Line, Version: e.Version(), Versions: mapSlice(e.Versions, o.version),
		Status: s.Status, Deprecation: deprecation(s.Deprecation), Notices: caveats(s.Notices),
		Service: e.Service.ID, Owner: owner(e.Owner, e.Contract.Owner), Domain: domainID(e.Domain), Tags: m.Tags,
		Publishers:   serviceIDs(catalog.ServicesOf(e.Publishers)),
		Subscribers:  serviceIDs(catalog.ServicesOf(e.Subscribers)),
		SchemaFormat: e.Format(),
	}
	if s.State != eventview.Current {
		view.State = s.State
	}
	return view
}

// Event is one version of an event.
type Event struct {
	EventSummary
	Links []Link `json:"links"`
	// Annotations are the message's keys that have no place of their own.
	Annotations []Annotation `json:"annotations,omitempty"`
	// Pin is the hash that a pinned link to this state carries.
	Pin      string   `json:"pin"`
	Promises Promises `json:"promises"`

	Channels  []Carriage `json:"channels"`
	Bindings  []Binding  `json:"bindings"`
	Consumers []Consumer `json:"consumers"`
	// Listeners are the ids of the services that receive on its channel, and name another message or none.
	Listeners []string `json:"listeners,omitempty"`
	// Security is that of the operations which send the event, such as the signature of a webhook.
	Security []Security `json:"security,omitempty"`
	Webhook  *Webhook   `json:"webhook,omitzero"`

	ContentType string `json:"contentType,omitempty"`
	// UnreadFormat names the format of a payload that Eventbook cannot read.
	UnreadFormat string `json:"unreadFormat,omitempty"`
	// Type and Content describe the payload as a whole.
	Type    string `json:"type,omitempty"`
	Content string `json:"content,omitempty"`
	// Whole and HeadersWhole hold the rules and the holes of each schema's root.
	Whole        *Details `json:"whole,omitzero"`
	HeadersWhole *Details `json:"headersWhole,omitzero"`
	Fields       []Field  `json:"fields"`
	// FieldsCut reports that the payload unfolds past the limits of a table.
	FieldsCut   bool         `json:"fieldsCut,omitzero"`
	Envelope    Envelope     `json:"envelope,omitzero"`
	Headers     []Field      `json:"headers"`
	Key         []Field      `json:"key,omitempty"`
	Correlation *Correlation `json:"correlationId,omitzero"`
	Examples    []Example    `json:"examples"`
	Manual      *Manual      `json:"manual,omitzero"`
	Guess       *Guess       `json:"guess,omitzero"`
}

// NewEvent returns the view of an event.
func NewEvent(s eventview.Summary, o Options) Event {
	e := s.Event
	m, fields, promised := e.Message, e.Fields(), eventview.PromisesOf(e)
	view := Event{
		EventSummary: o.eventSummary(s), Pin: e.Pin(), Guess: guess(m.Guess), Links: mapSlice(m.Links, link), Promises: promises(promised.Everywhere),
		Channels: mapSlice(e.Channels, o.eventChannel), Bindings: mapSlice(m.Bindings, binding), Consumers: mapSlice(e.Subscribers, consumer),
		ContentType: m.ContentType, UnreadFormat: m.UnreadFormat, Webhook: o.webhook(m.Webhook), Annotations: mapSlice(m.Annotations, annotation),
		Listeners: serviceIDs(catalog.ServicesOf(e.Listeners)),
		Fields:    mapSlice(fields.Rows, o.field), FieldsCut: fields.Cut, Whole: rootDetails(m.Payload), HeadersWhole: rootDetails(m.Headers),
		Envelope: envelope(e.Contract.Envelope), Headers: mapSlice(e.Headers().Rows, o.field), Key: mapSlice(e.KeyFields().Rows, o.field),
		Correlation: (*Correlation)(m.Correlation), Examples: mapSlice(example.Of(e), checkedExample), Manual: manual(e.Manual),
	}
	for _, publisher := range e.Publishers {
		view.Security = append(view.Security, mapSlice(publisher.Use.Security, security)...)
	}
	for i, channel := range e.Channels {
		if own := e.OwnLifecycleOn(channel); own != nil {
			view.Channels[i].Status, view.Channels[i].Deprecation = own.StatusOn(o.Today), deprecation(own.Deprecation)
		}
	}
	for i, contract := range promised.ByChannel {
		if contract != nil {
			view.Channels[i].Promises = new(promises(contract))
		}
	}
	if m.Payload != nil {
		view.Type, view.Content = m.Payload.Root().Label(), content(m.Payload.Root())
	}
	return view
}

func (o Options) eventURL(e *catalog.Event) string { return o.url(eventview.PathOf(e)) }

// Version is one of the versions of an event that lie side by side.
type Version struct {
	Version string         `json:"version"`
	Status  catalog.Status `json:"status"`
	URL     string         `json:"url"`
}

func (o Options) version(e *catalog.Event) Version {
	return Version{Version: e.Version(), Status: e.Status(o.Today), URL: o.eventURL(e)}
}

// Correlation says where a message carries its correlation id.
type Correlation struct {
	Location    string `json:"location"`
	Description string `json:"description,omitempty"`
}

// Example is a sample message. Valid is null when it was not checked, and NotChecked may say why.
type Example struct {
	Name       string         `json:"name"`
	Summary    string         `json:"summary,omitempty"`
	Valid      *bool          `json:"valid"`
	NotChecked string         `json:"notChecked,omitempty"`
	Generated  bool           `json:"generated"`
	Payload    jsontext.Value `json:"payload,omitzero"`
	Headers    jsontext.Value `json:"headers,omitzero"`

	Violations       []Violation `json:"violations,omitempty"`
	HeaderViolations []Violation `json:"headerViolations,omitempty"`
}

func checkedExample(x example.Checked) Example {
	view := Example{
		Name: x.Name, Summary: x.Summary, Generated: x.Generated, NotChecked: eventview.WhyNotChecked(x), Payload: rawJSON(x.Payload), Headers: rawJSON(x.Headers),
		Violations: mapSlice(x.PayloadViolations, violation), HeaderViolations: mapSlice(x.HeaderViolations, violation),
	}
	if x.Checked {
		view.Valid = new(x.Valid())
	}
	return view
}

// Violation is one way in which a payload fails its schema.
type Violation struct {
	Path    string `json:"path"`
	Rule    string `json:"rule"`
	Message string `json:"message"`
}

func violation(v catalog.Violation) Violation { return Violation(v) }

// Link points to documentation elsewhere.
type Link struct {
	Title string `json:"title,omitempty"`
	URL   string `json:"url"`
}

func link(l catalog.Link) Link { return Link(l) }

// Manual is a user manual, as Markdown.
type Manual struct {
	File     string `json:"file"`
	Title    string `json:"title,omitempty"`
	Markdown string `json:"markdown"`
}

func manual(m *catalog.Manual) *Manual {
	if m == nil {
		return nil
	}
	return &Manual{File: m.At.File, Title: m.Title, Markdown: m.Body}
}
