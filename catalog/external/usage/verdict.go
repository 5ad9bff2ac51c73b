package usage

import (
	"fmt"
	"time"

	"eventbook/catalog"
)

// Verdict says whether anyone reads an event.
type Verdict string

// The verdicts. Whatever is in doubt is Unknown.
const (
	InUse   Verdict = "in-use"
	Quiet   Verdict = "quiet"
	Unknown Verdict = "unknown"
)

// StaleAfter is the age past which metrics no longer show that anything is quiet.
const StaleAfter = time.Hour

// recent reports whether a time lies within the pause that a reader is allowed.
func (f *Metrics) recent(at, now time.Time) bool {
	return now.Sub(at) < time.Duration(f.options.QuietDays)*day
}

// whyNotQuiet says why a channel on which nothing has moved lately cannot be called quiet, or is "".
func (f *Metrics) whyNotQuiet(name string, now time.Time) string {
	c := f.channels[name]
	on := func(at time.Time) string { return catalog.DateOf(at).Long() }
	switch {
	case c == nil:
		return fmt.Sprintf("Prometheus knows no reader of %s. One that commits no offsets would not show.", name)
	case now.Sub(f.At) > StaleAfter:
		return "The figures are too old to show that nobody reads it now."
	case f.partial:
		return "Prometheus warned that its answer may be incomplete."
	case c.last.Before(f.At):
		return fmt.Sprintf("The data for %s ends on %s.", name, on(c.last))
	case c.first.After(f.From):
		return fmt.Sprintf("The data for %s starts on %s, and does not cover the last %s.", name, on(c.first), catalog.Count(f.options.Days, "day"))
	case !c.gap.IsZero():
		return fmt.Sprintf("The data for %s has a gap on %s.", name, on(c.gap))
	}
	var moved time.Time
	for _, g := range c.groups {
		if g.endedWhileReading(f.At) {
			return fmt.Sprintf("The data for the group %s ends on %s, while it was still reading.", g.name, on(g.seen))
		}
		moved = later(moved, g.moved)
	}
	if f.publishing && !c.published.After(moved) {
		return fmt.Sprintf("Nothing was read, but nothing new was seen on %s either. A reader that is waiting looks like one that has gone.", name)
	}
	return ""
}

// endedWhileReading reports whether a group's series ended before it had come to rest.
func (g group) endedWhileReading(end time.Time) bool {
	return g.seen.Before(end) && g.seen.Sub(g.moved) < day
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
