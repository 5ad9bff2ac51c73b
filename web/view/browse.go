package view

import (
	"cmp"
	"strconv"

	"eventbook/catalog"
)

// Every list is paged or capped, so that no page grows with the catalog.
const (
	// pageSize is the length of one page of a list that is a page's subject.
	pageSize = 50
	// mostRows and mostCards cap a list that is one part of a page.
	mostRows  = 30
	mostCards = 12
	// mostNamed caps a list within a line.
	mostNamed = 4
	// mostContents caps "on this page".
	mostContents = 60
)

// shelf is one way into the catalog.
type shelf struct {
	Link
	Icon  string
	Count int
}

// shelves returns the lists of the catalog, without those that are empty.
func (p *Portal) shelves() []shelf {
	s := p.Snapshot
	var shelves []shelf
	for _, each := range []shelf{
		{Link{"Events", "/events"}, "event", len(s.Events)},
		{Link{"Services", "/services"}, "service", len(s.Services)},
		{Link{"Domains", "/domains"}, "domain", len(s.Domains)},
		{Link{"Teams", "/teams"}, "team", len(s.Teams)},
		{Link{"Channels", "/channels"}, "channel", len(s.Channels)},
		{Link{"Shared schemas", "/schemas"}, "braces", len(s.Types)},
		{Link{"Flows", "/flows"}, "arrow", len(s.Flows)},
		{Link{"Guides", "/docs"}, "file", len(s.Guides)},
	} {
		if each.Count > 0 {
			shelves = append(shelves, each)
		}
	}
	return shelves
}

// figure returns a number with its thousands set apart, as in "10,000".
func figure(n int) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	return digits
}

// counted returns a number with a regular noun, as in "10,000 events".
func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return figure(n) + " " + noun + "s"
}

// excerpt returns the start of a Markdown text, for a list or a card.
func excerpt(markdown string) string {
	const longestExcerpt = 220
	return firstWords(markdown, longestExcerpt)
}

func manualBody(m *catalog.Manual) string {
	if m == nil {
		return ""
	}
	return m.Body
}

func serviceExcerpt(s *catalog.Service) string {
	return excerpt(cmp.Or(s.Summary, s.Description, manualBody(s.Manual)))
}

func domainExcerpt(d *catalog.Domain) string { return excerpt(cmp.Or(d.Summary, manualBody(d.Manual))) }

// outline returns a manual's headings of its highest levels, for "on this page".
// They start nested when the manual is a section of its page.
func outline(m *catalog.Manual, nested bool) []Entry {
	if m == nil {
		return nil
	}
	var entries []Entry
	top := topLevel(m)
	for _, heading := range m.Headings {
		if heading.Text != "" && (heading.Level == top || heading.Level == top+1 && !nested) {
			entries = append(entries, Entry{catalog.ManualAnchor(heading.Anchor), heading.Text, nested || heading.Level > top})
		}
	}
	return first(entries, mostContents)
}

// topLevel returns the level of a manual's highest heading.
func topLevel(m *catalog.Manual) int {
	top := 6
	for _, heading := range m.Headings {
		top = min(top, heading.Level)
	}
	return top
}

// contentsOf builds "on this page" from the sections that a page has.
type contentsOf []Entry

func (c *contentsOf) add(shown bool, id, title string) {
	if shown {
		*c = append(*c, Entry{ID: id, Title: title})
	}
}

func (c *contentsOf) addManual(m *catalog.Manual) {
	c.add(m != nil, "manual", "Manual")
	*c = append(*c, outline(m, true)...)
}
