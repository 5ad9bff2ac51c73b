package eventpage

import (
	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/history"
	"eventbook/catalog/schema/avro"
	"eventbook/web/view"
	"eventbook/web/view/history/historypage"
	"eventbook/web/wording"
)

// maxDrifted is the most subscribers whose drifted copies are shown.
const maxDrifted = 20

func (v *eventPage) history() historypage.History {
	return historypage.Summary(v.Portal, v.Past.EventHistory)
}

// linkRemovedPagesToPreview leads the links of a state from git, where their pages are gone,
// into the preview of its commit.
func (v *eventPage) linkRemovedPagesToPreview() {
	if v.Historical == nil {
		return
	}
	v.LinkOverrides = map[string]string{}
	s := v.Snapshot
	gone := func(missing bool, path string) {
		if missing {
			v.LinkOverrides[path] = v.Root + view.PreviewPath(v.Past.State.Entry.State) + path
		}
	}
	gone(v.Historical.Removed, "")
	for _, service := range append(catalog.ServicesOf(v.Publishers), v.Service) {
		gone(s.Service(service.ID) == nil, service.Path())
		if service.Owner != nil {
			gone(s.Team(service.Owner.ID) == nil, service.Owner.Path())
		}
	}
	if v.Owner != nil {
		gone(s.Team(v.Owner.ID) == nil, v.Owner.Path())
	}
	if v.Domain != nil {
		gone(s.Domain(v.Domain.ID) == nil, v.Domain.Path())
	}
	for _, channel := range v.Channels {
		if channel.Channel != nil {
			gone(s.Channel(channel.Channel.ID) == nil, channel.Channel.Path())
		}
	}
}

// fieldsSince says, by path, since when the payload has had its later fields.
func (v *eventPage) fieldsSince() map[string]string {
	if v.Past.EventHistory == nil {
		return nil
	}
	words := map[string]string{}
	for path, arrival := range v.Past.FieldOrigins(v.Past.State) {
		switch {
		case arrival.Edit == nil && arrival.Version != "":
			words[path] = "since " + wording.Version(arrival.Version)
		case arrival.Edit != nil && arrival.Edit.Committed():
			words[path] = "since " + wording.Join(" of ", wording.Version(arrival.Version), wording.CommitDate(arrival.Edit.Commit).Long())
		case arrival.Edit != nil:
			words[path] = "not committed"
		}
	}
	return words
}

// changesFromPreviousVersion returns what the version on show changed from the one below it in
// the files, for a page that has no changelog to tell it.
func (v *eventPage) changesFromPreviousVersion() (earlier history.State, changes []change.Change) {
	earlier, ok := v.history().Before(v.Past.State)
	if !ok || earlier.Event == nil {
		return earlier, nil
	}
	return earlier, historypage.Told(change.OfPair(change.Pair{Before: earlier.Event, After: v.Event, Beside: true}))
}

func (v *eventPage) fingerprint() string {
	if schema, ok := v.Message.Payload.(*avro.Schema); ok {
		return schema.Fingerprint()
	}
	return ""
}

// driftedCopies returns the subscribers' copies that differ from what is published today.
func (v *eventPage) driftedCopies() []change.DriftedCopy {
	if v.Historical != nil {
		return nil
	}
	return change.Drift(v.Event)
}
