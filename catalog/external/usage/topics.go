package usage

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"eventbook/catalog"
)

// TopicIndex holds what a catalog says of topics and consumer groups.
type TopicIndex struct {
	events   map[string][]*catalog.Event
	services map[string]*catalog.Service
}

// IndexTopics looks at every version of every event.
func IndexTopics(snapshot *catalog.Snapshot) *TopicIndex {
	d := &TopicIndex{events: map[string][]*catalog.Event{}, services: map[string]*catalog.Service{}}
	for _, latest := range snapshot.Events {
		for _, event := range latest.Versions {
			for _, carriage := range event.Channels {
				for _, topic := range carriage.Route.Topics() {
					d.events[topic] = append(d.events[topic], event)
				}
			}
			for _, party := range event.Subscribers {
				d.services[groupOf(party)] = cmp.Or(d.services[groupOf(party)], party.Service)
			}
		}
	}
	delete(d.services, "")
	return d
}

func groupOf(party catalog.Party) string { return party.Use.Consumer.ConsumerGroup.Get() }

// sharing returns the other events on some topics, each once.
func (d *TopicIndex) sharing(event *catalog.Event, topics []string) (others []*catalog.Event) {
	seen := map[*catalog.Event]bool{event: true}
	for _, topic := range topics {
		for _, other := range d.events[topic] {
			if !seen[other] {
				seen[other], others = true, append(others, other)
			}
		}
	}
	return others
}

// readers joins the subscribers of an event with the groups that were seen on its channels.
func (d *TopicIndex) readers(event *catalog.Event, sharing []*catalog.Event, groups map[string]movement, recent func(time.Time) bool) (readers []Reader) {
	listed, named := map[Reader]bool{}, map[string]bool{}
	add := func(r Reader) {
		if listed[r] {
			return
		}
		listed[r], named[r.Group] = true, r.Group != ""
		if m, seen := groups[r.Group]; seen && (r.Group != "" || r.Role == Undeclared) {
			r.Seen, r.Read, r.Reading = true, m.amount, recent(m.moved)
			if !m.moved.IsZero() {
				r.Last = dayOfIntervalEnd(m.moved)
			}
		}
		readers = append(readers, r)
	}
	for _, party := range event.Subscribers {
		add(Reader{Group: groupOf(party), Service: party.Service, Role: Subscriber})
	}
	// A listener may read the event under another name, so its group counts even where Prometheus lacks it.
	for _, party := range event.Listeners {
		if name := groupOf(party); name != "" && !named[name] {
			add(Reader{Group: name, Service: party.Service, Role: Neighbour})
		}
	}
	for _, other := range sharing {
		for _, party := range other.Subscribers {
			name := groupOf(party)
			if _, seen := groups[name]; seen && name != "" && !named[name] {
				add(Reader{Group: name, Service: party.Service, Role: Neighbour})
			}
		}
	}
	for name := range groups {
		if !named[name] {
			add(Reader{Group: name, Service: d.services[name], Role: Undeclared})
		}
	}
	slices.SortStableFunc(readers, func(a, b Reader) int {
		return cmp.Or(a.rank()-b.rank(), cmp.Compare(b.Read, a.Read), strings.Compare(a.Group, b.Group))
	})
	return readers
}

// rank orders readers: those who are reading come first, and those that Prometheus does not know last.
func (r Reader) rank() int {
	switch {
	case r.Reading && r.Role == Subscriber:
		return 0
	case r.Reading && r.Role == Undeclared:
		return 1
	case r.Reading:
		return 2
	case r.Seen:
		return 3
	}
	return 4
}
