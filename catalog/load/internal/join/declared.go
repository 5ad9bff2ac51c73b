package join

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
)

// The keys channel, publisher and subscribers give an event what an AsyncAPI
// document would, and so do the services in eventbook.yaml.

// applyStatedFacts gives events what manuals and the configuration say of them.
// A manual overrides an entry under events, while services and defaults only fill gaps.
func (j *joiner) applyStatedFacts() {
	j.applyEventSettings()
	j.attachManuals()
	j.applyServiceSettings()
	j.applyDefaults()

	j.addStatedChannels()
	j.adoptCopies()
	// Manuals may have changed ids, and copies may be gone.
	j.selectorCache = nil
	j.addStatedParties()
}

// addStatedChannels adds the channels that contracts name.
func (j *joiner) addStatedChannels() {
	for _, ev := range j.builders {
		stated := ev.Contract.Channel
		if stated == nil {
			continue
		}
		// A channel without an address is the one that is being named.
		unaddressed := slices.IndexFunc(ev.Channels, func(c catalog.EventChannel) bool { return c.Route.Address == "" && !c.Foreign })
		for _, address := range stated.Value {
			route := &catalog.Route{Key: address, Address: address, At: stated.At}
			known := slices.IndexFunc(ev.Channels, func(c catalog.EventChannel) bool { return addressKey(c.Route) == addressKey(route) })
			switch {
			case known >= 0:
				ev.Channels[known].Foreign = false
			case unaddressed >= 0:
				named := *ev.Channels[unaddressed].Route
				named.Address = address
				ev.Channels[unaddressed].Route, unaddressed = &named, -1
			default:
				ev.Channels = append(ev.Channels, catalog.EventChannel{Route: route})
			}
		}
		ev.reindexChannels()
	}
}

// addStatedParties adds the publishers and subscribers that contracts name, and
// the subscriptions in the configuration. A service that a document already shows
// in that role keeps what the document says.
func (j *joiner) addStatedParties() {
	j.addConfiguredUses()
	for _, ev := range j.builders {
		j.addNamedParties(ev, catalog.Send, ev.Contract.Publisher)
		j.addNamedParties(ev, catalog.Receive, ev.Contract.Subscribers)
	}
}

func (j *joiner) addNamedParties(ev *eventBuilder, action catalog.Action, names *catalog.Fact[[]string]) {
	for _, name := range names.Get() {
		s := j.serviceNamed(name, names.At)
		if action == catalog.Send {
			ev.namedPublisher = cmp.Or(ev.namedPublisher, s)
		}
		if !ev.hasParty(s, action) {
			ev.addStatedUse(s, &catalog.Use{Action: action, At: names.At})
		}
	}
}

func (j *joiner) addConfiguredUses() {
	for _, settings := range j.Config.Services {
		s := j.serviceNamed(settings.Name.Value, settings.Name.At)
		for _, stated := range settings.Uses {
			for _, ev := range j.versionsMeant(s, stated) {
				use := &catalog.Use{Action: stated.Action, At: stated.Event.At, Consumer: stated.Consumer}
				if !ev.hasParty(s, use.Action) || len(stated.Consumer.Statements())+len(stated.Consumer.Waivers) > 0 {
					ev.addStatedUse(s, use)
					ev.inputs = append(ev.inputs, settings.Digest)
				}
			}
		}
	}
}

// versionsMeant returns the versions of the events that an entry of receives or sends names.
func (j *joiner) versionsMeant(s *serviceBuilder, stated catalog.StatedUse) (meant []*eventBuilder) {
	found, problem := j.selector().find(stated.Event, anySource)
	if problem != nil && !j.isKnownToLieElsewhere(stated) {
		s.Findings.Add(*problem)
		j.report(*problem)
	}
	for _, versions := range groupBy(found, func(ev *eventBuilder) [2]string { return [2]string{ev.home.ID, ev.versionGroup()} }) {
		slices.SortStableFunc(versions, latestFirst)
		use := &catalog.Use{MessageKey: stated.Event.Value, Consumer: stated.Consumer}
		if versions[0].Version() == "" {
			// No range can select among no versions.
			use.Consumer.Versions = nil
		}
		meant = append(meant, j.selectVersions(s, use, versions)...)
	}
	return meant
}

// isKnownToLieElsewhere reports whether a subscription waives the lack of a publisher, and this
// catalog has nothing of that service. That is so in a subscriber's own repository.
func (j *joiner) isKnownToLieElsewhere(stated catalog.StatedUse) bool {
	home, _, qualified := strings.Cut(stated.Event.Value, "/")
	if !qualified || catalog.FindWaiver(stated.Consumer.Waivers, "never-published", "") == nil {
		return false
	}
	return !slices.ContainsFunc(j.builders, func(ev *eventBuilder) bool { return ev.home.ID == catalog.Slug(home) })
}

func (ev *eventBuilder) hasParty(s *serviceBuilder, action catalog.Action) bool {
	parties := ev.Subscribers
	if action == catalog.Send {
		parties = ev.Publishers
	}
	return slices.ContainsFunc(parties, func(p catalog.Party) bool { return p.Service == s.Service })
}

func (ev *eventBuilder) addStatedUse(s *serviceBuilder, use *catalog.Use) {
	ev.addUse(s, ev.part, use, nil)
	// The name may come to stand for another service while the event's own files stay the same.
	ev.inputs = append(ev.inputs, catalog.DigestOf(s.ID, s.Title))
}

// serviceNamed returns the service that a person means by an id, a title, a key or
// a former id. For any other name it starts a service that has only that name.
func (j *joiner) serviceNamed(name string, at catalog.Position) *serviceBuilder {
	id := slugOr(name)
	if s := j.services[id]; s != nil {
		return s
	}
	if j.otherServiceNames == nil {
		j.otherServiceNames = map[string]*serviceBuilder{}
		for _, id := range slices.Backward(slices.Sorted(maps.Keys(j.services))) {
			s := j.services[id]
			for _, other := range append([]string{s.Key, s.Title}, s.Contract.Formerly.Get()...) {
				j.otherServiceNames[catalog.Slug(other)] = s
			}
		}
	}
	if s := j.otherServiceNames[id]; s != nil {
		return s
	}
	s := j.service(id, &catalog.Application{Title: name, At: at})
	s.namedOnly = true
	s.inputs = append(s.inputs, catalog.DigestOf(at.String()))
	return s
}
