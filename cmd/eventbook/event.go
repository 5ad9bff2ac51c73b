package main

import (
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/check/report"
	"eventbook/catalog/history"
)

// namedEvent is an event, with the way to its earlier versions.
type namedEvent struct {
	*catalog.Event
	// past returns nil if there is no git, or no commit.
	past func() (*pastReader, error)
}

// loadEvent reads a folder and finds the event that a reference names: an id or
// a name, optionally with @version or @version+pin, which git may still have.
func (f *scanFlags) loadEvent(ctx context.Context, dir, reference string) (*namedEvent, error) {
	view, loaded, err := f.load(ctx, dir, nil)
	if err != nil {
		return nil, err
	}
	name, version, pinned := strings.Cut(reference, "@")
	found := loaded.Snapshot.Resolve(strings.TrimPrefix(name, "/events/"), nil)
	findings := loaded.Snapshot.Findings
	switch unread := slices.IndexFunc(findings, catalog.Finding.HidesFile); {
	case len(found) == 0 && unread >= 0:
		return nil, fmt.Errorf("found no event %s in %s, but it may be in a file that cannot be read%s\n%s", name, dir,
			formatChoices("Or did you mean", loaded.Snapshot.SimilarEvents(path.Base(name))), report.StripControl(findings[unread].Located()))
	case len(found) == 0:
		return nil, fmt.Errorf("there is no event %s in %s%s", name, dir, formatChoices("Did you mean", loaded.Snapshot.SimilarEvents(path.Base(name))))
	case len(found) > 1:
		return nil, fmt.Errorf("%s may mean several events%s", name, formatChoices("Name one of", found))
	}
	named := &namedEvent{found[0], sync.OnceValues(func() (*pastReader, error) { return f.openPast(ctx, view, loaded) })}
	if pinned {
		named.Event, err = named.at(ctx, version)
	}
	return named, err
}

func (n *namedEvent) at(ctx context.Context, version string) (*catalog.Event, error) {
	if state, _, ok := history.TimelineOf(n.Event).Find(version); ok {
		return state.Event, nil
	}
	timeline, err := n.timelineWith(ctx, version)
	if err != nil {
		return nil, err
	}
	state, _, ok := timeline.Find(version)
	if !ok {
		if state, ok, err = timeline.FindUnlisted(ctx, version); err != nil {
			return nil, err
		}
	}
	if ok {
		return timeline.Load(ctx, state)
	}
	if why := timeline.LostPin(version); why != "" && !timeline.Shallow {
		return nil, errors.New(why)
	}
	if n.Version() == "" {
		return nil, fmt.Errorf("%s states no version", n.ID)
	}
	var versions []string
	for _, state := range timeline.Versions {
		versions = append(versions, state.Version)
	}
	if timeline.Shallow {
		versions = append(versions, "and what this shallow clone lacks")
	}
	return nil, fmt.Errorf("%s has no version %s; it has %s", n.ID, version, strings.Join(versions, ", "))
}

// timeline reads the event's history from the catalog's repositories, if there are any.
func (n *namedEvent) timeline(ctx context.Context) (*history.Timeline, error) {
	past, err := n.past()
	if past == nil {
		return history.TimelineOf(n.Event), err
	}
	return past.Timeline(ctx, n.ID)
}

// timelineWith is timeline, but reads all history if the event's own files do not give a version.
func (n *namedEvent) timelineWith(ctx context.Context, version string) (*history.Timeline, error) {
	timeline, err := n.timeline(ctx)
	if err != nil || !timeline.Provisional {
		return timeline, err
	}
	if _, _, found := timeline.Find(version); found {
		return timeline, nil
	}
	past, _ := n.past()
	fmt.Fprintf(past.stderr, "Looking for %s in the history of the whole catalog.\n", version)
	if err := past.readAll(ctx, nil); err != nil {
		return nil, err
	}
	return n.timeline(ctx)
}

// formatChoices lists events on lines of their own, or returns "" for none.
func formatChoices(lead string, events []*catalog.Event) string {
	if len(events) == 0 {
		return ""
	}
	lines := []string{". " + lead + ":"}
	for _, event := range events {
		lines = append(lines, event.ID)
	}
	return strings.Join(lines, "\n  ")
}
