package eventcatalog

import (
	"path"
	"slices"
	"strings"
)

// collection is a kind of resource, named as its folder is.
type collection string

const (
	events   collection = "events"
	commands collection = "commands"
	queries  collection = "queries"
	services collection = "services"
	agents   collection = "agents"
	domains  collection = "domains"
	systems  collection = "systems"
	channels collection = "channels"
	flows    collection = "flows"
	teams    collection = "teams"
	users    collection = "users"
)

var (
	// guideCollections have no counterpart in our model, and become guides.
	guideCollections = []collection{systems, "adrs", "entities", "containers", "data-products", "diagrams"}
	// nestableCollections may group their resources in further folders.
	nestableCollections = []collection{events, commands, queries, channels, flows, systems, "containers", "diagrams"}
	allCollections      = append([]collection{events, commands, queries, services, agents, domains, channels, flows}, guideCollections...)
)

// location is what a file's path says about it.
type location struct {
	collection collection
	// parent holds the collection's folder, and folder is the resource's own.
	parent, folder string
	// superseded marks a file below versioned/.
	superseded bool
}

// locationOf reports false for a path that no resource can have.
func locationOf(file string) (p location, ok bool) {
	if !isMarkdown(file) {
		return p, false
	}
	p.folder = path.Dir(file)
	if own := collectionOf(p.folder); own == teams || own == users {
		return location{collection: own, parent: path.Dir(p.folder), folder: p.folder}, true
	}
	if name := strings.ToLower(path.Base(file)); name != "index.md" && name != "index.mdx" {
		return p, false
	}
	if collectionOf(path.Dir(p.folder)) == "versioned" {
		p.folder, p.superseded = path.Dir(path.Dir(p.folder)), true
	}
	for holder := path.Dir(p.folder); holder != "." && collectionOf(holder) != "docs"; holder = path.Dir(holder) {
		if p.collection, p.parent = collectionOf(holder), path.Dir(holder); slices.Contains(allCollections, p.collection) {
			return p, holder == path.Dir(p.folder) || slices.Contains(nestableCollections, p.collection) && collectionOf(p.folder) != "docs"
		}
	}
	return p, false
}

func collectionOf(folder string) collection {
	name := strings.ToLower(path.Base(folder))
	if name == "subdomains" {
		return domains
	}
	return collection(name)
}

// root returns the folder that holds the whole EventCatalog.
func (p location) root() string {
	root := p.parent
	for root != "." && slices.Contains(allCollections, collectionOf(path.Dir(root))) {
		root = path.Dir(path.Dir(root))
	}
	return root
}
