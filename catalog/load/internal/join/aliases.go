package join

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// indexAliases records the other names by which services and events are found.
func (j *joiner) indexAliases() {
	for _, s := range j.snapshot.Services {
		names := slices.Concat([]string{s.Key, s.Title}, s.Contract.Formerly.Get(), j.documentTitles[s.Key])
		for _, part := range j.services[s.ID].parts {
			names = append(names, part.Application.FormerTitle)
		}
		for _, name := range names {
			if alias := catalog.Slug(name); alias != "" && j.services[alias] == nil && j.snapshot.ServiceAliases[alias] == nil {
				j.snapshot.ServiceAliases[alias] = s
			}
		}
	}
	j.snapshot.EventsByName = make(map[string][]*catalog.Event, len(j.builders))
	taken := make(map[string]bool, len(j.snapshot.Events))
	for _, event := range j.snapshot.Events {
		taken[event.ID] = true
	}
	for _, ev := range j.builders {
		_, slug, _ := strings.Cut(ev.ID, "/")
		for i, name := range []string{slug, ev.name, catalog.Slug(ev.Message.Key)} {
			if name != "" && (i == 0 || name != slug) {
				addOnce(j.snapshot.EventsByName, name, ev.Latest())
			}
		}
		for _, id := range slices.Concat(ev.otherIDs(slug), j.idsInSpecifications(ev), j.aliasFormerHome(ev, slug)) {
			if !taken[id] {
				addOnce(j.snapshot.Aliases, id, ev.Latest())
			}
		}
	}
}

// otherIDs returns the event's former ids, and its names under each service that uses it.
func (ev *eventBuilder) otherIDs(slug string) (ids []string) {
	if ev.name != slug {
		ids = append(ids, ev.home.ID+"/"+ev.name)
	}
	if len(ev.home.parts) == 0 && isIndexPage(ev.Message.At.File) {
		// Earlier releases gave such an event the id of its catalog's front page.
		ids = append(ids, withSuffix(ev.home.ID+"/index", idTraits[0]([]*eventBuilder{ev})))
	}
	ids = append(ids, ev.idsByFormerName()...)
	for _, former := range ev.Contract.Formerly.Get() {
		service, name, qualified := strings.Cut(former, "/")
		if !qualified {
			service, name = ev.home.ID, former
		}
		ids = append(ids, catalog.Slug(service)+"/"+slugOr(name))
	}
	for _, party := range slices.Concat(ev.Publishers, ev.Subscribers) {
		if party.Service != ev.Service {
			ids = append(ids, party.Service.ID+"/"+slug)
		}
		if own := party.Use.Message; own != nil && own.Name != ev.Name() {
			ids = append(ids, party.Service.ID+"/"+slugOr(own.Name))
		}
	}
	return ids
}

// idsByFormerName returns the ids that the event had by its former name, alone or among namesakes.
func (ev *eventBuilder) idsByFormerName() []string {
	if ev.Message.FormerName == "" {
		return nil
	}
	former := *ev
	former.Event = ev.UnderFormerName()
	ids := []string{ev.home.ID + "/" + slugOr(former.Name())}
	for _, trait := range idTraits {
		ids = append(ids, withSuffix(ids[0], trait([]*eventBuilder{&former})))
	}
	return ids
}

// aliasFormerHome leads the service that an event was listed under to its home, if that
// service is gone. It returns the ids by which links to the event are then looked up.
func (j *joiner) aliasFormerHome(ev *eventBuilder, slug string) []string {
	former := catalog.Slug(ev.Message.FormerHome)
	if former == "" {
		return nil
	}
	if j.services[former] == nil {
		j.snapshot.ServiceAliases[former] = cmp.Or(j.snapshot.ServiceAliases[former], ev.Service)
		former = j.snapshot.ServiceAliases[former].ID
	}
	return []string{former + "/" + slug, former + "/" + ev.name}
}

// idsInSpecifications returns the ids that a keyed event has by its names in its services' documents.
func (j *joiner) idsInSpecifications(ev *eventBuilder) (ids []string) {
	for _, s := range j.specified[ev.Message.Key] {
		if s.service != nil && j.keyed[s.service.Key] != nil {
			ids = append(ids, j.keyed[s.service.Key].ID+"/"+slugOr(s.use.Message.Name))
		}
	}
	return ids
}

func addOnce(index map[string][]*catalog.Event, key string, event *catalog.Event) {
	// The versions of one event come one after another, so a long list need not be searched.
	if known := index[key]; !slices.Contains(known[max(0, len(known)-maxCandidates):], event) {
		index[key] = append(known, event)
	}
}
