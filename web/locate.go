package web

import (
	"errors"
	"net/http"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/web/live"
)

// located is the state of an event that a link names.
type located struct {
	*catalog.Event
	// pinned reports that the link carries a pin, and so always shows the same.
	pinned bool
	// lostPin reports that its pin matches no state, so that this is the version's last.
	lostPin bool
	// story and state are set when the state had to be looked for in git.
	story *live.Story
	state history.State
}

// ambiguous is the error for a name that several events have.
type ambiguous struct {
	problem
	events []*catalog.Event
}

// noVersion is the error for a version or a pin that an event has never had.
type noVersion struct {
	problem
	timeline *history.Timeline
}

// identify returns the id of the event that a name stands for, or once stood
// for. The snapshot lacks that id if the event is gone.
func (r *request) identify(service, name string) (string, error) {
	switch found := eventsCalled(r.snapshot, service, name); {
	case len(found) > 1:
		return "", ambiguous{problem{http.StatusMultipleChoices, "Several events have this name."}, found}
	case len(found) == 1:
		return found[0].ID, nil
	}
	names := []string{strings.ToLower(service + "/" + name), catalog.Slug(service) + "/" + catalog.Slug(name)}
	if renamed := r.snapshot.ServiceAliases[catalog.Slug(service)]; renamed != nil {
		names = append(names, renamed.ID+"/"+catalog.Slug(name))
	}
	return remembered(r, "event "+service+"/"+name, func(present history.Presents) (id string) {
		for i := 0; i < len(names) && id == ""; i++ {
			id = present.LastID(names[i])
		}
		return id
	})
}

// eventsCalled reads an id in any letter case, and else as the names that it is made from.
func eventsCalled(snapshot *catalog.Snapshot, service, name string) []*catalog.Event {
	if found := snapshot.Under(strings.ToLower(service), strings.ToLower(name)); found != nil {
		return found
	}
	return snapshot.Under(catalog.Slug(service), catalog.Slug(name))
}

// locate finds the state that a service and a reference such as
// "parcel-scanned@1.0.0" name. It asks git only for what the snapshot lacks.
func (r *request) locate(service, reference string) (*located, error) {
	name, text, versioned := strings.Cut(reference, "@")
	id, err := r.identify(service, name)
	if err != nil {
		return nil, err
	}
	if latest := r.snapshot.Event(id); latest != nil && !versioned {
		return &located{Event: latest}, nil
	} else if latest != nil {
		if state, pinned, ok := history.Of(latest).Find(text); ok {
			return &located{Event: state.Event, pinned: pinned}, nil
		}
	}
	found, err := r.recall(id, text, versioned)
	if _, missing := errors.AsType[noVersion](err); missing {
		// The link may be from before the id was given to another event.
		if archive, _ := r.archive(unknownWait); archive != nil && archive.Successor(id) != "" {
			if former, err := r.recall(archive.Successor(id), text, true); err == nil {
				return former, nil
			}
		}
	}
	return found, err
}

// locateNearest is locate, but takes a pin that matches nothing for its version.
// Its state may never have been committed, or be squashed away, or have used a
// file of another source that has changed since.
func (r *request) locateNearest(service, reference string) (*located, error) {
	found, err := r.locate(service, reference)
	missing, noSuch := errors.AsType[noVersion](err)
	if !noSuch {
		return found, err
	}
	name, text, _ := strings.Cut(reference, "@")
	version, ok := missing.timeline.VersionOfPin(text)
	if !ok {
		return nil, err
	}
	if found, err = r.locate(service, name+"@"+version); err == nil {
		found.lostPin = true
	}
	return found, err
}

func (r *request) recall(id, text string, versioned bool) (*located, error) {
	story, err := r.story(id, longWait)
	if err != nil {
		return nil, err
	}
	if len(story.Versions) == 0 {
		return nil, notFound("There is no event %s.", id)
	}
	found, ok := &located{story: story, state: story.Last()}, true
	if versioned {
		found.state, found.pinned, ok = story.Find(text)
	}
	if !ok {
		return nil, noVersion{problem{http.StatusNotFound, id + " has no version " + text + "."}, story.Timeline}
	}
	found.Event, err = story.Recall(r.context(), found.state, r.snapshot)
	return found, err
}

// Unwrap gives the status and the sentence, for a handler that has no better page.
func (a ambiguous) Unwrap() error { return a.problem }

// Unwrap gives the status and the sentence, for a handler that has no better page.
func (n noVersion) Unwrap() error { return n.problem }
