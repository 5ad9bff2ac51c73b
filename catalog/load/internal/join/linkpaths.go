package join

import (
	"path"

	"eventbook/catalog"
)

// indexLinkPaths records the other paths by which manuals link to pages.
func (j *joiner) indexLinkPaths() {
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
		page := j.pageOf(part, channels)
		if page == "" {
			superseded = append(superseded, part.LinkPaths...)
			continue
		}
		for _, address := range part.LinkPaths {
			pages[address], pages[part.File] = page, page
			j.snapshot.Titles[address] = titleOf(part)
		}
	}
	// An earlier version that has no page of its own leads to the current one.
	for _, address := range superseded {
		if current := pages[path.Dir(address)]; current != "" && pages[address] == "" {
			pages[address] = current
		}
	}
}

// pageOf returns the page of what a part defines, or "". Channels gives the pages of channels by key.
func (j *joiner) pageOf(part *catalog.Part, channels map[string]string) string {
	switch {
	case len(part.Channels) > 0:
		return channels[part.Channels[0].Key]
	case len(part.Teams) > 0:
		if team := j.snapshot.Team(slugOr(part.Teams[0].Key, part.Teams[0].Name)); team != nil {
			return team.Path()
		}
	case len(part.Domains) > 0:
		if domain := j.snapshot.Domain(slugOr(part.Domains[0].Key, part.Domains[0].Title)); domain != nil {
			return domain.Path()
		}
	}
	return j.snapshot.Pages[part.File]
}

// titleOf returns the name of what a part defines, or "".
func titleOf(part *catalog.Part) string {
	switch {
	case part.Application != nil:
		return part.Application.Title
	case len(part.Messages) > 0:
		return part.Messages[0].Title
	case len(part.Channels) > 0:
		return part.Channels[0].Title
	case len(part.Teams) > 0:
		return part.Teams[0].Name
	case len(part.Domains) > 0:
		return part.Domains[0].Title
	case len(part.Flows) > 0:
		return part.Flows[0].Title
	case len(part.Guides) > 0:
		return part.Guides[0].Title
	}
	return ""
}
