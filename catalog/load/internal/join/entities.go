package join

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// entity is a Backstage entity with the part that holds it.
type entity struct {
	*catalog.Entity
	part *catalog.Part
	// provider is the component that provides an API, if any does.
	provider *entity
	// service is the one that an API's definition describes, and events are those that it defines.
	service *serviceBuilder
	events  []*eventBuilder
}

// entityIndex finds the entities that speak for a contract.
type entityIndex struct {
	components []*entity
	// APIs go by their Ref, by the file of their definition, or by the part that it is.
	byRef, byDefinition map[string]*entity
	byPart              map[*catalog.Part]*entity
	// byFolder holds the component of each catalog-info file, or nil where several have different owners.
	byFolder map[string]*entity
}

// applyEntities gives services and events what Backstage says and they leave
// unstated, and subscribes each component to the APIs that it consumes.
// It returns nil if there are no entities.
func (j *joiner) applyEntities() *entityIndex {
	if !slices.ContainsFunc(j.Parts, func(part *catalog.Part) bool { return len(part.Entities) > 0 }) {
		return nil
	}
	index := newEntityIndex(j.Parts)
	// An entity often names the bundle, whose events are those of the file that it is made from.
	for _, repeated := range j.snapshot.Copies {
		if api := index.byDefinition[repeated.File]; api != nil && index.byDefinition[repeated.OriginalFile] == nil {
			index.byDefinition[repeated.OriginalFile] = api
		}
	}
	for _, ev := range j.builders {
		api := cmp.Or(index.apiOf(ev.part), index.byDefinition[ev.Message.At.File])
		if api != nil {
			api.events = append(api.events, ev)
		}
		if describer := cmp.Or(api, index.componentAround(ev.part.File)); describer != nil && ev.Message.FileFormat.Kind != catalog.LinkedResource {
			ev.Contract, ev.inputs = ev.Contract.WithDefaults(describer.defaults()), describer.appendDigests(ev.inputs)
		}
	}
	for _, s := range j.services {
		index.describeService(s)
	}
	for _, component := range index.components {
		for _, ref := range component.Consumes {
			if api := index.byRef[ref.Value]; api != nil {
				j.subscribeToAPI(index, component, api, ref.At)
			}
		}
	}
	return index
}

func newEntityIndex(parts []*catalog.Part) *entityIndex {
	x := &entityIndex{byRef: map[string]*entity{}, byDefinition: map[string]*entity{}, byPart: map[*catalog.Part]*entity{}, byFolder: map[string]*entity{}}
	for _, part := range parts {
		for _, read := range part.Entities {
			if !read.Group {
				x.add(&entity{Entity: read, part: part})
			}
		}
	}
	for _, component := range x.components {
		for _, ref := range component.Provides {
			if api := x.byRef[ref.Value]; api != nil && api.provider == nil {
				api.provider = component
			}
		}
	}
	return x
}

// add indexes an entity. Of two with one name or one definition, the first counts.
func (x *entityIndex) add(e *entity) {
	if e.API {
		x.byRef[e.Ref] = cmp.Or(x.byRef[e.Ref], e)
		if e.Inline {
			x.byPart[e.part] = e
		} else if e.Definition != "" {
			x.byDefinition[e.Definition] = cmp.Or(x.byDefinition[e.Definition], e)
		}
		return
	}
	x.components = append(x.components, e)
	folder, name := path.Split(e.At.File)
	if !strings.HasPrefix(strings.ToLower(name), "catalog-info.") {
		return
	}
	if other, taken := x.byFolder[folder]; !taken {
		x.byFolder[folder] = e
	} else if other != nil && other.Contract.Owner.Get() != e.Contract.Owner.Get() {
		x.byFolder[folder] = nil
	}
}

// apiOf returns the API that a part defines, or nil.
func (x *entityIndex) apiOf(part *catalog.Part) *entity {
	return cmp.Or(x.byPart[part], x.byDefinition[part.File])
}

// componentAround returns the component of the nearest catalog-info file in or above a file's folder, or nil.
func (x *entityIndex) componentAround(file string) *entity {
	source := catalog.SourceOf(file)
	for file != "" && catalog.SourceOf(file) == source {
		folder, _ := path.Split(file)
		if component, found := x.byFolder[folder]; found {
			return component
		}
		file = strings.TrimSuffix(folder, "/")
		if file == catalog.SourceFolder(source) {
			break
		}
	}
	return nil
}

// defaults returns what an entity says of its contracts. A component's lifecycle is not that of its events.
func (e *entity) defaults() catalog.Contract {
	stated := e.Contract
	if !e.API {
		stated.Status = nil
	}
	if e.provider != nil {
		return stated.WithDefaults(e.provider.defaults())
	}
	return stated
}

// appendDigests adds the digests of the files that an entity's defaults come from.
func (e *entity) appendDigests(inputs []catalog.Digest) []catalog.Digest {
	for ; e != nil; e = e.provider {
		inputs = append(inputs, e.part.Digest)
	}
	return inputs
}

func (x *entityIndex) describeService(s *serviceBuilder) {
	var describer *entity
	for _, part := range s.parts {
		if api := x.apiOf(part); api != nil {
			api.service, describer = s, cmp.Or(describer, api)
		}
	}
	if describer = cmp.Or(describer, x.componentAround(s.location())); describer != nil && s.FileFormat.Kind != catalog.LinkedResource {
		app := *s.Application
		app.Contract = app.Contract.WithDefaults(describer.defaults())
		s.Application, s.inputs = &app, describer.appendDigests(s.inputs)
	}
}

// subscribeToAPI makes a component a subscriber of all that an API's service
// sends, unless the component's own document says which of those it receives.
func (j *joiner) subscribeToAPI(x *entityIndex, component, api *entity, at catalog.Position) {
	sent := slices.DeleteFunc(slices.Clone(api.events), func(ev *eventBuilder) bool {
		return api.service != nil && !hasParty(ev.Publishers, api.service)
	})
	if len(sent) == 0 {
		return
	}
	s := j.serviceOfComponent(x, component)
	if s == api.service || slices.ContainsFunc(sent, func(ev *eventBuilder) bool { return hasParty(ev.Subscribers, s) }) {
		return
	}
	use := &catalog.Use{Action: catalog.Receive, At: at, Summary: "Backstage lists " + api.Name + " among the APIs that it consumes."}
	for _, ev := range sent {
		ev.addUse(s, component.part, use, nil)
	}
	s.inputs = append(s.inputs, component.part.Digest)
}

func hasParty(parties []catalog.Party, s *serviceBuilder) bool {
	return slices.ContainsFunc(parties, func(party catalog.Party) bool { return party.Service == s.Service })
}

// serviceOfComponent returns the service with a component's name or title, or
// that of an API which it provides. Failing those, the component is a new service.
func (j *joiner) serviceOfComponent(x *entityIndex, component *entity) *serviceBuilder {
	if named := cmp.Or(j.services[slugOr(component.Name)], j.services[slugOr(component.Title)]); named != nil {
		return named
	}
	for _, ref := range component.Provides {
		if api := x.byRef[ref.Value]; api != nil && api.service != nil {
			return api.service
		}
	}
	s := j.service(slugOr(component.Name), &catalog.Application{
		Title: component.Title, Description: component.Description, Spec: "Backstage component",
		FileFormat: component.part.FileFormat, At: component.At, Contract: component.defaults(),
	})
	s.Files = append(s.Files, component.At.File)
	return s
}
