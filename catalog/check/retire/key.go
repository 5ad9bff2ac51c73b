package retire

import (
	"fmt"
	"slices"
	"strings"

	"github.com/Masterminds/semver/v3"

	"eventbook/catalog"
)

// Key names a notice for as long as it stands, whatever its dates and its file.
// Calendars make their UIDs of it, so a key that was once given must not change.
type Key struct {
	// Event is the id that the event had first, as far as its files say.
	Event string
	// Part names the version, and the field or the channel.
	Part string
}

// String returns the key as one text, such as "depot/parcel-scanned@2".
func (k Key) String() string { return k.Event + k.Part }

// keyOf names a notice, given all the notices of its event.
func keyOf(snapshot *catalog.Snapshot, notice catalog.Notice, all []*Plan) Key {
	key := Key{Event: originalID(snapshot, notice.Event)}
	if notice.Field.Row == nil {
		key.Part = "@" + versionKey(notice.Event)
		if notice.Channel != nil {
			key.Part += ">" + notice.Channel.Route.Label()
		}
		return key
	}
	// Versions may give one field different dates. The oldest keeps the short key,
	// since it is usually the first to be deprecated.
	anchor, own := notice.Field.Anchor(), oldest(notice.Versions)
	key.Part = "#" + anchor
	if len(own.Versions) > 1 && slices.ContainsFunc(all, func(other *Plan) bool {
		return other.Field.Anchor() == anchor && catalog.CompareVersions(oldest(other.Versions).Version(), own.Version()) < 0
	}) {
		key.Part = "@" + versionKey(own) + key.Part
	}
	return key
}

func oldest(versions []*catalog.Event) *catalog.Event { return versions[len(versions)-1] }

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

// versionKey tells a version from the older ones beside it by as little as will do:
// its major number, or major and minor, or all of it. So a version can be raised in
// place, or get a newer one beside it, and keep its key.
func versionKey(event *catalog.Event) string {
	older := event.Versions[slices.Index(event.Versions, event)+1:]
	if len(older) == 0 && (event.Contract.Version == nil || event.Contract.Version.From != "") {
		// The document's version rises for reasons that have nothing to do with this event.
		return ""
	}
	major, minor := versionPrefixes(event)
	if len(older) == 0 {
		return major
	}
	switch olderMajor, olderMinor := versionPrefixes(older[0]); {
	case olderMajor != major:
		return major
	case olderMinor != minor:
		return "=" + minor + ".0"
	}
	return "+" + event.Version()
}

// versionPrefixes returns "1" and "1.3" for the version 1.3.2. A version that is
// not SemVer is returned whole.
func versionPrefixes(event *catalog.Event) (major, minor string) {
	version, err := semver.NewVersion(event.Version())
	if err != nil {
		return event.Version(), event.Version()
	}
	return fmt.Sprint(version.Major()), fmt.Sprintf("%d.%d", version.Major(), version.Minor())
}
