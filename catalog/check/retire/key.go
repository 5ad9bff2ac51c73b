package retire

import (
	"slices"
	"strconv"
	"strings"

	"github.com/Masterminds/semver/v3"

	"eventbook/catalog"
)

// planKey names a notice from the files alone, so that every replica agrees,
// however much of the history its clone has.
func planKey(snapshot *catalog.Snapshot, notice catalog.Notice) string {
	id := originalID(snapshot, notice.Event)
	if notice.Field.Row != nil {
		return id + "#" + notice.Field.Anchor()
	}
	return id + "@" + versionKey(notice.Event)
}

// originalID returns the id that an event had before any rename: the first in
// formerly that still leads to it alone, and so is no other event's.
func originalID(snapshot *catalog.Snapshot, event *catalog.Event) string {
	service, slug, _ := strings.Cut(event.ID, "/")
	var formerly []string
	for _, version := range slices.Backward(event.Versions) {
		formerly = append(formerly, version.Contract.Formerly.Get()...)
	}
	for _, former := range formerly {
		under, name, qualified := strings.Cut(former, "/")
		if !qualified {
			under, name = service, former
		}
		if under, name = catalog.Slug(under), catalog.Slug(name); slices.Equal(snapshot.ResolveInService(under, name), []*catalog.Event{event.Latest()}) {
			service, slug = under, name
			break
		}
	}
	return originalServiceID(snapshot, service) + "/" + slug
}

func originalServiceID(snapshot *catalog.Snapshot, id string) string {
	if service := snapshot.Service(id); service != nil {
		for _, former := range service.Contract.Formerly.Get() {
			if snapshot.ServiceAliases[catalog.Slug(former)] == service {
				return catalog.Slug(former)
			}
		}
	}
	return id
}

// versionKey tells side-by-side versions apart by as little as will do, so that a
// version can be raised in place and keep its key.
func versionKey(event *catalog.Event) string {
	if len(event.Versions) == 1 && (event.Contract.Version == nil || event.Contract.Version.From != "") {
		// The document's version rises for reasons that have nothing to do with this event.
		return ""
	}
	own := majorVersion(event)
	// Versions are in order, so one that shares the major number is a neighbour. The lowest keeps the short key.
	if next := slices.Index(event.Versions, event) + 1; next < len(event.Versions) && majorVersion(event.Versions[next]) == own {
		return "=" + event.Version()
	}
	return own
}

func majorVersion(event *catalog.Event) string {
	if version, err := semver.NewVersion(event.Version()); err == nil {
		return strconv.FormatUint(version.Major(), 10)
	}
	return event.Version()
}
