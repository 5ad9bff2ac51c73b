package view

import (
	"slices"
	"strings"

	"github.com/a-h/templ"

	"eventbook/catalog"
)

// promise is one line of the promises.
type promise struct {
	Label string
	// Topic names the promise in the line of those not stated. It is empty for
	// one that is not missed.
	Topic  string
	Stated bool
	Body   templ.Component
}

func (v *eventView) allPromises() []promise {
	c := &v.Contract
	return []promise{
		{"Published", "when it is published", c.PublishedWhen != nil, v.factText(c.PublishedWhen)},
		{"Delivery", "delivery", c.Delivery != nil, delivery(c.Delivery)},
		{"Repeats", "how to recognise a repeat", c.Identity != catalog.Identity{}, v.identity(c.Identity)},
		{"Event time", "event time", c.EventTime != nil, v.namedField("", c.EventTime, nil)},
		{"Ordering", "ordering", c.Ordering != catalog.Ordering{}, v.namedField("In order for each", c.Ordering.Key, c.Ordering.Note)},
		{"Subject", "", c.Subject != catalog.Subject{}, v.namedField("", c.Subject.Field, c.Subject.Scope)},
		{"Retention", "retention", c.Retention != catalog.Retention{}, retention(c.Retention)},
		{"System of record", "", c.SystemOfRecord != nil, v.factText(c.SystemOfRecord)},
		{"Replay", "replay", c.Replay != catalog.Replay{}, v.replay(c.Replay)},
		{"Compatibility", "compatibility", c.Compatibility != nil, compatibility(c.Compatibility)},
		{"Unknown versions", "", c.UnknownVersions != nil, v.factText(c.UnknownVersions)},
	}
}

func (v *eventView) promises() []promise {
	return slices.DeleteFunc(v.allPromises(), func(p promise) bool { return !p.Stated })
}

// unpromised returns the line that lists what is not stated, or "".
func (v *eventView) unpromised() string {
	var topics []string
	for _, p := range v.allPromises() {
		if !p.Stated && p.Topic != "" {
			topics = append(topics, p.Topic)
		}
	}
	if len(v.words.Promises) > 0 {
		return listed("Otherwise not stated", topics)
	}
	return listed("Not stated", topics)
}

// roles names, by anchor, the promises that rest on each field.
func (v *eventView) roles() map[string][]string {
	roles := map[string][]string{}
	add := func(role string, paths ...string) {
		for _, path := range paths {
			if path != "" {
				anchor := v.layout.Locate(path).Anchor()
				roles[anchor] = append(roles[anchor], role)
			}
		}
	}
	add("identity", v.Contract.Identity.Fields.Get()...)
	add("subject", v.Contract.Subject.Field.Get())
	add("event time", v.Contract.EventTime.Get())
	add("ordering key", v.Contract.Ordering.Key.Get())
	return roles
}

// anchorOf returns where on the page a named field is, or "".
func (v *eventView) anchorOf(path string) string {
	spot := v.layout.Locate(path)
	if spot.Attribute != "" {
		return "envelope"
	}
	return spot.Anchor()
}

// compatibilityMeaning says what a mode allows a subscriber to do.
func compatibilityMeaning(mode string) string {
	const reads = "A reader of this version also reads "
	mode, transitive := strings.CutSuffix(mode, "-transitive")
	earlier, later := "the previous one", "the next one"
	if transitive {
		earlier, later = "every earlier one", "every later one"
	}
	switch mode {
	case "backward":
		return reads + earlier + "."
	case "forward":
		return reads + later + "."
	case "full":
		return reads + earlier + " and " + later + "."
	case "none":
		return "A new version may break any reader."
	}
	return ""
}

// retentionText returns the period and the cleanup in words, and where they came from.
func retentionText(r catalog.Retention) (text, from string) {
	var parts, sources []string
	if r.Period != nil {
		parts, sources = append(parts, catalog.PeriodText(r.Period.Value)), append(sources, r.Period.From)
	}
	if r.Cleanup != nil {
		parts, sources = append(parts, cleanupText(r)), append(sources, r.Cleanup.From)
	}
	return capitalised(joinStated(", ", parts...)), joinStated(" and ", slices.Compact(sources)...)
}

func cleanupText(r catalog.Retention) string {
	switch cleanup := r.Cleanup.Value; {
	case cleanup == "compact":
		return "compacted to the latest for each key"
	case cleanup != "delete":
		return cleanup
	case r.Period == nil:
		return "old events are deleted"
	case r.Period.Value == catalog.Forever:
		return ""
	}
	return "then deleted"
}

func endingTone(status catalog.Status) string {
	if status == catalog.Retired {
		return "error"
	}
	return "warning"
}
