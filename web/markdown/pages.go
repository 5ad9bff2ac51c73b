package markdown

import (
	"cmp"
	"net/url"
	"strings"

	"eventbook/catalog"
)

// pageAt returns the page that a link from the site's root means, or "". It
// reads the portal's own paths, and EventCatalog's, as in /docs/events/Name/1.0.0.
func (r *Renderer) pageAt(destination string) string {
	u, err := url.Parse(destination)
	if err != nil || !strings.HasPrefix(u.Path, "/") {
		return ""
	}
	switch page := strings.TrimSuffix(u.Path, "/"); page {
	case "", "/events", "/services", "/teams", "/domains", "/channels", "/docs", "/flows", "/schemas", "/deprecations", "/findings":
		return cmp.Or(page, "/")
	}
	if found := r.find(u.Path); found.path != "" {
		return found.path
	}
	if parts := strings.Split(u.Path, "/"); len(parts) > 3 && parts[1] == "docs" {
		return r.find("/" + parts[2] + "/" + catalog.Slug(parts[3])).path
	}
	return ""
}

// linkTarget is what a page is about, as far as links to it need to know.
type linkTarget struct {
	path   string
	manual *catalog.Manual
	event  *catalog.Event
}

// find looks up the subject of an unescaped path.
func (r *Renderer) find(path string) linkTarget {
	section, id, _ := strings.Cut(strings.Trim(path, "/"), "/")
	switch section {
	case "events", "commands", "queries":
		if events := r.Snapshot.Resolve(id, nil); len(events) == 1 {
			return linkTarget{path: events[0].Path(), manual: events[0].Manual, event: events[0]}
		}
	case "services":
		if service := cmp.Or(r.Snapshot.Service(id), r.Snapshot.ServiceAliases[id]); service != nil {
			return linkTarget{path: service.Path(), manual: service.Manual}
		}
	case "domains":
		if domain := r.Snapshot.Domain(id); domain != nil {
			return linkTarget{path: domain.Path(), manual: domain.Manual}
		}
	case "docs":
		if guide := r.Snapshot.Guide(id); guide != nil {
			return linkTarget{path: guide.Path(), manual: guide.Manual}
		}
	case "flows":
		if flow := r.Snapshot.Flow(id); flow != nil {
			return linkTarget{path: flow.Path(), manual: flow.Manual}
		}
	case "teams":
		if team := r.Snapshot.Team(id); team != nil {
			return linkTarget{path: team.Path()}
		}
	case "channels":
		if channel := r.Snapshot.Channel(id); channel != nil {
			return linkTarget{path: channel.Path()}
		}
	}
	return linkTarget{}
}

// fragmentOn returns the fragment of a page that an author means, with its #,
// or "" when the page has no such place.
func (r *Renderer) fragmentOn(page, fragment string) string {
	if fragment == "" {
		return ""
	}
	anchors, known := r.anchors[page]
	if !known {
		path, _ := url.PathUnescape(page)
		anchors = r.find(path).anchors()
		if r.anchors == nil {
			r.anchors = map[string]map[string]string{}
		}
		r.anchors[page] = anchors
	}
	return fragmentIn(anchors, fragment)
}

func (s linkTarget) anchors() map[string]string {
	anchors := headingAnchors(s.manual)
	if s.event != nil {
		for _, row := range s.event.Fields().Rows {
			anchor := row.Anchor(catalog.FieldAnchor)
			anchors[anchor] = anchor
		}
	}
	return anchors
}

// headingAnchors maps the ways to name a manual's headings to their ids on a page.
func headingAnchors(m *catalog.Manual) map[string]string {
	anchors := map[string]string{}
	if m == nil {
		return anchors
	}
	for _, heading := range m.Headings {
		id := catalog.ManualAnchor(heading.Anchor)
		anchors[id] = cmp.Or(anchors[id], id)
		anchors[heading.Anchor] = id
	}
	return anchors
}

func fragmentIn(anchors map[string]string, fragment string) string {
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	if id := cmp.Or(anchors[fragment], anchors[strings.ToLower(fragment)]); id != "" {
		return "#" + url.PathEscape(id)
	}
	return ""
}
