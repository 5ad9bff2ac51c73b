package main

import (
	"context"
	"fmt"
	"path"
	"strings"

	"eventbook/catalog"
)

// loadEvent reads a folder and finds the event that a reference names: an id or
// a name, optionally with @version.
func (f *scanFlags) loadEvent(ctx context.Context, dir, reference string) (*catalog.Event, error) {
	_, loaded, err := f.load(ctx, dir)
	if err != nil {
		return nil, err
	}
	name, version, pinned := strings.Cut(reference, "@")
	found := loaded.Snapshot.Resolve(strings.TrimPrefix(name, "/events/"), nil)
	switch {
	case len(found) == 0:
		return nil, fmt.Errorf("there is no event %s in %s%s", name, dir, choices("Did you mean", loaded.Snapshot.Similar(path.Base(name))))
	case len(found) > 1:
		return nil, fmt.Errorf("%s may mean several events%s", name, choices("Name one of", found))
	case !pinned:
		return found[0], nil
	}
	if event := found[0].AtVersion(version); event != nil {
		return event, nil
	}
	var versions []string
	for _, event := range found[0].Versions {
		versions = append(versions, event.Version())
	}
	if found[0].Version() == "" {
		return nil, fmt.Errorf("%s states no version", found[0].ID)
	}
	return nil, fmt.Errorf("%s has no version %s; it has %s", found[0].ID, version, strings.Join(versions, ", "))
}

// choices lists events on lines of their own, or returns "" for none.
func choices(lead string, events []*catalog.Event) string {
	if len(events) == 0 {
		return ""
	}
	lines := []string{". " + lead + ":"}
	for _, event := range events {
		lines = append(lines, event.ID)
	}
	return strings.Join(lines, "\n  ")
}
