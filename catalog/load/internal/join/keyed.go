package join

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"eventbook/catalog"
)

// definedRoute is a channel that uses refer to by its key.
type definedRoute struct {
	route  *catalog.Route
	digest catalog.Digest
}

func (j *joiner) gatherRoutes() {
	for _, part := range j.Parts {
		for _, route := range part.Channels {
			known, found := j.routes[route.Key]
			if !found || catalog.CompareVersions(route.Contract.Version.Get(), known.route.Contract.Version.Get()) > 0 {
				j.routes[route.Key] = definedRoute{route, part.Digest}
			}
		}
	}
}

// route returns the definition of a route that has only a key. The route may be nil.
func (j *joiner) route(ev *eventBuilder, route *catalog.Route) *catalog.Route {
	if route == nil || route.Address != "" {
		return route
	}
	defined, found := j.routes[route.Key]
	if !found {
		ev.Findings.Add(catalog.Warningf(catalog.RuleReference, route.At, "The catalog has no channel with the id %q.", route.Key))
		return route
	}
	ev.inputs = append(ev.inputs, defined.digest)
	return defined.route
}

// matchKeyedMessages makes events of the messages that are known by a key.
func (j *joiner) matchKeyedMessages() {
	families, copied := map[string][]*eventBuilder{}, j.copiedPayloads()
	for _, part := range j.Parts {
		for _, message := range part.Messages {
			isCopy := func(received *catalog.Message) bool { return meansBare(received, message) }
			if message.FileFormat.Kind == catalog.BareDefinition && message.Payload != nil && slices.ContainsFunc(copied[message.Payload.Position()], isCopy) {
				continue
			}
			ev := newEventBuilder(new(newDefinitionUses(part, message)), nil, nil)
			j.builders = append(j.builders, ev)
			for _, route := range message.Routes {
				ev.addChannel(catalog.EventChannel{Route: j.route(ev, route)})
			}
			key := cmp.Or(message.Key, message.At.String())
			families[key] = append(families[key], ev)
		}
	}
	for _, family := range families {
		slices.SortStableFunc(family, latestFirst)
	}
	for _, action := range []catalog.Action{catalog.Send, catalog.Receive} {
		for _, part := range j.Parts {
			for _, use := range part.Uses {
				if use.Message == nil && use.Action == action {
					j.addKeyed(part, use, families[use.MessageKey])
				}
			}
		}
	}
	copyFiles := j.filesOfCopies()
	for _, key := range slices.Sorted(maps.Keys(families)) {
		j.fillFromSpecifications(families[key][0])
		j.assignHome(families[key], copyFiles)
	}
}

// addKeyed adds a use to the versions that it means.
func (j *joiner) addKeyed(part *catalog.Part, use *catalog.Use, family []*eventBuilder) {
	s := j.serviceOf[part]
	if use.ServiceTitle != "" {
		s = j.service(slugOr(use.ServiceTitle), &catalog.Application{Title: use.ServiceTitle, At: use.At})
	}
	if s == nil {
		return
	}
	for _, ev := range j.selectVersions(s, use, family) {
		resolved := *use
		resolved.Route = j.route(ev, use.Route)
		ev.addUse(s, part, &resolved, resolved.Route)
	}
}

func latestFirst(a, b *eventBuilder) int { return catalog.CompareVersions(b.Version(), a.Version()) }

// selectVersions returns the versions of an event that a use means.
func (j *joiner) selectVersions(s *serviceBuilder, use *catalog.Use, family []*eventBuilder) []*eventBuilder {
	fault := func(finding catalog.Finding) {
		j.report(finding)
		s.Findings.Add(finding)
	}
	if len(family) == 0 {
		fault(catalog.Errorf(catalog.RuleReference, use.At, "The catalog has no message with the id %q.", use.MessageKey))
		return nil
	}
	versions := use.Consumer.Versions
	if versions == nil {
		return family[:1]
	}
	inRange := slices.DeleteFunc(slices.Clone(family), func(ev *eventBuilder) bool { return !catalog.InRange(ev.Version(), versions.Value) })
	if len(inRange) == 0 {
		fault(catalog.Warningf(catalog.RuleReference, versions.At,
			"%s has no version that matches %q, so its latest, %s, is taken.", use.MessageKey, versions.Value, family[0].Version()))
		return family[:1]
	}
	return inRange
}

// assignHome gives all versions of a keyed event one home, and what they inherit from it.
func (j *joiner) assignHome(family []*eventBuilder, copyFiles map[catalog.Position][]string) {
	home := j.homeOf(family)
	for _, ev := range family {
		ev.home = home
		inherited := home.Contract.Inheritable()
		// A keyed service has a version and a life of its own.
		inherited.Version, inherited.Status, inherited.Deprecation = nil, nil, catalog.Deprecation{}
		ev.Contract = ev.Contract.WithDefaults(channelPromises(ev.Channels)).WithDefaults(inherited)
		if len(home.parts) > 0 {
			ev.inputs = append(ev.inputs, home.parts[0].Digest)
			continue
		}
		if len(home.folders) == 0 {
			home.folders, home.At = []string{path.Dir(ev.Message.At.File)}, catalog.Position{File: path.Dir(ev.Message.At.File)}
		}
		// Manuals and examples may lie near a schema's source, or near what is generated from it.
		for _, file := range append(slices.Clip(copyFiles[ev.Message.At]), ev.Message.At.File) {
			for !isInFolder(file, home.folders[0]) {
				home.folders[0] = path.Dir(home.folders[0])
				home.At.File = home.folders[0]
			}
		}
	}
}

// channelPromises returns what holds for an event by its channels: the promises of
// its only one, or the delivery on which several agree.
func channelPromises(channels []catalog.EventChannel) catalog.Contract {
	if len(channels) == 0 {
		return catalog.Contract{}
	}
	first := channels[0].Route.Contract
	if len(channels) == 1 {
		return catalog.Contract{Delivery: first.Delivery, Ordering: first.Ordering, Retention: first.Retention}
	}
	if slices.ContainsFunc(channels, func(c catalog.EventChannel) bool { return c.Route.Contract.Delivery.Get() != first.Delivery.Get() }) {
		return catalog.Contract{}
	}
	return catalog.Contract{Delivery: first.Delivery}
}

// homeOf prefers a publisher to a receiver, and among those the one that holds
// the definition. A command or a query belongs to whichever holds it.
func (j *joiner) homeOf(family []*eventBuilder) *serviceBuilder {
	latest := family[0].Message
	named := slugOr(latest.HomeService, "Events")
	if holder := j.keyed[latest.HomeService]; holder != nil {
		named = holder.ID
	}
	var publishers, receivers []catalog.Party
	for _, ev := range family {
		// A service that sent only an earlier version has handed the event over.
		if len(publishers) == 0 {
			publishers = ev.Publishers
		}
		receivers = append(receivers, ev.Subscribers...)
	}
	groups := [][]catalog.Party{publishers, receivers}
	if latest.Kind != catalog.KindEvent {
		groups = [][]catalog.Party{slices.Concat(publishers, receivers)}
	}
	for _, parties := range groups {
		holder := slices.IndexFunc(parties, func(p catalog.Party) bool { return p.Service.ID == named || catalog.Slug(p.Service.Key) == named })
		if holder >= 0 {
			return j.services[parties[holder].Service.ID]
		}
		if len(parties) > 0 {
			return j.services[slices.MinFunc(parties, compareParties).Service.ID]
		}
	}
	return j.service(named, &catalog.Application{Title: cmp.Or(latest.HomeService, "Events")})
}
