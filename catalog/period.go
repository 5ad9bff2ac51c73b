package catalog

import (
	"fmt"
	"time"
)

// PeriodText returns a period in words: "72 hours", "7 days", "forever".
func PeriodText(period time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case period == Forever:
		return "forever"
	case period > 0 && period%(365*day) == 0:
		return Count(int(period/(365*day)), "year")
	case period > 3*day && period%day == 0:
		return Count(int(period/day), "day")
	case period%time.Hour == 0:
		return Count(int(period/time.Hour), "hour")
	case period%time.Minute == 0:
		return Count(int(period/time.Minute), "minute")
	}
	return period.String()
}

// Count returns a number with a regular noun: "1 day", "2 days".
func Count(n int, noun string) string { return fmt.Sprintf("%d %s", n, Plural(n, noun)) }

// Plural returns a regular noun as it stands after a number.
func Plural(n int, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}
