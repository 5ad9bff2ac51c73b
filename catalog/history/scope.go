package history

import (
	"maps"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/source/git"
)

// focus is what must be loaded to see what a commit did.
type focus struct {
	// documents are AsyncAPI documents, with the manuals of their events.
	documents []string
	// whole is set for bare schemas and EventCatalog files, whose events
	// depend on the files around them.
	whole bool
	// services are those that the documents are loaded for.
	services []string
}

func (f focus) empty() bool { return !f.whole && len(f.documents) == 0 }

// scope is what a walk has learnt of the events that it follows. It only
// grows: a file that once mattered is looked at again whenever it changes.
type scope struct {
	head *catalog.Snapshot
	// documents marks the AsyncAPI documents of the latest commit.
	documents map[string]bool
	ids       map[string]bool
	// services gives the files to load for each service, and readers the
	// services that each file matters to. The service "" is the whole catalog.
	services map[string][]string
	readers  map[string]map[string]bool
}

func newScope(head *catalog.Snapshot) *scope {
	s := &scope{
		head: head, documents: map[string]bool{}, ids: map[string]bool{},
		services: map[string][]string{}, readers: map[string]map[string]bool{},
	}
	for _, service := range head.Services {
		for _, file := range service.Files {
			s.documents[file] = service.Key == ""
		}
	}
	return s
}

func (s *scope) knows(file string) bool { return s.readers[file] != nil }

func (s *scope) note(service string, files ...string) {
	for _, file := range files {
		if s.readers[file] == nil {
			s.readers[file] = map[string]bool{}
		}
		s.readers[file][service] = true
	}
}

func (s *scope) loads(service, file string) {
	if !slices.Contains(s.services[service], file) {
		s.services[service] = append(s.services[service], file)
	}
}

// add notes the files that events of a load come from.
func (s *scope) add(result *load.Result, events []*catalog.Event) {
	seen := map[*catalog.Service]bool{}
	for _, event := range events {
		s.ids[event.ID] = true
		service := serviceOf(event)
		for _, version := range event.Versions {
			s.note(service, filesOf(version)...)
			if version.Manual != nil && service != "" {
				s.loads(service, version.Manual.At.File)
			}
		}
		if seen[event.Service] {
			continue
		}
		seen[event.Service] = true
		if manual := event.Service.Manual; manual != nil && event.Service.Key == "" {
			s.note(service, manual.At.File)
		}
		for _, document := range event.Service.Files {
			s.note(service, document)
			s.loads(service, document)
			// Another service's document matters only where an event's own definition lies in it.
			s.note(service, slices.DeleteFunc(result.Inputs(document), func(file string) bool { return s.documents[file] })...)
		}
	}
}

// serviceOf returns the service whose documents are enough to load an event, or "".
func serviceOf(event *catalog.Event) string {
	if event.Message.Key != "" || len(event.Service.Files) == 0 {
		return ""
	}
	return event.Service.ID
}

// filesOf returns the files in which an event's definition stands.
func filesOf(event *catalog.Event) []string {
	files := []string{event.Message.At.File}
	for _, schema := range []catalog.Schema{event.Message.Payload, event.Message.Headers} {
		if schema != nil {
			files = append(files, schema.Files()...)
		}
	}
	for _, carriage := range event.Channels {
		if !carriage.Foreign {
			files = append(files, carriage.Route.At.File)
		}
	}
	for _, example := range event.Examples {
		files = append(files, example.At.File)
	}
	if event.Manual != nil {
		files = append(files, event.Manual.At.File)
	}
	return files
}

// affected returns what to load for a commit that changed some files.
func (s *scope) affected(files []git.FileChange) focus {
	services := map[string]bool{}
	for _, file := range files {
		for service := range s.readers[file.Path] {
			services[service] = true
		}
		if file.Blob != "" || s.knows(file.Path) {
			continue
		}
		// A deleted manual or example is known only by its name.
		for _, name := range []string{strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path)), path.Base(path.Dir(file.Path))} {
			for _, event := range s.head.EventsByName[catalog.Slug(name)] {
				if s.ids[event.ID] {
					services[serviceOf(event)] = true
				}
			}
		}
	}
	return s.focusOn(slices.Sorted(maps.Keys(services)))
}

func (s *scope) focusOn(services []string) focus {
	var documents []string
	for _, service := range services {
		documents = append(documents, s.services[service]...)
	}
	slices.Sort(documents)
	return focus{documents: slices.Compact(documents), whole: slices.Contains(services, ""), services: services}
}
