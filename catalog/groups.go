package catalog

import "slices"

// Service is an application, joined from the files that carry its title. Its
// lists of events, like those of the other groups, are sorted by id.
type Service struct {
	ID string
	// Application is the description that counts: that of the latest version.
	// A service that only groups bare schemas has one with just a title.
	*Application
	// Files lists the documents that describe the service.
	Files  []string
	Owner  *Team
	Domain *Domain
	// Manual is the user manual, from beside the document or within it.
	Manual *Manual
	// Events are those that live under the service, whatever it does with them.
	Events []*Event
	// Sends and Receives hold the versions that it sends and receives.
	Sends, Receives []*Event
	// Findings are those of the readers that concern no single event.
	Findings Findings
	// Unreadable is set when a document of the service cannot be read now, so that
	// all of the above is as it last could be read.
	Unreadable *Finding
	Revision   Digest
}

// Team owns events and services.
type Team struct {
	ID string
	// Contact always has a Name.
	Contact
	Description string
	Members     []string
	// Mentions are the handles that reach the team in a pull request, each with its @.
	Mentions []string
	// Declared reports that a file defines the team, and not only names it.
	Declared bool
	Services []*Service
	Events   []*Event
}

// Domain groups services and events by business area.
type Domain struct {
	ID, Title, Summary string
	Owner              *Team
	Manual             *Manual
	// Services and Events are its own, without those of its subdomains.
	Services []*Service
	Events   []*Event
	// Parent is nil for a domain at the top.
	Parent     *Domain
	Subdomains []*Domain
}

// Within reports whether a domain, which may be nil, is another or lies somewhere below it.
func (d *Domain) Within(other *Domain) bool {
	return d != nil && (d == other || d.Parent.Within(other))
}

// AllServices returns a domain's own services, and then those of all that lie below it.
func (d *Domain) AllServices() []*Service {
	services := slices.Clip(d.Services)
	for _, subdomain := range d.Subdomains {
		services = append(services, subdomain.AllServices()...)
	}
	return services
}

// CountAllEvents counts a domain's own events, and those of all that lie below it.
func (d *Domain) CountAllEvents() int {
	count := len(d.Events)
	for _, subdomain := range d.Subdomains {
		count += subdomain.CountAllEvents()
	}
	return count
}

// Channel is an address and all that travels on it.
type Channel struct {
	ID      string
	Address string
	// Routes are its descriptions, those of publishers first.
	Routes []*Route
	Events []*Event
	// WithoutMessage holds the services that send or receive on it, and name no message.
	WithoutMessage []Party
}

// SharedType is a schema that is not an event.
type SharedType struct {
	// ID is its path below /schemas/.
	ID     string
	Name   string
	Schema Schema
	// Unrelated marks a schema of a tool, a test or an API. Its faults count only where an event uses it.
	Unrelated bool
	// Guess says why the schema is not taken for an event.
	Guess *Guess
	// UsedBy lists the events whose schemas read its file. Package join sets it.
	UsedBy []*Event
}
