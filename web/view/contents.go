package view

import (
	"strings"

	"eventbook/catalog"
)

// Contents builds "on this page" from the sections that a page has.
type Contents []ContentsEntry

// Add lists a section, if the page shows it.
func (c *Contents) Add(shown bool, id, title string) {
	if shown {
		*c = append(*c, ContentsEntry{ID: id, Title: title})
	}
}

// AddManual lists a manual, which may be nil, with its outermost headings.
func (c *Contents) AddManual(m *catalog.Manual) {
	c.Add(HasText(m), "manual", "Manual")
	*c = append(*c, Outline(m, true)...)
}

// HasText reports whether a manual, which may be nil, is more than its front matter.
func HasText(m *catalog.Manual) bool { return m != nil && strings.TrimSpace(m.Body) != "" }

// Outline returns a manual's headings of its highest levels, for "on this page".
// They start nested when the manual is a section of its page.
func Outline(m *catalog.Manual, nested bool) []ContentsEntry {
	if m == nil {
		return nil
	}
	var entries []ContentsEntry
	top := TopLevel(m)
	for _, heading := range m.Headings {
		if heading.Text != "" && (heading.Level == top || heading.Level == top+1 && !nested) {
			entries = append(entries, ContentsEntry{catalog.ManualAnchor(heading.Anchor), heading.Text, nested || heading.Level > top})
		}
	}
	return First(entries, maxContents)
}

// TopLevel returns the level of a manual's highest heading.
func TopLevel(m *catalog.Manual) int {
	top := 6
	for _, heading := range m.Headings {
		top = min(top, heading.Level)
	}
	return top
}

// ContentsEntry is one line of "on this page".
type ContentsEntry struct {
	ID, Title string
	Nested    bool
}
