package catalog

import (
	"fmt"
	"net/url"
	"strings"
	"unicode"
)

// The prefixes of row anchors on an event's page.
const (
	FieldAnchor  = "field"
	HeaderAnchor = "header"
	KeyAnchor    = "key"
)

// PagePath returns the escaped path of a page below the portal's root, as in
// "/events/depot/parcel-scanned" for the section "events".
func PagePath(section, id string) string {
	segments := strings.Split(id, "/")
	for i, segment := range segments {
		segments[i] = url.PathEscape(segment)
	}
	return "/" + section + "/" + strings.Join(segments, "/")
}

// escapeAnchor spells out the characters that would not survive in a link pasted
// into Markdown or chat. Different texts give different results.
func escapeAnchor(text string) string {
	var anchor strings.Builder
	for i, r := range text {
		last := i == len(text)-1
		plain := unicode.IsLetter(r) || unicode.IsDigit(r) ||
			!last && (r == '.' || r == '_' || r == '-' && text[i+1] != '-' && i > 0 && text[i-1] != '-')
		if plain {
			anchor.WriteRune(r)
		} else {
			fmt.Fprintf(&anchor, "--%xx", r)
		}
	}
	return anchor.String()
}

// Path returns the path of the event's page, which shows its latest version.
func (e *Event) Path() string { return PagePath("events", e.ID) }

// VersionPath returns the path of the page of this version of the event.
func (e *Event) VersionPath() string {
	if e.Historical != nil {
		return e.Historical.Path
	}
	return VersionPath(e.ID, e.Version())
}

// PinnedPath returns a path that shows this very state of the event for good.
func (e *Event) PinnedPath() string { return PinnedPath(e.ID, e.Version(), e.Pin()) }

// PinnedPath returns the path of a state of an event, given its version and pin.
func PinnedPath(id, version, pin string) string { return VersionPath(id, version) + "+" + pin }

// VersionPath returns the path of the last state of an event that carried a version.
func VersionPath(id, version string) string {
	return PagePath("events", id) + "@" + url.PathEscape(version)
}

// Path returns the path of the service's page.
func (s *Service) Path() string { return PagePath("services", s.ID) }

// Path returns the path of the team's page.
func (t *Team) Path() string { return PagePath("teams", t.ID) }

// Path returns the path of the domain's page.
func (d *Domain) Path() string { return PagePath("domains", d.ID) }

// Path returns the path of the channel's page.
func (c *Channel) Path() string { return PagePath("channels", c.ID) }

// Path returns the path of the guide's page.
func (g *Guide) Path() string { return PagePath("docs", g.ID) }

// Path returns the path of the flow's page.
func (f *Flow) Path() string { return PagePath("flows", f.ID) }

// Path returns the path of the shared type's page.
func (t *SharedType) Path() string { return PagePath("schemas", t.ID) }
