package usage

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"eventbook/catalog"
)

// EventUsage is what the metrics say of one version of an event.
type EventUsage struct {
	Verdict Verdict
	// Last is the last day on which it was read, or "" when none is known.
	Last catalog.Date
	// Reason says why the verdict is Unknown, or what a Quiet one leaves open.
	Reason string
	// Channels are those that there are metrics for, and Days their sum.
	Channels []string
	Days     []Day
	// Readers holds those who are reading first.
	Readers []Reader
	// SharedWith lists the other events and versions that the metrics also cover.
	SharedWith []*catalog.Event
}

// Role says what the catalog knows of a reader.
type Role string

// The roles. A neighbour receives on the same channel, and names another event there or none.
const (
	Subscriber Role = "subscriber"
	Neighbour  Role = "neighbour"
	Undeclared Role = "undeclared"
)

// Reader is a consumer group, a declared subscriber, or both.
type Reader struct {
	// Group is "" for a subscriber that names none. Service is nil when no contract names the group.
	Group   string
	Service *catalog.Service
	Role    Role
	// Seen reports that Prometheus knows the group, and Reading that it has read lately.
	Seen, Reading bool
	Last          catalog.Date
	Read          float64
}

// UsageOf judges an event at a time.
func (d *TopicIndex) UsageOf(event *catalog.Event, f *Metrics, now time.Time) *EventUsage {
	use, groups, doubt := new(EventUsage), map[string]movement{}, ""
	for _, carriage := range event.Channels {
		route := carriage.Route
		topics := route.Topics()
		if topics == nil {
			doubt = cmp.Or(doubt, "A channel's address is not stated, or is only known at run time.")
		} else if f.options.Reads == kafkaReads && event.OnKafka(route) == catalog.No {
			doubt, topics = cmp.Or(doubt, route.Address+" is not on Kafka, so the query does not cover it."), nil
		}
		for _, topic := range topics {
			doubt = cmp.Or(doubt, f.whyNotQuiet(topic, now))
			use.addChannel(topic, f.channels[topic], groups)
		}
	}
	if len(event.Channels) == 0 {
		doubt = "The contract names no channel."
	}
	use.SharedWith = d.sharing(event, use.Channels)
	use.Readers = d.readers(event, use.SharedWith, groups, func(at time.Time) bool { return f.recent(at, now) })
	use.setVerdict(doubt, f.publishing)
	return use
}

// addChannel adds a channel, which may be nil, and its groups.
func (u *EventUsage) addChannel(name string, c *channel, groups map[string]movement) {
	if c == nil || slices.Contains(u.Channels, name) {
		return
	}
	u.Channels = append(u.Channels, name)
	if u.Days == nil {
		u.Days = make([]Day, len(c.days))
	}
	for i, d := range c.days {
		u.Days[i] = Day{d.Date, u.Days[i].Read + d.Read, u.Days[i].Known || d.Known}
	}
	for _, g := range c.groups {
		sum := groups[g.name]
		groups[g.name] = movement{moved: later(sum.moved, g.moved), amount: sum.amount + g.amount}
	}
}

func (u *EventUsage) setVerdict(doubt string, publishing bool) {
	reading := false
	for _, r := range u.Readers {
		reading, u.Last = reading || r.Reading, max(u.Last, r.Last)
		if r.Group != "" && !r.Seen && doubt == "" {
			doubt = fmt.Sprintf("Prometheus has no data for %s, the group of %s.", r.Group, r.Service.Title)
		}
	}
	switch {
	case reading:
		u.Verdict = InUse
	case doubt != "":
		u.Verdict, u.Reason = Unknown, doubt
	case publishing:
		u.Verdict = Quiet
	default:
		u.Verdict, u.Reason = Quiet, "Prometheus does not say whether anything was published, so a reader may only be waiting."
	}
}

// QuietSince returns the day since which a Quiet event is: that of the last read, or else the first that has data.
func (u *EventUsage) QuietSince() catalog.Date {
	if u.Verdict != Quiet {
		return ""
	}
	return cmp.Or(u.Last, u.Days[0].Date)
}
