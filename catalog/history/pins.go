package history

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
)

// knownPins holds the pin of every version of every event at the commit that a walk has reached.
type knownPins struct {
	// whole is the last load of the whole catalog, and changed what differs from it. There, "" stands for no such version.
	whole   *catalog.Snapshot
	changed map[versionID]string
}

type versionID struct{ event, version string }

func newKnownPins(whole *catalog.Snapshot) knownPins {
	return knownPins{whole: whole, changed: map[versionID]string{}}
}

// of returns the known pin for an event's id and version, or "" if the catalog has no such version.
func (k knownPins) of(event *catalog.Event) string {
	if pin, changed := k.changed[versionID{event.ID, event.Version()}]; changed {
		return pin
	}
	if latest := k.whole.Event(event.ID); latest != nil {
		if known := latest.AtVersion(event.Version()); known != nil {
			return known.Pin()
		}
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
