// Package servicemap divides a catalog's services into areas, each with few enough
// parts to be drawn, and counts the events that travel between the parts.
package servicemap

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
)

// An area shows this many services one by one, or else this many groups of them.
const (
	maxServices = 12
	maxGroups   = 24
)

// Kind says what the services of an area have in common.
type Kind string

// The kinds of area. A Range is a run of services, teams or domains in alphabetical order.
const (
	Service Kind = "service"
	Team    Kind = "team"
	Domain  Kind = "domain"
	Range   Kind = "range"
)

// Area is a set of services that has a map, or a single service.
type Area struct {
	Title    string
	Kind     Kind
	Services []*catalog.Service
	// Parent is nil for the whole catalog.
	Parent *Area
	// Key tells the area from the other parts of its parent.
	Key string
}

// WholeCatalog returns the area of all services.
func WholeCatalog(s *catalog.Snapshot) *Area {
	return &Area{Title: "Map", Kind: Range, Services: s.Services}
}

// OfDomain returns a domain's area, which takes in its subdomains.
func OfDomain(s *catalog.Snapshot, domain *catalog.Domain) *Area {
	return &Area{Title: domain.Title, Kind: Domain, Services: domain.AllServices(), Parent: WholeCatalog(s), Key: domain.ID}
}

// Find returns the area that a query names, or nil.
func Find(s *catalog.Snapshot, query url.Values) *Area {
	area := WholeCatalog(s)
	if id := query.Get("domain"); id != "" {
		domain := s.Domain(id)
		if domain == nil {
			return nil
		}
		area = OfDomain(s, domain)
	}
	for _, key := range query["in"] {
		parts := area.SubAreas()
		i := slices.IndexFunc(parts, func(part *Area) bool { return part.Key == key && part.Kind != Service })
		if i < 0 {
			return nil
		}
		area = parts[i]
	}
	return area
}

// Query returns what Find takes to come to the area, with its question mark.
func (a *Area) Query() string {
	switch {
	case a.Parent == nil:
		return ""
	case a.Kind == Domain:
		return "?domain=" + url.QueryEscape(a.Key)
	case a.Parent.Parent == nil:
		return "?in=" + url.QueryEscape(a.Key)
	}
	return a.Parent.Query() + "&in=" + url.QueryEscape(a.Key)
}

// Path returns the path of the area's map, or of the page of a single service.
func (a *Area) Path() string {
	if a.Kind == Service {
		return a.Services[0].Path()
	}
	return "/map" + a.Query()
}

// SubAreas divides the area: by domain, else by team, else alphabetically.
func (a *Area) SubAreas() []*Area {
	var parts []*Area
	most := maxGroups
	if len(a.Services) > maxServices {
		if parts = groupBy(a.Services, domainOf); len(parts) < 2 {
			parts = groupBy(a.Services, teamOf)
		}
	}
	if len(parts) < 2 {
		parts, most = groupBy(a.Services, serviceArea), maxServices
	}
	if len(parts) > most {
		parts = ranges(parts)
	}
	for _, part := range parts {
		// A domain's own services are a part of its map beside its subdomains, and must not lead back to it.
		if part.Kind == Domain && a.Kind == Domain && part.Key == a.Key {
			part.Kind = Range
		}
		if part.Kind != Domain && len(part.Services) == 1 {
			*part = serviceArea(part.Services[0])
		}
		part.Parent = a
	}
	return parts
}

// unstatedKey is the key of the services without a domain or team. No id has it, and it sorts after most.
const unstatedKey = "~"

func domainOf(s *catalog.Service) Area {
	if s.Domain == nil {
		return Area{Title: "No domain stated", Kind: Range, Key: unstatedKey}
	}
	return Area{Title: s.Domain.Title, Kind: Domain, Key: s.Domain.ID}
}

func teamOf(s *catalog.Service) Area {
	if s.Owner == nil {
		return Area{Title: "No owner stated", Kind: Range, Key: unstatedKey}
	}
	return Area{Title: s.Owner.Name, Kind: Team, Key: s.Owner.ID}
}

func serviceArea(s *catalog.Service) Area {
	return Area{Title: s.Title, Kind: Service, Key: s.ID, Services: []*catalog.Service{s}}
}

func groupBy(services []*catalog.Service, groupOf func(*catalog.Service) Area) []*Area {
	groups := map[string]*Area{}
	for _, service := range services {
		group := groupOf(service)
		if groups[group.Key] == nil {
			group.Services = nil
			groups[group.Key] = &group
		}
		groups[group.Key].Services = append(groups[group.Key].Services, service)
	}
	return slices.SortedFunc(maps.Values(groups), func(a, b *Area) int { return strings.Compare(a.Key, b.Key) })
}

// ranges joins neighbouring parts into runs of even length.
func ranges(parts []*Area) []*Area {
	runs := make([]*Area, min((len(parts)+maxServices-1)/maxServices, maxServices))
	for i := range runs {
		run := parts[i*len(parts)/len(runs) : (i+1)*len(parts)/len(runs)]
		first, last := run[0], run[len(run)-1]
		runs[i] = &Area{Title: first.Title + " – " + last.Title, Kind: Range, Key: first.Key + ".." + last.Key}
		for _, part := range run {
			runs[i].Services = append(runs[i].Services, part.Services...)
		}
	}
	return runs
}
