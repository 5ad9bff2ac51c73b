package eventview

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/wording"
)

// Manual is the event's manual or its service's. Manual is nil without one.
type Manual struct {
	*catalog.Manual
	// Anchored is false when its headings' anchors are taken by the manual before it.
	Anchored bool
}

func manualsOf(event *catalog.Event) (own, service Manual) {
	taken := map[string]bool{}
	if m := event.Manual; m != nil {
		own = Manual{m, true}
		for _, heading := range m.Headings {
			taken[heading.Anchor] = true
		}
	}
	if m := event.Service.Manual; m != nil && m != event.Manual {
		service = Manual{m, !slices.ContainsFunc(m.Headings, func(h catalog.Heading) bool { return taken[h.Anchor] })}
	}
	return own, service
}

func (m Manual) headings() []catalog.Heading {
	if m.Manual == nil {
		return nil
	}
	return m.Headings
}

// MissingTopicsText returns the line that lists the expected sections that no manual has, or "".
func (v *View) MissingTopicsText() string {
	if cmp.Or(v.OwnManual.Manual, v.ServiceManual.Manual) == nil {
		return "Neither the event nor its service has a manual."
	}
	covered := map[catalog.ManualSection]bool{}
	for _, heading := range slices.Concat(v.OwnManual.headings(), v.ServiceManual.headings()) {
		covered[heading.Section] = true
	}
	var missing []string
	for _, topic := range catalog.ManualSections() {
		if !covered[topic] {
			missing = append(missing, strings.ToLower(string(topic)))
		}
	}
	return wording.ListSentence("Not stated in the manual", missing)
}

// Links returns the documentation elsewhere that the event and its service point to.
func (v *View) Links() []catalog.Link {
	links := slices.Compact(slices.Concat(v.Message.Links, v.Service.Links))
	return slices.DeleteFunc(links, func(link catalog.Link) bool { return wording.WebURL(link.URL) == "" })
}

// ServiceManualNote warns that the service's manual may not describe the version on show, or is "".
func (v *View) ServiceManualNote() string {
	if v.State == Current || v.State == Removed && !v.serviceExists {
		return ""
	}
	return "This is the service's manual as it reads today. It may not describe " + v.shownVersion() + "."
}

func (v *View) shownVersion() string {
	if v.State == OldVersion || v.State == Superseded && v.Version() != v.Latest().Version() {
		return "version " + wording.VersionLabel(v.Version())
	}
	return "this earlier contract"
}
