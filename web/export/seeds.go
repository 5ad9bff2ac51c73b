package export

import (
	"io/fs"
	"maps"
	"net/url"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/static"
)

// seeds are the addresses that an export starts from. Most pages are found by their
// links as well, but nothing links to a badge, an old name or a pin in somebody's wiki.
// An address that the portal does not answer is left out later.
type seeds struct {
	addresses []string
	// samePage leads from the version and the pin of a current state to the page that shows it.
	samePage map[string]string
}

// findSeeds lists them. The archive is nil without git.
func findSeeds(snapshot *catalog.Snapshot, archive *history.Archive) *seeds {
	s := &seeds{samePage: map[string]string{}}
	s.add("/api/v1/catalog", "/", "/llms.txt", "/backstage/catalog-info.yaml", "/backstage/groups.yaml", "/deprecations.ics", "/changes.atom")
	schemas, _ := fs.Glob(static.Schemas, "schemas/*")
	for _, schema := range schemas {
		s.add("/editor/" + path.Base(schema))
	}
	for _, event := range snapshot.Events {
		s.addEvent(event)
	}
	for _, service := range snapshot.Services {
		s.addService(service.ID)
		s.add(service.Path()+"/map.svg", "/api/v1"+service.Path())
	}
	for _, team := range snapshot.Teams {
		s.addTeam(team)
	}
	for _, domain := range snapshot.Domains {
		s.add("/api/v1" + domain.Path())
	}
	s.addOtherNames(snapshot)
	if archive != nil {
		s.addHistory(archive)
	}
	return s
}

func (s *seeds) add(addresses ...string) { s.addresses = append(s.addresses, addresses...) }

// addState adds what other sites and programs ask of one state of an event.
func (s *seeds) addState(path string) {
	s.add(path+"/schema", path+"/badge.svg", path+"/embed", path)
}

// addPage is addState with the downloads. They come before the page, which needs their names.
func (s *seeds) addPage(path string) {
	s.add(path+"/fixtures", path+"/map.svg", "/api/v1"+path)
	s.addState(path)
	s.add(path + ".md")
}

func (s *seeds) addEvent(latest *catalog.Event) {
	s.addPage(latest.Path())
	s.add(latest.Path() + "/history")
	for _, version := range latest.Versions {
		page := version.VersionPath()
		if version == latest {
			page = latest.Path()
			s.samePage[version.VersionPath()] = page
			s.addState(version.VersionPath())
		} else {
			s.addPage(page)
		}
		s.samePage[version.PinnedPath()] = page
		s.addState(version.PinnedPath())
	}
	for _, former := range latest.Contract.Formerly.Get() {
		s.addFormerID(former)
		s.addFormerID(latest.Service.ID + "/" + catalog.Slug(former))
	}
}

func (s *seeds) addFormerID(id string) {
	if path.Dir(id) != "." {
		s.addState(catalog.PagePath("events", id))
		s.add(catalog.PagePath("events", id)+".md", catalog.PagePath("e", path.Base(id)))
	}
}

func (s *seeds) addService(id string) {
	page := catalog.PagePath("services", id)
	s.add(page, page+".md", page+"/embed", catalog.PagePath("events", id))
}

func (s *seeds) addTeam(team *catalog.Team) {
	s.add(team.Path(), "/api/v1"+team.Path())
	for _, key := range []string{"team", "owner"} {
		query := "?" + url.Values{key: {team.ID}}.Encode()
		s.add("/deprecations"+query, "/deprecations.ics"+query, "/changes"+query, "/changes.atom"+query)
	}
}

// addOtherNames adds the short links, and the other names that the files give to events and services.
func (s *seeds) addOtherNames(snapshot *catalog.Snapshot) {
	for _, name := range slices.Sorted(maps.Keys(snapshot.EventsByName)) {
		s.add(catalog.PagePath("e", name))
	}
	for _, id := range slices.Sorted(maps.Keys(snapshot.Aliases)) {
		s.add(catalog.PagePath("events", id))
	}
	for _, id := range slices.Sorted(maps.Keys(snapshot.ServiceAliases)) {
		s.addService(id)
		for _, event := range snapshot.ServiceAliases[id].Events {
			s.addFormerID(id + "/" + path.Base(event.ID))
		}
	}
}

// addHistory adds every id, version and pin that was ever committed.
func (s *seeds) addHistory(archive *history.Archive) {
	seen := map[string]bool{}
	isNew := func(key string) bool {
		known := seen[key]
		seen[key] = true
		return !known
	}
	for _, entry := range archive.Entries {
		if isNew(entry.Service) {
			s.addService(entry.Service)
		}
		if isNew(entry.ID) {
			s.addFormerID(entry.ID)
		}
		for _, state := range []string{catalog.VersionPath(entry.ID, entry.Version), catalog.PinnedPath(entry.ID, entry.Version, entry.Pin)} {
			if s.samePage[state] == "" && isNew(state) {
				s.addPastState(state, entry.ID == archive.LastID(entry))
			}
		}
	}
}

// addPastState adds a state's page, or under a former id just what leads to it.
func (s *seeds) addPastState(path string, underLastID bool) {
	if underLastID {
		s.addPage(path)
	} else {
		s.addState(path)
	}
}
