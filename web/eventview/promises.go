package eventview

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/wording"
)

// FieldRoles names, by anchor, the promises that rest on each field.
func (v *View) FieldRoles() map[string][]string {
	roles := map[string][]string{}
	add := func(role string, paths ...string) {
		for _, path := range paths {
			if path != "" {
				anchor := v.FieldIndex.Locate(path).Anchor()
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

// CompatibilityMeaning says what a mode allows a subscriber to do.
func CompatibilityMeaning(mode string) string {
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

// RetentionText returns the period and the cleanup in words, and where they came from.
func RetentionText(r catalog.Retention) (text, from string) {
	var parts, sources []string
	if r.Period != nil {
		parts, sources = append(parts, catalog.PeriodText(r.Period.Value)), append(sources, r.Period.From)
	}
	if r.Cleanup != nil {
		parts, sources = append(parts, cleanupText(r)), append(sources, r.Cleanup.From)
	}
	return wording.Capitalize(wording.Join(", ", parts...)), wording.Join(" and ", slices.Compact(sources)...)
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

// MissingPromises names the promises that a subscriber will miss.
func (v *View) MissingPromises() (topics []string) {
	lacks := func(missing bool, topic string) {
		if missing {
			topics = append(topics, topic)
		}
	}
	c := &v.Contract
	lacks(c.PublishedWhen == nil, "when it is published")
	lacks(c.Delivery == nil, "delivery")
	lacks(c.Identity == catalog.Identity{}, "how to recognise a repeat")
	lacks(c.EventTime == nil, "event time")
	lacks(c.Ordering == catalog.Ordering{}, "ordering")
	lacks(c.Retention == catalog.Retention{}, "retention")
	lacks(c.Replay == catalog.Replay{}, "replay")
	lacks(c.Compatibility == nil, "compatibility")
	return topics
}
