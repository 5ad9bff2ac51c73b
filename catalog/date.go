package catalog

import "time"

// Date is a calendar day, written 2027-06-30, so that dates compare as text.
// The empty Date is unstated.
type Date string

// DateOf returns the day on which t falls in its own time zone.
func DateOf(t time.Time) Date { return Date(t.Format(time.DateOnly)) }

// Today returns the current day in UTC, so that replicas and CI agree on it.
func Today() Date { return DateOf(time.Now().UTC()) }

// Time returns the day's start in UTC, or the zero time for the empty Date.
func (d Date) Time() time.Time {
	t, _ := time.Parse(time.DateOnly, string(d))
	return t
}

// DaysAfter returns how many days d lies after other; it is negative before it.
func (d Date) DaysAfter(other Date) int {
	const secondsPerDay = 24 * 60 * 60
	return int((d.Time().Unix() - other.Time().Unix()) / secondsPerDay)
}

// Long returns the date as in "30 June 2027".
func (d Date) Long() string { return d.Time().Format("2 January 2006") }
