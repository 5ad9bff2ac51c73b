package api

import (
	"eventbook/catalog"
	"eventbook/catalog/check/retire"
	"eventbook/web/eventview"
)

// Notice announces the end of one version of an event, or of one of its fields or channels.
type Notice struct {
	Event   string `json:"event"`
	Version string `json:"version"`
	// Field is a path, among the headers if Header is set.
	Field  string `json:"field,omitempty"`
	Header bool   `json:"header,omitzero"`
	// Channel is the address of the one channel that the event leaves.
	Channel string         `json:"channel,omitempty"`
	URL     string         `json:"url"`
	Status  catalog.Status `json:"status"`
	Deprecation
	// ReplacementURL is set when the catalog holds what ReplacedBy names.
	ReplacementURL string      `json:"replacementUrl,omitempty"`
	Remaining      []Remaining `json:"remaining"`
}

// Remaining is a subscriber that has yet to move.
type Remaining struct {
	Service  string `json:"service"`
	Standing string `json:"standing"`
}

// Notice returns the view of a deprecation.
func (o Options) Notice(plan *retire.Plan) Notice {
	view := Notice{
		Event: plan.Event.ID, Version: plan.Event.Version(), Header: plan.Field.Header,
		URL: o.url(eventview.FieldPath(plan.Event, plan.Field)), Status: plan.Status(o.Today), Remaining: mapSlice(plan.Remaining, remaining),
	}
	if row := plan.Field.Row; row != nil {
		view.Field = row.Path
	}
	if plan.Channel != nil {
		view.Channel = plan.Channel.Route.Label()
	}
	if stated := deprecation(plan.Deprecation); stated != nil {
		view.Deprecation = *stated
	}
	if successor := plan.Successor; successor.Event != nil {
		view.ReplacementURL = o.url(eventview.FieldPath(successor.Event, successor.Field))
	}
	return view
}

func remaining(s retire.Subscriber) Remaining {
	switch s.Progress {
	case retire.Staying:
		return Remaining{s.ID, "staying"}
	case retire.Moving:
		return Remaining{s.ID, "moving"}
	}
	return Remaining{s.ID, "unknown"}
}
