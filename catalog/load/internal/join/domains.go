package join

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// assignDomains gives services and events their domains.
func (j *joiner) assignDomains(t *teamIndex) {
	byName, byService := j.definedDomains(t)
	named := func(name *catalog.Text) *catalog.Domain {
		if name == nil {
			return nil
		}
		id := slugOr(name.Value)
		if byName[id] == nil {
			byName[id] = &catalog.Domain{ID: id, Title: name.Value}
			j.snapshot.Domains = append(j.snapshot.Domains, byName[id])
		}
		return byName[id]
	}
	for _, s := range j.snapshot.Services {
		if s.Domain = cmp.Or(named(s.Contract.Domain), byService[s.Key]); s.Domain != nil {
			s.Domain.Services = append(s.Domain.Services, s)
		}
	}
	for _, event := range j.snapshot.Events {
		for _, version := range event.Versions {
			// A service may have its domain from elsewhere than its contract, and that beats a default.
			if stated := version.Contract.Domain; stated == nil || stated.From == catalog.FromDefaults && event.Service.Domain != nil {
				version.Domain = event.Service.Domain
			} else {
				version.Domain = named(stated)
			}
		}
		if event.Domain != nil {
			event.Domain.Events = append(event.Domain.Events, event)
		}
	}
	slices.SortFunc(j.snapshot.Domains, func(a, b *catalog.Domain) int { return cmp.Compare(a.ID, b.ID) })
}

// definedDomains returns the domains that files define, by the slugs of their
// keys and titles, and by the keys of their services.
func (j *joiner) definedDomains(t *teamIndex) (byName, byService map[string]*catalog.Domain) {
	var definitions []*catalog.DomainDefinition
	for _, part := range j.Parts {
		definitions = append(definitions, part.Domains...)
	}
	// An earlier version of a domain lies below the current one, and a subdomain below its parent.
	slices.SortStableFunc(definitions, func(a, b *catalog.DomainDefinition) int {
		return strings.Count(a.At.File, "/") - strings.Count(b.At.File, "/")
	})
	byName, byService = map[string]*catalog.Domain{}, map[string]*catalog.Domain{}
	var current []*catalog.DomainDefinition
	for _, definition := range definitions {
		id := slugOr(definition.Key, definition.Title)
		if known := byName[id]; known != nil && known.ID == id {
			continue
		}
		domain := &catalog.Domain{
			ID: id, Title: cmp.Or(definition.Title, definition.Key), Summary: definition.Summary,
			Owner: t.teamOf(definition.Owner), Manual: definition.Manual,
		}
		current = append(current, definition)
		byName[id], j.snapshot.Domains = domain, append(j.snapshot.Domains, domain)
		if title := slugOr(domain.Title); byName[title] == nil {
			byName[title] = domain
		}
		for _, key := range definition.Services {
			byService[key] = domain
		}
	}
	delete(byService, "")
	nestDomains(current, byName)
	return byName, byService
}

// nestDomains puts each domain below the one whose folder holds it, or else below the first that lists it.
func nestDomains(definitions []*catalog.DomainDefinition, byName map[string]*catalog.Domain) {
	nest := func(parentKey, childKey string) {
		parent, child := byName[catalog.Slug(parentKey)], byName[catalog.Slug(childKey)]
		if parent != nil && child != nil && child.Parent == nil && !parent.Within(child) {
			child.Parent, parent.Subdomains = parent, append(parent.Subdomains, child)
		}
	}
	for _, definition := range definitions {
		nest(definition.Parent, definition.Key)
	}
	for _, definition := range definitions {
		for _, key := range definition.Subdomains {
			nest(definition.Key, key)
		}
	}
}
