package catalog

import (
	"slices"
	"strings"
)

// Snapshot is a whole catalog at one moment. Its lists are sorted by ID.
type Snapshot struct {
	Config *Config
	// Events holds the latest version of each event.
	Events   []*Event
	Services []*Service
	Teams    []*Team
	Domains  []*Domain
	Channels []*Channel
	Guides   []*Guide
	Flows    []*Flow
	Types    []*SharedType
	// Copies are the messages that are not shown, since they repeat others.
	Copies []Copy
	// Findings are those of the readers, in file order. Package lint adds the rest.
	Findings Findings
	// Unreadable holds the error of each contract file that cannot be read now,
	// whether or not a last good copy stands in for it.
	Unreadable Findings
	// Aliases maps other names of events, in the form service/slug, to the
	// events that they may mean: a former id, the name under another service
	// that sends or receives it, the bare id of events that collide.
	Aliases map[string][]*Event
	// ServiceAliases maps former ids and keys to their services.
	ServiceAliases map[string]*Service
	// EventsByName maps the slugs of names and keys to events.
	EventsByName map[string][]*Event
	// Pages maps a file to the path of the page that shows it. The path of a
	// manual's page is that of its event or service.
	Pages map[string]string
	// Titles gives the name of what stands at each address of an EventCatalog.
	Titles map[string]string
	// Backstage says what its own files describe already.
	Backstage Described
	Files     Files
	// Digest covers all that the snapshot was read from.
	Digest Digest
}

// Files gives access to the files of a snapshot.
type Files interface {
	// Exists reports whether a file or folder is in the tree and not ignored.
	Exists(path string) bool
	// Used reports whether the catalog uses the file: as a contract, through a
	// reference, or as an image or download in a manual.
	Used(path string) bool
	// Read returns a used file, and fs.ErrNotExist for any other.
	Read(path string) ([]byte, error)
}

// Event returns the latest version of an event, or nil.
func (s *Snapshot) Event(id string) *Event {
	return findByID(s.Events, id, func(e *Event) string { return e.ID })
}

// Service returns a service, or nil.
func (s *Snapshot) Service(id string) *Service {
	return findByID(s.Services, id, func(v *Service) string { return v.ID })
}

// Team returns a team, or nil.
func (s *Snapshot) Team(id string) *Team {
	return findByID(s.Teams, id, func(t *Team) string { return t.ID })
}

// Domain returns a domain, or nil.
func (s *Snapshot) Domain(id string) *Domain {
	return findByID(s.Domains, id, func(d *Domain) string { return d.ID })
}

// Channel returns a channel, or nil.
func (s *Snapshot) Channel(id string) *Channel {
	return findByID(s.Channels, id, func(c *Channel) string { return c.ID })
}

// Guide returns a guide, or nil.
func (s *Snapshot) Guide(id string) *Guide {
	return findByID(s.Guides, id, func(g *Guide) string { return g.ID })
}

// Flow returns a flow, or nil.
func (s *Snapshot) Flow(id string) *Flow {
	return findByID(s.Flows, id, func(f *Flow) string { return f.ID })
}

// Type returns a shared type, or nil.
func (s *Snapshot) Type(id string) *SharedType {
	return findByID(s.Types, id, func(t *SharedType) string { return t.ID })
}

// Resolve returns the events that a reference written by a person may mean. It
// reads an id, an alias, or a name in any spelling, which it looks for under
// the service near first. Near may be nil. More than one result is ambiguous.
// A version after an @ is ignored.
func (s *Snapshot) Resolve(reference string, near *Service) []*Event {
	if service, name, ok := strings.Cut(reference, "/"); ok {
		if found := s.ResolveInService(Slug(service), Slug(name)); found != nil {
			return found
		}
	}
	if near != nil {
		if found := s.ResolveInService(near.ID, Slug(reference)); found != nil {
			return found
		}
	}
	found := s.EventsByName[Slug(reference)]
	if unpinned, _, pinned := strings.Cut(reference, "@"); pinned && found == nil {
		return s.Resolve(unpinned, near)
	}
	return found
}

// ResolveInService returns the events that a slug may mean under a service, by id or by alias.
func (s *Snapshot) ResolveInService(service, slug string) []*Event {
	if renamed := s.ServiceAliases[service]; renamed != nil {
		service = renamed.ID
	}
	if event := s.Event(service + "/" + slug); event != nil {
		return []*Event{event}
	}
	return s.Aliases[service+"/"+slug]
}

func findByID[T any](sorted []*T, id string, idOf func(*T) string) *T {
	i, found := slices.BinarySearchFunc(sorted, id, func(item *T, id string) int { return strings.Compare(idOf(item), id) })
	if !found {
		return nil
	}
	return sorted[i]
}
