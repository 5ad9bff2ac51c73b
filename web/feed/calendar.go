package feed

import (
	"fmt"
	"strings"
	"time"

	ics "github.com/arran4/golang-ical"

	"eventbook/catalog"
	"eventbook/catalog/check/retire"
)

// CalendarType is the media type of a Calendar.
const CalendarType = "text/calendar; charset=utf-8"

// refreshInterval is how often a calendar asks to be fetched again.
const refreshInterval = "PT6H"

// Calendar is a list of last days.
type Calendar struct {
	Name, Description string
	// Incomplete says why entries may be missing, or is empty.
	Incomplete string
	// URL is that of the page that shows the same list.
	URL     string
	Today   catalog.Date
	Sunsets []Sunset
}

// Sunset is the last day of one event or field.
type Sunset struct {
	Revision
	Subject, Description, URL string
	Day                       catalog.Date
}

// Revision tells a calendar which of its entries this is, and whether it is newer.
// RFC 5546 has it compare the sequence first, and then the time.
type Revision struct {
	// Key names the entry for good, whatever else changes.
	Key string
	// Time is when the entry was last revised, or at least no earlier than that.
	Time time.Time
	// Sequence counts the revisions, if Counted says that they are known.
	Sequence int
	Counted  bool
}

// Bytes returns the calendar as RFC 5545 has it. There is no METHOD, so DTSTAMP
// is the time of the last revision and not that of the request.
func (c Calendar) Bytes() []byte {
	calendar := ics.NewCalendar()
	calendar.SetProductId("-//Eventbook//Deprecations//EN")
	calendar.SetCalscale("GREGORIAN")
	calendar.SetName(oneLine(c.Name))
	if c.Description != "" {
		calendar.SetDescription(stripControl(c.Description))
		calendar.SetXWRCalDesc(oneLine(c.Description))
	}
	if isWholeURL(c.URL) {
		calendar.SetUrl(c.URL)
	}
	calendar.SetRefreshInterval(refreshInterval)
	calendar.SetXPublishedTTL(refreshInterval)
	for _, sunset := range c.Sunsets {
		sunset.addTo(calendar, c.Today)
	}
	if c.Incomplete != "" {
		c.addWarning(calendar)
	} else if len(c.Sunsets) == 0 {
		addUTCTimezone(calendar)
	}
	return []byte(calendar.Serialize(ics.WithNewLineWindows))
}

func (s Sunset) addTo(calendar *ics.Calendar, today catalog.Date) {
	event := calendar.AddEvent(uuid(s.Key))
	event.SetDtStampTime(s.Time)
	if s.Counted {
		event.SetModifiedAt(s.Time)
		event.SetSequence(s.Sequence)
	}
	event.SetAllDayStartAt(s.Day.Time())
	// The end is exclusive. Without one the day is implied, which suits the last that can be written.
	if end := s.Day.Time().AddDate(0, 0, 1); end.Year() <= 9999 {
		event.SetAllDayEndAt(end)
	}
	event.SetSummary("Last day of " + oneLine(s.Subject))
	event.SetDescription(stripControl(s.Description))
	if isWholeURL(s.URL) {
		event.SetURL(s.URL)
	}
	event.SetTimeTransparency(ics.TransparencyTransparent)
	if s.Day >= today {
		s.addReminders(event)
	}
}

// addWarning adds an entry for today, since few programs show a calendar's description.
func (c Calendar) addWarning(calendar *ics.Calendar) {
	event := calendar.AddEvent(uuid("incomplete " + c.Name))
	event.SetDtStampTime(c.Today.Time())
	event.SetAllDayStartAt(c.Today.Time())
	event.SetSummary("Some last days may be missing from " + oneLine(c.Name))
	event.SetDescription(stripControl(c.Incomplete))
	if isWholeURL(c.URL) {
		event.SetURL(c.URL)
	}
	event.SetTimeTransparency(ics.TransparencyTransparent)
}

// addReminders sets an alarm a quarter, a month, a week and a day ahead, each at nine in the morning.
func (s Sunset) addReminders(event *ics.VEvent) {
	for _, days := range retire.ReminderDays() {
		alarm := event.AddAlarm()
		alarm.SetAction(ics.ActionDisplay)
		alarm.SetTrigger(fmt.Sprintf("-P%dDT15H", days-1))
		alarm.SetDescription(catalog.Count(days, "day") + " left for " + oneLine(s.Subject))
	}
}

// addUTCTimezone gives an empty calendar the one component that it must have, and that shows nothing.
func addUTCTimezone(calendar *ics.Calendar) {
	standard := calendar.AddTimezone("UTC").AddStandard()
	standard.SetProperty(ics.ComponentPropertyDtStart, "19700101T000000")
	standard.SetProperty(ics.ComponentProperty(ics.PropertyTzoffsetfrom), "+0000")
	standard.SetProperty(ics.ComponentProperty(ics.PropertyTzoffsetto), "+0000")
}

// isWholeURL reports whether a link has a host. A calendar takes no other, and an export need not know its own.
func isWholeURL(link string) bool { return strings.Contains(link, "://") }
