package usage

import (
	"slices"
	"strings"
	"time"

	"eventbook/catalog"
)

// Metrics are what Prometheus knew at one moment. They never change.
type Metrics struct {
	// From is the midnight at which they start, and At when they end.
	From, At time.Time
	options  Options
	channels map[string]*channel
	partial  bool
	// publishing reports that Prometheus says what is published, for any channel.
	publishing bool
}

// channel is what was seen on one topic.
type channel struct {
	// groups are sorted by name.
	groups []group
	// published is the last time at which more had been published, over a day ago.
	published time.Time
	// first and last are the earliest and the latest times that have data. gap is the
	// latest time between them that has none.
	first, last, gap time.Time
	// days holds how much was read on each day.
	days []Day
}

// group is one reader of a channel.
type group struct {
	name string
	movement
}

// movement is what one series did.
type movement struct {
	// moved is the last time at which it had changed, and seen that of its last sample.
	moved, seen time.Time
	// amount is how far it rose in all.
	amount float64
}

// Day is what was read on one day in UTC.
type Day struct {
	Date catalog.Date
	Read float64
	// Known is false when there is no data.
	Known bool
}

// dayOfIntervalEnd returns the day on which an interval ends. One that ends at midnight belongs to the day before.
func dayOfIntervalEnd(end time.Time) catalog.Date { return catalog.DateOf(end.Add(-time.Nanosecond)) }

func (s *samples) metrics(options Options) *Metrics {
	f := &Metrics{From: s.times[0], At: s.times[len(s.times)-1], options: options, channels: map[string]*channel{}, partial: s.partial}
	// A group's offsets expire some days after it stops. Its channel then still counts
	// as watched, while both the channel itself and any other group are exported.
	anyGroup, groups := make([]bool, len(s.times)), map[string]map[string]series{}
	for key, values := range s.all {
		if key.published {
			f.publishing = true
			continue
		}
		if groups[key.channel] == nil {
			groups[key.channel] = map[string]series{}
		}
		groups[key.channel][key.group] = values
		for i := range anyGroup {
			anyGroup[i] = anyGroup[i] || values.has(i)
		}
	}
	for name, readers := range groups {
		published := s.all[seriesKey{channel: name, published: true}]
		watched := make([]bool, len(s.times))
		for i := range watched {
			watched[i] = published.has(i) && anyGroup[i]
			for _, values := range readers {
				watched[i] = watched[i] || values.has(i)
			}
		}
		f.channels[name] = s.channel(readers, published, watched)
	}
	return f
}

func (s *samples) channel(readers map[string]series, published series, watched []bool) *channel {
	// What was published within the last day may yet be read.
	ripe, _ := slices.BinarySearchFunc(s.times, s.times[len(s.times)-1].Add(-day), time.Time.Compare)
	c := &channel{published: s.movement(published[:min(ripe, len(published))], nil, nil).moved}
	for date := s.times[0]; !date.After(s.times[len(s.times)-1]); date = date.Add(day) {
		c.days = append(c.days, Day{Date: catalog.DateOf(date)})
	}
	for i, at := range s.times {
		if !watched[i] {
			continue
		}
		switch {
		case c.first.IsZero():
			c.first = at
		case watched[i-1]:
			c.days[s.dayOf(i)].Known = true
		default:
			c.gap = s.times[i-1]
		}
		c.last = at
	}
	for name, values := range readers {
		c.groups = append(c.groups, group{name, s.movement(values, watched, c.days)})
	}
	slices.SortFunc(c.groups, func(a, b group) int { return strings.Compare(a.name, b.name) })
	return c
}

// dayOf returns the number of the day that the interval before a sample lies in.
func (s *samples) dayOf(i int) int { return int((s.times[i].Sub(s.times[0]) - 1) / day) }

// movement follows a series, and adds its rises to the days, which may be nil. A fall means that
// the offset was reset, and a series that starts late means a first commit. Both show that
// there is a reader, but not how much it has read.
func (s *samples) movement(values series, watched []bool, days []Day) (m movement) {
	before := -1
	for i := range values {
		if !values.has(i) {
			continue
		}
		firstCommit := before < 0 && slices.Contains(watched[:min(i, len(watched))], true)
		changed := before >= 0 && values[i] != values[before]
		if firstCommit || changed {
			m.moved = s.times[i]
		}
		if before >= 0 && values[i] > values[before] {
			rise := values[i] - values[before]
			m.amount += rise
			// What was read during a gap belongs to no known day.
			if days != nil && s.dayOf(before+1) == s.dayOf(i) {
				days[s.dayOf(i)].Read += rise
			}
		}
		before, m.seen = i, s.times[i]
	}
	return m
}
