package view

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// mostManualEntries bounds the headings of one manual in "on this page".
const mostManualEntries = 10

// manualView is the event's manual or its service's. Manual is nil without one.
type manualView struct {
	*catalog.Manual
	// Anchored is false when its headings' anchors are taken by the manual before it.
	Anchored bool
}

func manualsOf(event *catalog.Event) (own, service manualView) {
	taken := map[string]bool{}
	if m := event.Manual; m != nil {
		own = manualView{m, true}
		for _, heading := range m.Headings {
			taken[heading.Anchor] = true
		}
	}
	if m := event.Service.Manual; m != nil && m != event.Manual {
		service = manualView{m, !slices.ContainsFunc(m.Headings, func(h catalog.Heading) bool { return taken[h.Anchor] })}
	}
	return own, service
}

func (m manualView) headings() []catalog.Heading {
	if m.Manual == nil {
		return nil
	}
	return m.Headings
}

// topLevel returns the level of the manual's outermost headings.
func (m manualView) topLevel() int {
	level := 6
	for _, heading := range m.headings() {
		level = min(level, heading.Level)
	}
	return level
}

// manualEntries returns the lines below "Manual" in "on this page": the two
// manuals, or the outermost headings of the only one.
func (v *eventView) manualEntries() []Entry {
	if v.ownManual.Manual != nil && v.serviceManual.Manual != nil {
		return []Entry{{"event-manual", "This event", true}, {"service-manual", v.Service.Title, true}}
	}
	m := cmp.Or(v.ownManual, v.serviceManual)
	var entries []Entry
	top := m.topLevel()
	for _, heading := range m.headings() {
		if heading.Level == top {
			entries = append(entries, Entry{ID: catalog.ManualAnchor(heading.Anchor), Title: heading.Text, Nested: true})
		}
	}
	return first(entries, mostManualEntries)
}

// uncovered returns the line that lists the expected sections that no manual has, or "".
func (v *eventView) uncovered() string {
	if cmp.Or(v.ownManual.Manual, v.serviceManual.Manual) == nil {
		return "Neither the event nor its service has a manual."
	}
	covered := map[catalog.Topic]bool{}
	for _, heading := range slices.Concat(v.ownManual.headings(), v.serviceManual.headings()) {
		covered[heading.Topic] = true
	}
	var missing []string
	for _, topic := range catalog.Topics() {
		if !covered[topic] {
			missing = append(missing, strings.ToLower(string(topic)))
		}
	}
	return listed("Not stated in the manual", missing)
}

// links returns the documentation elsewhere that the event and its service point to.
func (v *eventView) links() []catalog.Link {
	links := slices.Compact(slices.Concat(v.Message.Links, v.Service.Links))
	return slices.DeleteFunc(links, func(link catalog.Link) bool { return webURL(link.URL) == "" })
}
