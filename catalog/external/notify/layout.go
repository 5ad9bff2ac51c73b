package notify

import (
	"fmt"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// maxListedServices is how many services are named in one place.
const maxListedServices = 5

// layout is a message in words, which each format only marks up.
type layout struct {
	title, summary string
	sections       []section
	// omitted counts the items that do not fit in a sentence, or is "".
	omitted string
	// url leads to the whole list, or is "".
	url string
}

// section is the items of one event that ask the same of a team.
type section struct {
	heading, url string
	// lines say what has happened, and todo what to do about it.
	lines []string
	todo  string
}

// wholeListLabel is the text of the link to a layout's url.
const wholeListLabel = "See all in Eventbook"

// layout words the first so many items.
func (m *Message) layout(count int) layout {
	l := layout{title: m.title(), summary: m.summary(), url: m.URL}
	type key struct {
		event, version string
		Advice
	}
	indexOf := map[key]int{}
	for _, item := range m.Items[:count] {
		k := key{item.Event, item.Version, item.Advice}
		if _, begun := indexOf[k]; !begun {
			indexOf[k] = len(l.sections)
			l.sections = append(l.sections, section{heading: item.heading(), url: item.URL, todo: item.todo(m.Today)})
		}
		s := &l.sections[indexOf[k]]
		s.lines = append(s.lines, item.lines()...)
	}
	if left := len(m.Items) - count; left > 0 {
		l.omitted = fmt.Sprintf("There is no room here for %s, none more pressing than these.", catalog.Count(left, "more item"))
	}
	return l
}

func (m *Message) title() string {
	for _, item := range m.Items {
		if item.Impact != Sunset {
			return "Event contracts have changed for " + m.TeamName
		}
	}
	return "Sunsets are near for " + m.TeamName
}

// summary counts the items, and says where they come from.
func (m *Message) summary() string {
	counts := map[Impact]int{}
	for _, item := range m.Items {
		counts[item.Impact]++
	}
	var parts []string
	for _, part := range []struct {
		impact      Impact
		noun, after string
	}{{Breaking, "breaking change", ""}, {Meaning, "change", " of meaning"}, {Deprecation, "deprecation", ""}, {Sunset, "sunset", ""}} {
		if count := counts[part.impact]; count > 0 {
			parts = append(parts, catalog.Count(count, part.noun)+part.after)
		}
	}
	text := textutil.Enumerate(parts, len(parts))
	if m.Catalog != "" {
		text += " in " + m.Catalog
	}
	switch m.Since {
	case "":
	case m.Commit:
		text += fmt.Sprintf(", since commit %.7s", m.Since)
	default:
		text += fmt.Sprintf(", from commit %.7s to %.7s", m.Since, m.Commit)
	}
	return text + "."
}

func (item *Item) heading() string {
	heading := strings.TrimSpace(item.Title + " " + plain(item.Version, maxNameLength))
	if item.Owner != "" {
		heading += ", from " + item.Owner
	}
	return heading
}

// lines returns a bullet, and below it the two sides of a rewording.
func (item *Item) lines() []string {
	label := map[Impact]string{Breaking: "Breaking: ", Meaning: "Meaning: "}[item.Impact]
	services := textutil.ListFunc(item.Services, maxListedServices, func(s Service) string {
		return fmt.Sprintf("%s (%s)", textutil.Truncate(s.ID, maxNameLength), s.Why)
	})
	lines := []string{"• " + label + item.What + " Concerns " + services + "."}
	if item.Before != "" {
		lines = append(lines, "  Was: "+item.Before)
	}
	if item.After != "" {
		lines = append(lines, "  Now: "+item.After)
	}
	return lines
}

func (a Advice) todo(today catalog.Date) string {
	var text string
	switch days := a.By.DaysAfter(today); {
	case a.By == "":
		text = "To do, with no date set: "
	case days == 0:
		text = "To do now: "
	default:
		text = fmt.Sprintf("To do by %s, in %s: ", a.By.Long(), catalog.Count(days, "day"))
	}
	if a.Note != "" {
		return text + a.Action + " Note: " + a.Note
	}
	return text + a.Action
}

// Text returns the whole message as plain text.
func (m *Message) Text() string { return m.layout(len(m.Items)).text() }

func (l layout) text() string {
	paragraphs := []string{l.title + "\n" + l.summary}
	for _, s := range l.sections {
		lines := append(append([]string{s.heading}, s.lines...), s.todo, s.url)
		paragraphs = append(paragraphs, strings.TrimSpace(strings.Join(lines, "\n")))
	}
	if l.omitted != "" {
		paragraphs = append(paragraphs, l.omitted)
	}
	if l.url != "" {
		paragraphs = append(paragraphs, wholeListLabel+": "+l.url)
	}
	return strings.Join(paragraphs, "\n\n") + "\n"
}
