package eventpage

import (
	"slices"

	"github.com/a-h/templ"

	"eventbook/catalog"
	"eventbook/web/wording"
)

// promise is one line of the promises.
type promise struct {
	Label  string
	Stated bool
	Body   templ.Component
}

func (v *eventPage) allPromises() []promise {
	c := &v.Contract
	return []promise{
		{"Published", c.PublishedWhen != nil, v.FactText(c.PublishedWhen)},
		{"Delivery", c.Delivery != nil, delivery(c.Delivery)},
		{"Repeats", c.Identity != catalog.Identity{}, v.identity(c.Identity)},
		{"Event time", c.EventTime != nil, v.namedField("", c.EventTime, nil)},
		{"Ordering", c.Ordering != catalog.Ordering{}, v.namedField("In order for each", c.Ordering.Key, c.Ordering.Note)},
		{"Subject", c.Subject != catalog.Subject{}, v.namedField("", c.Subject.Field, c.Subject.Scope)},
		{"Retention", c.Retention != catalog.Retention{}, retention(c.Retention)},
		{"System of record", c.SystemOfRecord != nil, v.FactText(c.SystemOfRecord)},
		{"Replay", c.Replay != catalog.Replay{}, v.replay(c.Replay)},
		{"Compatibility", c.Compatibility != nil, compatibility(c.Compatibility)},
		{"Unknown versions", c.UnknownVersions != nil, v.FactText(c.UnknownVersions)},
	}
}

func (v *eventPage) promises() []promise {
	return slices.DeleteFunc(v.allPromises(), func(p promise) bool { return !p.Stated })
}

// anchorOf returns where on the page a named field is, or "".
func (v *eventPage) anchorOf(path string) string {
	spot := v.FieldIndex.Locate(path)
	if spot.Attribute != "" {
		return "envelope"
	}
	return spot.Anchor()
}

// missingPromisesText returns the line that lists what is not stated, or "".
func (v *eventPage) missingPromisesText() string {
	if len(v.top.Promises) > 0 {
		return wording.ListSentence("Otherwise not stated", v.MissingPromises())
	}
	return wording.ListSentence("Not stated", v.MissingPromises())
}

// promisesNote explains a section that holds nothing but borrowed descriptions.
func (v *eventPage) promisesNote() string {
	if len(v.top.Promises) > 0 && len(v.promises()) == 0 {
		return "Only what its descriptions say"
	}
	return ""
}
