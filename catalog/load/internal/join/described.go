package join

import (
	"cmp"

	"eventbook/catalog"
)

// recordEntities notes which services, events and teams have an entity in Backstage's
// own files. The index is nil without any.
func (j *joiner) recordEntities(index *entityIndex) {
	if index == nil {
		return
	}
	described := catalog.Described{Refs: map[string]bool{}, Components: map[string]string{}, APIs: map[string]string{}, Groups: map[string]string{}}
	j.snapshot.Backstage = described
	for _, part := range j.Parts {
		for _, entity := range part.Entities {
			described.Refs[entity.Ref] = true
			if id := slugOr(entity.Name); entity.Group {
				described.Groups[id] = cmp.Or(described.Groups[id], entity.Ref)
			}
		}
	}
	for ref, api := range index.byRef {
		for _, ev := range api.events {
			if ev.Event == ev.Latest() {
				described.APIs[ev.ID] = ref
			}
		}
	}
	j.recordComponents(index, described.Components)
}

// recordComponents finds the component of each service: the one with its name or its title, else the one
// that provides its API, else the one that stands above its files and above no other service's.
func (j *joiner) recordComponents(index *entityIndex, byService map[string]string) {
	note := func(s *serviceBuilder, component *entity) {
		if s != nil && byService[s.ID] == "" {
			byService[s.ID] = component.Ref
		}
	}
	for _, component := range index.components {
		note(cmp.Or(j.services[slugOr(component.Name)], j.services[slugOr(component.Title)]), component)
	}
	for _, component := range index.components {
		for _, ref := range component.Provides {
			if api := index.byRef[ref.Value]; api != nil {
				note(api.service, component)
			}
		}
	}
	below := map[*entity][]*serviceBuilder{}
	for _, s := range j.services {
		if component := index.componentAround(s.location()); component != nil && !s.namedOnly {
			below[component] = append(below[component], s)
		}
	}
	for component, services := range below {
		if len(services) == 1 {
			note(services[0], component)
		}
	}
}

// location returns the file by which the component around a service is found.
func (s *serviceBuilder) location() string {
	if len(s.parts) == 0 {
		// A service that only groups schemas stands at their folder.
		return s.At.File + "/"
	}
	return s.At.File
}
