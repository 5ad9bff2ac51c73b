package feed

import (
	"fmt"
	"time"

	ics "github.com/arran4/golang-ical"

	"eventbook/catalog"
)

// CalendarType is the media type of a Calendar.
const CalendarType = "text/calendar; charset=utf-8"

// refreshInterval is how often a calendar asks to be fetched again.
const refreshInterval = "PT6H"

// Calendar is a list of last days.
type Calendar struct {
	Name string
	// URL is that of the page that shows the same list.
	URL     string
	Today   catalog.Date
	Sunsets []Sunset
}

// Sunset is the last day of one event or field.
type Sunset struct {
	// Key names it for good, whatever else changes.
	Key                       string
	Subject, Description, URL string
	Day, Since                catalog.Date
	// Modified is zero when unknown. Sequence counts its revisions.
	Modified time.Time
	Sequence int
}

// Bytes returns the calendar as RFC 5545 has it. There is no METHOD, so DTSTAMP
// is the time of the last revision and not that of the request.
func (c Calendar) Bytes() []byte {
	calendar := ics.NewCalendar()
	calendar.SetProductId("-//Eventbook//Deprecations//EN")
	calendar.SetCalscale("GREGORIAN")
	calendar.SetName(oneLine(c.Name))
	calendar.SetUrl(c.URL)
	calendar.SetRefreshInterval(refreshInterval)
	calendar.SetXPublishedTTL(refreshInterval)
	for _, sunset := range c.Sunsets {
		sunset.addTo(calendar, c.Today)
	}
	if len(c.Sunsets) == 0 {
		addUTCTimezone(calendar)
	}
	return []byte(calendar.Serialize(ics.WithNewLineWindows))
}

func (s Sunset) addTo(calendar *ics.Calendar, today catalog.Date) {
	event := calendar.AddEvent(uuid(s.Key))
	event.SetDtStampTime(s.stamp(today))
	if !s.Modified.IsZero() {
		event.SetModifiedAt(s.Modified)
		event.SetSequence(s.Sequence)
	}
	event.SetAllDayStartAt(s.Day.Time())
	// The end is exclusive. Without one the day is implied, which suits the last that can be written.
	if end := s.Day.Time().AddDate(0, 0, 1); end.Year() <= 9999 {
		event.SetAllDayEndAt(end)
	}
	event.SetSummary("Last day of " + oneLine(s.Subject))
	event.SetDescription(stripControl(s.Description))
	event.SetURL(s.URL)
	event.SetTimeTransparency(ics.TransparencyTransparent)
	if s.Day >= today {
		s.addReminders(event)
	}
}

// stamp falls back on what the files say, so that it is the same on every request and replica.
func (s Sunset) stamp(today catalog.Date) time.Time {
	switch {
	case !s.Modified.IsZero():
		return s.Modified
	case s.Since != "" && s.Since <= today:
		return s.Since.Time()
	}
	return time.Unix(0, 0)
}

// addReminders sets an alarm a quarter, a month, a week and a day ahead, each at nine in the morning.
func (s Sunset) addReminders(event *ics.VEvent) {
	for _, days := range []int{90, 30, 7, 1} {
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
