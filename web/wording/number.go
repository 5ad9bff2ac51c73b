package wording

import (
	"time"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// Count returns a figure with a regular noun, as in "10,000 events".
func Count(n int, noun string) string { return textutil.Number(n) + " " + catalog.Plural(n, noun) }

// LabelledCount returns a number after its words, or "" for none.
func LabelledCount(words string, n int) string {
	if n == 0 {
		return ""
	}
	return words + textutil.Number(n)
}

// CountOfTotal says how much of a list is left, as in "3 of 20 events".
func CountOfTotal(left, all int, noun string) string {
	if left == all {
		return Count(all, noun)
	}
	return textutil.Number(left) + " of " + Count(all, noun)
}

// Duration words a period in its largest whole unit.
func Duration(period time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case period >= 2*day:
		return Count(int(period/day), "day")
	case period >= 2*time.Hour:
		return Count(int(period/time.Hour), "hour")
	case period >= 2*time.Minute:
		return Count(int(period/time.Minute), "minute")
	}
	return Count(max(1, int(period/time.Second)), "second")
}
