package history

import (
	"maps"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
)

// knownPins holds the pin of every version of every event at the commit that a walk has
// reached. It keeps no catalog in memory but the latest, which is there anyway.
type knownPins struct {
	head *catalog.Snapshot
	// changed holds what may differ from head. There, "" stands for no such version.
	changed map[versionID]string
}

type versionID struct{ event, version string }

// newKnownPins returns the pins of a whole catalog.
func newKnownPins(head, whole *catalog.Snapshot) knownPins {
	k := knownPins{head: head, changed: map[versionID]string{}}
	if whole == head {
		return k
	}
	for _, event := range head.Events {
		for _, version := range event.Versions {
			if id := (versionID{event.ID, version.Version()}); id.in(whole) == nil {
				k.changed[id] = ""
			}
		}
	}
	for _, event := range whole.Events {
		for _, version := range event.Versions {
			id := newVersionID(version)
			if latest := id.in(head); latest == nil || latest.Revision != version.Revision {
				k.changed[id] = version.Pin()
			}
		}
	}
	return k
}

func (k knownPins) clone() knownPins { return knownPins{k.head, maps.Clone(k.changed)} }

func (k knownPins) equal(other knownPins) bool { return k.agreesWith(other) && other.agreesWith(k) }

func (k knownPins) agreesWith(other knownPins) bool {
	for id, pin := range other.changed {
		if k.withID(id) != pin {
			return false
		}
	}
	return true
}

// of returns the known pin for an event's id and version, or "" if the catalog has no such version.
func (k knownPins) of(event *catalog.Event) string {
	return k.withID(versionID{event.ID, event.Version()})
}

func (k knownPins) withID(id versionID) string {
	if pin, changed := k.changed[id]; changed {
		return pin
	}
	if latest := id.in(k.head); latest != nil {
		return latest.Pin()
	}
	return ""
}

// contradict reports whether the later side of a pair is not what the whole catalog has.
func (k knownPins) contradict(pair change.Pair) bool {
	if pair.After == nil {
		return k.of(pair.Before) != ""
	}
	return k.of(pair.After) != pair.After.Pin()
}

// undo goes back to the earlier side of one commit's pairs.
func (k knownPins) undo(pairs []change.Pair) {
	for _, pair := range pairs {
		if pair.After != nil {
			k.changed[newVersionID(pair.After)] = ""
		}
	}
	for _, pair := range pairs {
		if pair.Before != nil {
			k.changed[newVersionID(pair.Before)] = pair.Before.Pin()
		}
	}
}

// newVersionID copies the version, which would otherwise keep its parsed file in memory.
func newVersionID(event *catalog.Event) versionID {
	return versionID{event.ID, strings.Clone(event.Version())}
}

// in returns the version as a snapshot has it, or nil.
func (id versionID) in(snapshot *catalog.Snapshot) *catalog.Event {
	if latest := snapshot.Event(id.event); latest != nil {
		return latest.AtVersion(id.version)
	}
	return nil
}
