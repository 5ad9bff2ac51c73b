package web

import (
	"cmp"
	"errors"
	"net/http"
	"regexp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/web/eventview"
	"eventbook/web/live"
)

// resolvedEvent is the state of an event that a link names.
type resolvedEvent struct {
	*catalog.Event
	// pinned reports that the link carries a pin, and so always shows the same.
	pinned bool
	// lostPin reports that its pin matches no state, so that this is the nearest one.
	lostPin bool
	// eventHistory and state are set when the state had to be looked for in git.
	eventHistory *live.EventHistory
	state        history.State
}

// past returns what following the link has shown of the event's history.
func (e *resolvedEvent) past() eventview.Past {
	return eventview.Past{EventHistory: e.eventHistory, State: e.state, Pinned: e.pinned, LostPin: e.lostPin}
}

// ambiguousNameError is the error for a name that several events have.
type ambiguousNameError struct {
	httpError
	events []*catalog.Event
}

func ambiguousName(events []*catalog.Event) error {
	return ambiguousNameError{httpError{http.StatusMultipleChoices, "Several events have this name."}, events}
}

var namesakeNumber = regexp.MustCompile(`-\d+$`)

// sharedTypeError is the error for a link from the time when a shared type was taken for an event.
type sharedTypeError struct {
	httpError
	shared *catalog.SharedType
}

// unknownVersionError is the error for a version or a pin that an event has never had.
type unknownVersionError struct {
	httpError
	timeline *history.Timeline
}

// resolveEventID returns the id of the event that a name stands for, or once stood
// for. The snapshot lacks that id if the event is gone.
func (r *request) resolveEventID(service, name string) (string, error) {
	switch found := eventsNamed(r.snapshot, service, name); {
	case len(found) > 1:
		return "", ambiguousName(found)
	case len(found) == 1:
		return found[0].ID, nil
	}
	names := []string{strings.ToLower(service + "/" + name), catalog.Slug(service) + "/" + catalog.Slug(name)}
	if renamed := r.snapshot.ServiceAliases[catalog.Slug(service)]; renamed != nil {
		names = append(names, renamed.ID+"/"+catalog.Slug(name))
	}
	id, err := findInHistory(r, "event "+service+"/"+name, func(present *history.WorktreeHistory) (id string) {
		for i := 0; i < len(names) && id == ""; i++ {
			id = present.LastID(names[i])
		}
		return id
	})
	// Namesakes lose their suffixes when they turn out to be versions of one event.
	if plain := catalog.WithoutIDSuffix(names[0]); isNotFound(err) && r.snapshot.Event(plain) != nil {
		return plain, nil
	}
	if isNotFound(err) {
		// Namesakes that nothing tells apart are numbered, and those numbers go when some turn out to be copies.
		plain := namesakeNumber.ReplaceAllString(names[0], "")
		if event := r.snapshot.Event(plain); event != nil && len(event.Copies) > 0 {
			return plain, nil
		}
		if found := r.snapshot.Aliases[plain]; len(found) > 1 {
			return "", ambiguousName(found)
		}
		if event := r.snapshot.EventForPayloadID(names[0]); event != nil {
			return event.ID, nil
		}
		if shared := cmp.Or(r.snapshot.TypeForEventID(names[0]), r.snapshot.TypeForEventID(plain)); shared != nil {
			message := "This schema is now taken for a shared type, at " + r.portal.URL(shared.Path()) + ". That page has the line that makes it an event again."
			return "", sharedTypeError{httpError{http.StatusNotFound, message}, shared}
		}
	}
	return id, err
}

func isNotFound(err error) bool {
	failure, ok := errors.AsType[httpError](err)
	return ok && failure.status == http.StatusNotFound
}

// eventsNamed reads an id in any letter case, and else as the names that it is made from.
func eventsNamed(snapshot *catalog.Snapshot, service, name string) []*catalog.Event {
	if found := snapshot.ResolveInService(strings.ToLower(service), strings.ToLower(name)); found != nil {
		return found
	}
	return snapshot.ResolveInService(catalog.Slug(service), catalog.Slug(name))
}

