package eventcatalog

import (
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

func (r *reader) domain() {
	definition := &catalog.DomainDefinition{
		Key: r.id, Title: r.title(), Summary: r.text("summary"), Owner: r.owner(), Manual: r.manual(), At: r.position(),
		Services:   slices.Concat(idsOf(r.Matter.Get(string(services))), idsOf(r.Matter.Get(string(agents)))),
		Subdomains: idsOf(r.Matter.Get(string(domains))),
	}
	if parent := r.enclosing(domains); parent != nil {
		definition.Parent = parent.id
	}
	// Services below the domain's folder know their domain; those of its systems may lie anywhere.
	if listed := idsOf(r.Matter.Get(string(systems))); listed != nil {
		for _, system := range slices.Concat(r.resourcesIn(r.folder, systems), r.resourcesIn(r.root(), systems)) {
			if slices.Contains(listed, system.id) {
				definition.Services = append(definition.Services, r.servicesOf(system)...)
			}
		}
	}
	r.part.Domains = []*catalog.DomainDefinition{definition}
	r.specifications()
}

func (r *reader) servicesOf(system *resource) []string {
	ids := idsOf(system.Matter.Get(string(services)))
	if system.parent != r.folder {
		for _, service := range r.resourcesIn(system.folder, services) {
			ids = append(ids, service.id)
		}
	}
	return ids
}

// resourcesIn returns the current resources of a collection that lie within a folder's own.
func (r *reader) resourcesIn(folder string, wanted collection) (found []*resource) {
	for _, name := range r.Files.Find(document.Symbol{Kind: document.Folder, Name: path.Join(folder, string(wanted))}) {
		if where, ok := locationOf(name); ok && where.collection == wanted && !where.superseded {
			if other := parse(r.Files.Open(name)); other != nil {
				found = append(found, other)
			}
		}
	}
	return found
}
