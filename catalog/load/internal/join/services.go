package join

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// serviceBuilder is a Service while it is being built.
type serviceBuilder struct {
	*catalog.Service
	// parts describe it, the latest version first.
	parts []*catalog.Part
	// folders are where its manuals and examples are looked for.
	folders []string
	// frontMatter is its manual.md, whose front matter its events inherit.
	frontMatter *catalog.Markdown
	// namedOnly marks a service that is known only from other teams' files, whose owners are not its own.
	namedOnly bool
	// defaultOwner is the owner that the configuration gives all events, or nil.
	defaultOwner *catalog.Fact[catalog.Owner]
	// inputs are what its Revision covers.
	inputs []catalog.Digest
}

// slugOr returns the first name's slug that is not empty.
func slugOr(names ...string) string {
	for _, name := range names {
		if slug := catalog.Slug(name); slug != "" {
			return slug
		}
	}
	return "unnamed"
}

// gatherServices makes one service of the parts that share a title, an id or a key.
func (j *joiner) gatherServices() {
	var described []*catalog.Part
	for _, part := range j.Parts {
		j.report(part.Findings...)
		if part.Application != nil {
			described = append(described, part)
		}
	}
	slices.SortStableFunc(described, func(a, b *catalog.Part) int {
		return catalog.CompareVersions(b.Application.Contract.Version.Get(), a.Application.Contract.Version.Get())
	})
	// keysOf counts the keys that go by each title.
	superseded, keysOf := map[string]bool{}, map[string]int{}
	described = slices.DeleteFunc(described, func(part *catalog.Part) bool {
		// What an earlier version of a keyed service sent and received no longer holds.
		key := part.Application.Key
		if key == "" || superseded[key] {
			return key != ""
		}
		superseded[key] = true
		keysOf[slugOr(part.Application.Title)]++
		return false
	})
	for _, part := range described {
		app := part.Application
		title := app.Title
		// Services with different keys are different, even under one title.
		if app.Key != "" && keysOf[slugOr(title)] > 1 {
			title = app.Key
		}
		s := j.service(slugOr(app.Contract.ID.Get(), title, app.Key), app)
		if app.Key != "" {
			j.keyed[app.Key] = s
		}
		s.parts = append(s.parts, part)
		s.Files = append(s.Files, part.File)
		s.folders = append(s.folders, path.Dir(part.File))
		s.inputs = append(s.inputs, part.Digest)
		s.Findings.Add(part.Findings...)
		j.serviceOf[part] = s
	}
}

// service returns the service with an id, which app describes if it is new.
func (j *joiner) service(id string, app *catalog.Application) *serviceBuilder {
	if j.services[id] == nil {
		j.services[id] = &serviceBuilder{Service: &catalog.Service{ID: id, Application: app, Manual: app.Manual}}
	}
	return j.services[id]
}

// finishServices lists the services with their events.
func (j *joiner) finishServices() {
	for _, event := range j.snapshot.Events {
		event.Service.Events = append(event.Service.Events, event)
		for _, version := range event.Versions {
			for _, publisher := range catalog.ServicesOf(version.Publishers) {
				publisher.Sends = append(publisher.Sends, version)
			}
			for _, subscriber := range catalog.ServicesOf(version.Subscribers) {
				subscriber.Receives = append(subscriber.Receives, version)
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(j.services)) {
		s := j.services[id]
		if s.isLibrary() {
			delete(j.services, id)
			continue
		}
		s.Findings = s.Findings.Sorted()
		j.snapshot.Services = append(j.snapshot.Services, s.Service)
	}
}

// isLibrary reports whether the service's files only hold definitions that other services use.
func (s *serviceBuilder) isLibrary() bool {
	mentions := slices.ContainsFunc(s.parts, func(part *catalog.Part) bool { return len(part.Uses) > 0 })
	acts := slices.ContainsFunc(s.parts, func(part *catalog.Part) bool {
		return slices.ContainsFunc(part.EmptyUses, func(use *catalog.Use) bool { return use.Action != catalog.Mention })
	})
	return mentions && !acts && s.FileFormat.Kind == catalog.ServiceDocument && len(s.Events)+len(s.Sends)+len(s.Receives) == 0
}

// isInFolder reports whether a path lies in or below a folder.
func isInFolder(name, folder string) bool {
	return folder == "." || strings.HasPrefix(name, folder) && len(name) > len(folder) && name[len(folder)] == '/'
}

func compareParties(a, b catalog.Party) int { return cmp.Compare(a.Service.ID, b.Service.ID) }