// resolveEvent finds the state that a service and a reference such as
// "parcel-scanned@1.0.0" name. It asks git only for what the snapshot lacks.
func (r *request) resolveEvent(service, reference string) (*resolvedEvent, error) {
	name, text, versioned := strings.Cut(reference, "@")
	id, err := r.resolveEventID(service, name)
	if several, ok := errors.AsType[ambiguousNameError](err); ok && history.EndsInPin(text) {
		id, err = r.namesakeWithPin(several, strings.ToLower(service+"/"+name), text)
	}
	if err != nil {
		return nil, err
	}
	if latest := r.snapshot.Event(id); latest != nil && !versioned {
		return &resolvedEvent{Event: latest}, nil
	} else if latest != nil {
		if state, pinned, ok := history.TimelineOf(latest).Find(text); ok {
			return &resolvedEvent{Event: state.Event, pinned: pinned}, nil
		}
	}
	found, err := r.resolveInHistory(id, text, versioned)
	if _, missing := errors.AsType[unknownVersionError](err); !missing {
		return found, err
	}
	// Only the whole catalog's history can tell that there never was such a state.
	archive, unread := r.archive(unknownWait)
	if errors.Is(unread, errHistoryPending) {
		return nil, unread
	} else if archive == nil {
		return nil, err
	}
	// The link may be from before the id was given to another event, or before the two were told apart.
	if other := cmp.Or(archive.HolderOfPin(id, text), archive.Successor(id)); other != "" {
		if former, err := r.resolveInHistory(other, text, true); err == nil {
			return former, nil
		}
	}
	return r.resolveInHistory(id, text, versioned)
}

// namesakeWithPin returns the id of the event that a pinned link was made for, before others had its id too.
func (r *request) namesakeWithPin(several ambiguousNameError, id, text string) (string, error) {
	for _, event := range several.events {
		if _, pinned, _ := history.TimelineOf(event).Find(text); pinned {
			return event.ID, nil
		}
	}
	archive, err := r.archive(unknownWait)
	if errors.Is(err, errHistoryPending) {
		return "", err
	}
	if archive != nil {
		if holder := archive.HolderOfPin(id, text); holder != "" {
			return holder, nil
		}
	}
	return "", several
}

// resolveNearestEvent is resolveEvent, but for a pin that matches nothing it takes the
// last state of that version, or else the latest version. The pinned state may never
// have been committed, or its commit may have been squashed away.
func (r *request) resolveNearestEvent(service, reference string) (*resolvedEvent, error) {
	found, err := r.resolveEvent(service, reference)
	missing, noSuch := errors.AsType[unknownVersionError](err)
	if !noSuch {
		return found, err
	}
	name, text, _ := strings.Cut(reference, "@")
	if version, known := missing.timeline.VersionOfPin(text); known {
		name += "@" + version
	} else if !history.EndsInPin(text) {
		return nil, err
	}
	if found, err = r.resolveEvent(service, name); err == nil {
		found.lostPin = true
	}
	return found, err
}

func (r *request) resolveInHistory(id, text string, versioned bool) (*resolvedEvent, error) {
	past, err := r.eventHistory(id, longWait)
	if err != nil {
		return nil, err
	}
	if len(past.Versions) == 0 {
		return nil, notFound("There is no event %s.", id)
	}
	found, ok := &resolvedEvent{eventHistory: past, state: past.Last()}, true
	if versioned {
		found.state, found.pinned, ok = past.Find(text)
	}
	if !ok {
		found.pinned = true
		if found.state, ok, err = past.FindUnlisted(r.context(), text); err != nil {
			return nil, err
		}
	}
	if !ok {
		message := cmp.Or(past.LostPin(text), id+" has no version "+text+".")
		return nil, unknownVersionError{httpError{http.StatusNotFound, message}, past.Timeline}
	}
	found.Event, err = past.HistoricalEvent(r.context(), found.state, r.snapshot)
	return found, err
}

// Unwrap gives the status and the sentence, for a handler that has no better page.
func (a ambiguousNameError) Unwrap() error { return a.httpError }

// Unwrap gives the status and the sentence, for a handler that has no better page.
func (n unknownVersionError) Unwrap() error { return n.httpError }

// Unwrap gives the status and the sentence, for a handler that has no better page.
func (s sharedTypeError) Unwrap() error { return s.httpError }
