// Package source joins a root with the other repositories and folders that its
// configuration lists. It keeps a mirror of each remote in a cache folder, and
// gives them all to the loader as one tree.
package source

import (
	"fmt"
	"time"

	"eventbook/catalog"
)

// Health sums up a State.
type Health string

// The healths.
const (
	// Pending is before the end of the first attempt. A cached copy may serve meanwhile.
	Pending Health = "pending"
	Current Health = "current"
	// Stale is a source whose last attempt failed, and whose last good contracts serve.
	Stale Health = "stale"
	// Missing is one whose last attempt failed, and of which there is no copy.
	Missing Health = "missing"
)

// State is how a source stands. Nothing in it holds credentials.
type State struct {
	// Name is "" for a root that is given by its URL.
	Name string
	// Location is its URL, or its path as the configuration has it.
	Location, Ref, Dir string
	// Poll is zero for a folder, which is watched.
	Poll time.Duration
	// Own reports that it is the root itself, or a folder of the root's own repository.
	Own bool
	// Available reports that its contracts are in the catalog.
	Available bool
	// Commit and Branch are what those contracts come from, where that is known.
	Commit, Branch string
	// LastSuccess is when the contracts were last known to be the latest, maybe before a restart.
	LastAttempt, LastSuccess time.Time
	// Error says in a clause why the last attempt failed.
	Error string
}

// Health sums up the state.
func (s State) Health() Health {
	switch {
	case s.LastAttempt.IsZero():
		return Pending
	case s.Error == "":
		return Current
	case s.Available:
		return Stale
	}
	return Missing
}

// Problem returns a sentence on a stale or missing source, and "" for any other.
func (s State) Problem() string {
	subject := "The source " + s.Name
	if s.Name == "" {
		subject = "The repository " + s.Location
	}
	switch s.Health() {
	case Stale:
		return fmt.Sprintf("%s cannot be updated, so its contracts are those of %s: %s.", subject, s.LastSuccess.UTC().Format("2006-01-02 15:04 MST"), s.Error)
	case Missing:
		return fmt.Sprintf("%s cannot be read, so its contracts are missing: %s.", subject, s.Error)
	case Pending, Current:
	}
	return ""
}

func (s State) finding(at catalog.Position) catalog.Finding {
	if s.Available {
		return catalog.Warningf(catalog.RuleSource, at, "%s", s.Problem())
	}
	return catalog.Errorf(catalog.RuleSource, at, "%s", s.Problem())
}

// visibleState returns what pages can tell of the state, so that a poll which changes
// none of it leads to no reload.
func (s State) visibleState() State {
	health := s.Health()
	if health != Stale {
		s.LastSuccess = time.Time{}
	}
	s.LastAttempt, s.Error = time.Time{}, string(health)+s.Error
	return s
}
