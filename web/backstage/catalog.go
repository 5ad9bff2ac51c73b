package backstage

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/wording"
)

// cardAnnotation holds the address of a service's card, for a page of Backstage to frame.
const cardAnnotation = "eventbook/card-url"

// unknownOwner stands in for an owner that is not stated, since Backstage needs one.
const unknownOwner = "unknown"

// Catalog is a snapshot on a day, at an address.
type Catalog struct {
	*catalog.Snapshot
	Today catalog.Date
	// URL returns the link to an escaped path. Backstage takes none that lacks a host.
	URL func(path string) string
}

// Entities returns the Component and the API of every service, unless Backstage has them.
func (c Catalog) Entities() ([]Entity, error) {
	var entities []Entity
	for _, service := range c.Services {
		if c.Backstage.Components[service.ID] == "" {
			entities = append(entities, c.component(service))
		}
		offered := slices.DeleteFunc(offeredBy(service), func(e *catalog.Event) bool { return c.Backstage.APIs[e.ID] != "" })
		if len(offered) == 0 {
			continue
		}
		api, err := c.api(service, offered)
		if err != nil {
			return nil, err
		}
		entities = append(entities, api)
	}
	return entities, nil
}

// Groups returns a Group for every team, unless Backstage has it.
func (c Catalog) Groups() (groups []Entity) {
	for _, team := range c.Teams {
		if c.Backstage.Groups[team.ID] != "" || namedByBackstage(team) {
			continue
		}
		groups = append(groups, Entity{
			APIVersion: apiVersion, Kind: "Group",
			Metadata: metadata{Name: nameFor(team.ID, false), Description: wording.Excerpt(team.Description), Links: c.links(team.Path())},
			Spec:     spec{Type: "team", Profile: &profile{DisplayName: team.Name, Email: team.Email}, Children: &[]string{}},
		})
	}
	return groups
}

// namedByBackstage reports whether one of Backstage's files gives a team as an owner, and so must know it.
func namedByBackstage(team *catalog.Team) bool {
	stated := func(c *catalog.Contract) bool { return c.Owner != nil && c.Owner.From == catalog.FromBackstage }
	return slices.ContainsFunc(team.Services, func(s *catalog.Service) bool { return stated(&s.Contract) }) ||
		slices.ContainsFunc(team.Events, func(e *catalog.Event) bool { return stated(&e.Contract) })
}

// offeredBy returns the versions that a service sends, and the events that it defines and nobody is known to send.
func offeredBy(service *catalog.Service) []*catalog.Event {
	offered := slices.Clone(service.Sends)
	for _, event := range service.Events {
		if isOnlyDefined(event) {
			offered = append(offered, event)
		}
	}
	return offered
}

// isOnlyDefined reports whether an event has no publisher, and is more than the copy of the subscriber that it lives under.
func isOnlyDefined(event *catalog.Event) bool {
	atHome := func(party catalog.Party) bool { return party.Service == event.Service }
	return len(event.Publishers) == 0 && !slices.ContainsFunc(event.Subscribers, atHome)
}

func (c Catalog) component(service *catalog.Service) Entity {
	var provided, consumed []string
	for _, event := range offeredBy(service) {
		provided = append(provided, c.apiRef(event, service))
	}
	for _, event := range service.Receives {
		for _, publisher := range event.Publishers {
			consumed = append(consumed, c.apiRef(event, publisher.Service))
		}
		if latest := event.Latest(); len(event.Publishers) == 0 && isOnlyDefined(latest) {
			consumed = append(consumed, c.apiRef(latest, latest.Service))
		}
	}
	entity := c.entity("Component", service.ID, service)
	entity.Spec.Type, entity.Spec.ProvidesAPIs, entity.Spec.ConsumesAPIs = "service", distinct(provided), distinct(consumed)
	return entity
}

func (c Catalog) api(service *catalog.Service, events []*catalog.Event) (Entity, error) {
	entity := c.entity("API", apiID(service), service)
	entity.Metadata.Title += " events"
	definition, err := marshal(c.definition(service, events))
	entity.Spec.Type, entity.Spec.Definition = "asyncapi", string(definition)
	return entity, err
}

// entity returns what a service's Component and its API have in common.
func (c Catalog) entity(kind, id string, service *catalog.Service) Entity {
	about := metadata{Name: c.name(kind, id), Title: service.Title, Description: wording.ServiceExcerpt(service), Links: c.links(service.Path())}
	if card := c.wholeURL(service.Path() + "/embed"); card != "" {
		about.Annotations = map[string]string{cardAnnotation: card}
	}
	for _, tag := range service.Tags {
		if tag = plainName(tag); tag != "" && len(tag) <= maxNameLength {
			about.Tags = append(about.Tags, tag)
		}
	}
	about.Tags = distinct(about.Tags)
	return Entity{apiVersion, kind, about, spec{Lifecycle: lifecycleOf(service.Contract.StatusOn(c.Today)), Owner: c.ownerRef(service)}}
}

func apiID(service *catalog.Service) string { return service.ID + "-events" }

func (c Catalog) name(kind, id string) string {
	return nameFor(id, c.Backstage.Refs[strings.ToLower(kind)+":default/"+id])
}

// apiRef returns the API by which a service offers an event.
func (c Catalog) apiRef(event *catalog.Event, service *catalog.Service) string {
	return cmp.Or(c.Backstage.APIs[event.ID], "api:default/"+c.name("API", apiID(service)))
}

// ownerRef returns a service's team, or else the one team that owns all of its events.
func (c Catalog) ownerRef(service *catalog.Service) string {
	team := service.Owner
	if team == nil && len(service.Events) > 0 {
		first := service.Events[0].Owner
		if !slices.ContainsFunc(service.Events, func(e *catalog.Event) bool { return e.Owner != first }) {
			team = first
		}
	}
	if team == nil {
		return unknownOwner
	}
	return cmp.Or(c.Backstage.Groups[team.ID], "group:default/"+nameFor(team.ID, false))
}

// wholeURL returns the link to a path, or "" if its host is not known.
func (c Catalog) wholeURL(path string) string {
	if link := c.URL(path); strings.Contains(link, "://") {
		return link
	}
	return ""
}

func (c Catalog) links(path string) []link {
	if address := c.wholeURL(path); address != "" {
		return []link{{URL: address, Title: "Event contracts", Icon: "docs"}}
	}
	return nil
}

func distinct(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}
