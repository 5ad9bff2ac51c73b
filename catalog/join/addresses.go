package join

import (
	"cmp"
	"path"
)

// indexAddresses records the other paths by which manuals link to pages.
func (j *joiner) indexAddresses() {
	pages := j.snapshot.Pages
	channels := map[string]string{}
	for _, channel := range j.snapshot.Channels {
		for _, route := range channel.Routes {
			if j.routes[route.Key].route == route {
				channels[route.Key] = channel.Path()
			}
		}
	}
	var superseded []string
	for _, part := range j.Parts {
		page := pages[part.File]
		for _, route := range part.Channels {
			page = cmp.Or(page, channels[route.Key])
		}
		for _, definition := range part.Teams {
			if team := j.snapshot.Team(slugOr(definition.Key, definition.Name)); team != nil {
				page = team.Path()
			}
		}
		for _, definition := range part.Domains {
			if domain := j.snapshot.Domain(slugOr(definition.Key, definition.Title)); domain != nil {
				page = domain.Path()
			}
		}
		if page == "" {
			superseded = append(superseded, part.Addresses...)
			continue
		}
		for _, address := range part.Addresses {
			pages[address], pages[part.File] = page, page
		}
	}
	// An earlier version that has no page of its own leads to the current one.
	for _, address := range superseded {
		if current := pages[path.Dir(address)]; current != "" && pages[address] == "" {
			pages[address] = current
		}
	}
}
