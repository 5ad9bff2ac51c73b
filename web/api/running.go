package api

import (
	"time"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/external/registry"
	"eventbook/catalog/external/remote"
	"eventbook/catalog/external/usage"
	"eventbook/web/eventview"
	"eventbook/web/external"
)

// RunningEvent is an event with what a registry and Prometheus say of it, where they are followed.
type RunningEvent struct {
	Event
	Registry *Registry `json:"registry,omitzero"`
	Usage    *Usage    `json:"usage,omitzero"`
}

// Freshness says how old data is, and why it is not newer.
type Freshness struct {
	ReadAt  time.Time      `json:"readAt,omitzero"`
	Problem remote.Problem `json:"problem,omitempty"`
}

// Registry compares an event, or the whole catalog, with a schema registry.
type Registry struct {
	// Followed is false when no registry is set, and in a preview.
	Followed bool `json:"followed"`
	Freshness
	Subjects  []RegistrySubject `json:"subjects"`
	Unclaimed []string          `json:"unclaimed,omitzero"`
}

// RegistrySubject compares one version of an event with one subject.
type RegistrySubject struct {
	Event         string              `json:"event"`
	Version       string              `json:"version"`
	URL           string              `json:"url"`
	Subject       string              `json:"subject"`
	Verdict       registry.Verdict    `json:"verdict"`
	Reason        string              `json:"reason,omitempty"`
	Shared        bool                `json:"shared"`
	Compatibility string              `json:"compatibility,omitempty"`
	Versions      []RegisteredVersion `json:"versions"`
	Differences   []RegistryDrift     `json:"differences"`
}

// RegisteredVersion is one schema of a subject.
type RegisteredVersion struct {
	Version    int  `json:"version"`
	ID         int  `json:"id"`
	Documented bool `json:"documented"`
}

// RegistryDrift is one difference from the latest registered schema.
type RegistryDrift struct {
	Path    string `json:"path"`
	Message string `json:"message"`
}

// Usage says who reads an event.
type Usage struct {
	Freshness
	Verdict    usage.Verdict `json:"verdict"`
	QuietSince catalog.Date  `json:"quietSince,omitempty"`
	Reason     string        `json:"reason,omitempty"`
	Channels   []string      `json:"channels"`
	SharedWith []string      `json:"sharedWith"`
	Readers    []UsageReader `json:"readers"`
	Days       []UsageDay    `json:"days"`
}

// UsageReader is a consumer group, a declared subscriber, or both.
type UsageReader struct {
	Group    string       `json:"group,omitempty"`
	Service  string       `json:"service,omitempty"`
	Role     usage.Role   `json:"role"`
	Seen     bool         `json:"seen"`
	Reading  bool         `json:"reading"`
	LastRead catalog.Date `json:"lastRead,omitempty"`
	Read     float64      `json:"read"`
}

// UsageDay is what was read on a day, which is null without data.
type UsageDay struct {
	Date catalog.Date `json:"date"`
	Read *float64     `json:"read"`
}

func freshness[T any](r *remote.Reading[T]) Freshness {
	return Freshness{r.At.UTC().Truncate(time.Second), r.Problem}
}

// NewRunningEvent returns the view of an event in a portal.
func NewRunningEvent(s eventview.Summary, running *external.State, o Options) RunningEvent {
	e, view := s.Event, RunningEvent{Event: NewEvent(s, o)}
	if running.ExpectsSubject(e) {
		view.Registry = &Registry{Followed: true, Freshness: freshness(running.Registry), Subjects: mapSlice(running.SubjectsOf(e), o.registrySubject)}
	}
	if use := running.UsageOf(e); use != nil {
		view.Usage = &Usage{
			Freshness: freshness(running.Usage), Verdict: use.Verdict, QuietSince: use.QuietSince(), Reason: use.Reason,
			Channels: use.Channels, SharedWith: EventIDs(use.SharedWith), Readers: mapSlice(use.Readers, usageReader), Days: mapSlice(use.Days, usageDay),
		}
	}
	return view
}

// NewRegistry returns the comparison of the whole catalog with the registry.
func NewRegistry(running *external.State, o Options) Registry {
	if running.Registry == nil {
		return Registry{}
	}
	report := running.Report()
	return Registry{true, freshness(running.Registry), mapSlice(report.Links, o.registrySubject), append([]string{}, report.Unclaimed...)}
}

func (o Options) registrySubject(l registry.Link) RegistrySubject {
	view := RegistrySubject{
		Event: l.Event.ID, Version: l.Event.Version(), URL: o.eventURL(l.Event), Subject: l.Name, Verdict: l.Verdict, Reason: l.Reason, Shared: l.Shared,
		Differences: mapSlice(l.Differences, func(c change.Change) RegistryDrift { return RegistryDrift{c.Path, c.Message} }),
	}
	if l.Subject != nil {
		view.Compatibility = l.Subject.Mode
		view.Versions = mapSlice(l.Subject.Versions, func(v *registry.Version) RegisteredVersion { return RegisteredVersion{v.Number, v.ID, v == l.Match} })
	}
	return view
}

func usageReader(r usage.Reader) UsageReader {
	view := UsageReader{Group: r.Group, Role: r.Role, Seen: r.Seen, Reading: r.Reading, LastRead: r.Last, Read: r.Read}
	if r.Service != nil {
		view.Service = r.Service.ID
	}
	return view
}

func usageDay(d usage.Day) UsageDay {
	if !d.Known {
		return UsageDay{Date: d.Date}
	}
	return UsageDay{d.Date, &d.Read}
}
