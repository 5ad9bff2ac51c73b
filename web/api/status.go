package api

import (
	"time"

	"eventbook/catalog/check/report"
	"eventbook/catalog/source"
)

// Status says how the portal's sources stand, and what their files were read as.
type Status struct {
	Ready   bool     `json:"ready"`
	Sources []Source `json:"sources"`
	// Files is left out until the first load has ended.
	Files *report.Files `json:"files,omitzero"`
}

// Source is one source. The name of a root that is served from its URL is "".
type Source struct {
	Name        string        `json:"name"`
	Location    string        `json:"location"`
	Ref         string        `json:"ref,omitempty"`
	Dir         string        `json:"dir,omitempty"`
	State       source.Health `json:"state"`
	Commit      string        `json:"commit,omitempty"`
	Branch      string        `json:"branch,omitempty"`
	LastAttempt time.Time     `json:"lastAttempt,omitzero"`
	LastSuccess time.Time     `json:"lastSuccess,omitzero"`
	// AgeSeconds is the time since the last success.
	AgeSeconds *int64 `json:"ageSeconds,omitzero"`
	Error      string `json:"error,omitempty"`
}

// NewStatus returns the status at a moment.
func NewStatus(ready bool, states []source.State, now time.Time) Status {
	status := Status{Ready: ready, Sources: make([]Source, len(states))}
	for i, s := range states {
		status.Sources[i] = Source{
			Name: s.Name, Location: s.Location, Ref: s.Ref, Dir: s.Dir, State: s.Health(), Commit: s.Commit, Branch: s.Branch,
			LastAttempt: s.LastAttempt.UTC().Truncate(time.Second), LastSuccess: s.LastSuccess.UTC().Truncate(time.Second), Error: s.Error,
		}
		if !s.LastSuccess.IsZero() {
			status.Sources[i].AgeSeconds = new(int64(now.Sub(s.LastSuccess).Seconds()))
		}
	}
	return status
}
