package retire

import (
	"strings"

	"eventbook/catalog"
)

// Successor is what replaces an event or a field. It is empty when nothing does.
type Successor struct {
	// Name is for people. Where the catalog has no such thing, it is as written.
	Name string
	// Event is the version that replaces, or that holds Field. It is nil when unknown.
	Event *catalog.Event
	Field catalog.FieldRef
}

// SuccessorOf returns what replaces a whole event.
func SuccessorOf(snapshot *catalog.Snapshot, event *catalog.Event) Successor {
	return successorOf(snapshot, catalog.Notice{Event: event, Deprecation: event.Lifecycle().Deprecation}, nil)
}

func successorOf(snapshot *catalog.Snapshot, notice catalog.Notice, unfolded fieldsCache) Successor {
	if notice.Channel != nil {
		return SuccessorOfChannel(notice)
	}
	name := notice.ReplacedBy.Get()
	if name == "" {
		return newerVersion(notice.Event)
	}
	if strings.Contains(name, "://") {
		return Successor{Name: name}
	}
	if row := notice.Field.Row; row != nil {
		for _, path := range []string{strings.TrimSuffix(row.Path, row.Name) + name, name} {
			if spot := unfolded.of(notice.Event).Locate(path); spot.Row != nil {
				// The copy lets the rest of the table be freed.
				spot.Row = new(*spot.Row)
				return Successor{Name: name, Event: notice.Event, Field: spot}
			}
		}
	}
	events := snapshot.Resolve(name, notice.Event.Service)
	if len(events) != 1 {
		return Successor{Name: name}
	}
	event := events[0]
	if _, version, pinned := strings.Cut(name, "@"); pinned && event.AtVersion(version) != nil {
		event = event.AtVersion(version)
	}
	switch {
	case event.ID == notice.Event.ID && event.Version() == notice.Event.Version():
		return Successor{Name: name}
	case event.ID == notice.Event.ID:
		return Successor{Name: "version " + event.Version(), Event: event}
	}
	return Successor{Name: event.Title(), Event: event}
}

// SuccessorOfChannel returns what a notice about a channel names in its place, or else the first channel that the event stays on.
func SuccessorOfChannel(notice catalog.Notice) Successor {
	successor := Successor{Name: notice.ReplacedBy.Get()}
	for _, channel := range notice.Event.Channels {
		if successor.Name == "" && !channel.Foreign && notice.Event.OwnLifecycleOn(channel) == nil {
			successor.Name = channel.Route.Label()
		}
	}
	return successor
}

// newerVersion returns what replaces an old version that names no replacement:
// the latest version that is newer, and neither a draft nor marked as retired.
func newerVersion(event *catalog.Event) Successor {
	for _, version := range event.Versions {
		status := version.Contract.Status.Get()
		if status != catalog.Draft && status != catalog.Retired && catalog.CompareVersions(version.Version(), event.Version()) > 0 {
			return Successor{Name: "version " + version.Version(), Event: version}
		}
	}
	return Successor{}
}
