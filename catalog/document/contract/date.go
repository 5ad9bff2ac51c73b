package contract

import (
	"regexp"
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

var (
	// timeOfDay matches what follows the date in a timestamp. The day counts as
	// it is written, whatever the time zone.
	timeOfDay = regexp.MustCompile(`(?i)((t|,?\s+(at\s+)?)\d{1,2}:\d\d.*|t\d{4}.*|z|\s+(utc|gmt))$`)
	weekday   = regexp.MustCompile(`(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+`)
	ordinal   = regexp.MustCompile(`(?i)(\d)(st|nd|rd|th)\b( of)?`)
	september = regexp.MustCompile(`(?i)\bsept\b`)
	separator = regexp.MustCompile(`[\s\x{a0},./\x{2010}-\x{2015}年月日-]+`)
)

var dateLayouts = []string{
	"2006 1 2", "20060102", "2 January 2006", "2 Jan 2006", "January 2 2006", "Jan 2 2006", "2006 Jan 2", "2006 January 2",
	"2 1 2006", "1 2 2006",
}

// Date reads a day as 2027-06-30, as a timestamp, or as 30 June 2027. It
// reports one that can be read in two ways, such as 03/04/2027.
func (r Reader) Date(n *document.Node) *catalog.Fact[catalog.Date] {
	text := r.Text(n)
	if text == nil {
		return nil
	}
	switch days := possibleDates(text.Value); len(days) {
	case 0:
		r.invalid(n, "%s is %q, which is not a date. Write it as 2027-06-30.", keyLabel(n), text.Value)
	case 1:
		return withValue(text, days[0])
	default:
		r.Findings.Add(catalog.Errorf(catalog.RuleValue, n.Position(), "%s is %q, which is ambiguous: it may be %s or %s.",
			keyLabel(n), text.Value, days[0].Long(), days[1].Long()).WithFix("Write %s or %s.", days[0], days[1]))
	}
	return nil
}

// possibleDates returns the different days that a text may stand for.
func possibleDates(text string) []catalog.Date {
	text = weekday.ReplaceAllString(timeOfDay.ReplaceAllString(text, ""), "")
	text = september.ReplaceAllString(ordinal.ReplaceAllString(text, "$1"), "Sep")
	text = strings.TrimSpace(separator.ReplaceAllString(text, " "))
	var days []catalog.Date
	for _, layout := range dateLayouts {
		if t, err := time.Parse(layout, text); err == nil && (len(days) == 0 || days[0] != catalog.DateOf(t)) {
			days = append(days, catalog.DateOf(t))
		}
	}
	return days
}
