package lint

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// Finding is a finding with its configured severity, its fix and its context.
type Finding struct {
	catalog.Finding
	// Events are the versions of events that it concerns.
	Events []*catalog.Event
	// Service and Team are those who can mend it. Either may be nil.
	Service *catalog.Service
	Team    *catalog.Team
	// Waiver is what set it aside, or nil.
	Waiver *catalog.Waiver
	// HasSnippet reports that the checklists of its events show the text that mends it.
	HasSnippet bool
	// OneEdit reports that it concerns several events, and that one edit at its position settles it for all.
	OneEdit bool

	// isOmission marks advice that may be merged with that on other events. Setting, if
	// not empty, says what to write where several events inherit it.
	isOmission bool
	setting    string
}

// ChecklistAnchor returns the fragment of a rule's item on an event's page.
func ChecklistAnchor(rule catalog.Rule) string { return "check-" + string(rule) }

// SnippetPath returns where the portal shows the snippet for the first of the finding's events, or "".
func (f *Finding) SnippetPath() string {
	if !f.HasSnippet || len(f.Events) == 0 || f.Waiver != nil {
		return ""
	}
	event := f.Events[0]
	if event != event.Latest() {
		return event.VersionPath() + "#" + ChecklistAnchor(f.Rule)
	}
	return event.Path() + "#" + ChecklistAnchor(f.Rule)
}

// Services returns the services that the finding counts against. A fault in a
// shared file concerns every service that publishes from it.
func (f *Finding) Services() []*catalog.Service {
	return affected(f, f.Service, func(e *catalog.Event) *catalog.Service { return e.Service })
}

// Teams returns the teams that the finding counts against.
func (f *Finding) Teams() []*catalog.Team {
	return affected(f, f.Team, func(e *catalog.Event) *catalog.Team { return e.Owner })
}

func affected[T any](f *Finding, first *T, of func(*catalog.Event) *T) (all []*T) {
	seen := map[*T]bool{nil: true}
	add := func(one *T) {
		if !seen[one] {
			seen[one], all = true, append(all, one)
		}
	}
	add(first)
	// What a subscriber gets wrong does not count against the publisher.
	if len(f.Events) > 0 && (f.Service == nil || f.Events[0].Service == f.Service) {
		for _, event := range f.Events {
			add(of(event))
		}
	}
	return all
}

// Filter chooses findings. Team and Service are ids. An empty member allows any.
type Filter struct {
	Rule          catalog.Rule
	Severity      catalog.Severity
	Team, Service string
}

// Apply returns the findings that the filter allows.
func (by Filter) Apply(findings []Finding) (chosen []Finding) {
	for _, f := range findings {
		if cmp.Or(by.Rule, f.Rule) == f.Rule && cmp.Or(by.Severity, f.Severity) == f.Severity &&
			(by.Team == "" || slices.ContainsFunc(f.Teams(), func(t *catalog.Team) bool { return t.ID == by.Team })) &&
			(by.Service == "" || slices.ContainsFunc(f.Services(), func(s *catalog.Service) bool { return s.ID == by.Service })) {
			chosen = append(chosen, f)
		}
	}
	return chosen
}

// WithoutContext returns findings without their context.
func WithoutContext(findings []Finding) catalog.Findings {
	plain := make(catalog.Findings, len(findings))
	for i := range findings {
		plain[i] = findings[i].Finding
	}
	return plain
}

// Tally counts findings by severity.
type Tally struct {
	Errors, Warnings, Advice int
}

// TallyOf counts findings.
func TallyOf(findings []Finding) (t Tally) {
	for i := range findings {
		t.add(findings[i].Severity)
	}
	return t
}

// Counts words each count that is not zero, as in "2 errors".
func (t Tally) Counts() (counts []string) {
	if t.Errors > 0 {
		counts = append(counts, catalog.Count(t.Errors, "error"))
	}
	if t.Warnings > 0 {
		counts = append(counts, catalog.Count(t.Warnings, "warning"))
	}
	if t.Advice > 0 {
		counts = append(counts, catalog.Count(t.Advice, "piece")+" of advice")
	}
	return counts
}

func (t *Tally) add(severity catalog.Severity) {
	switch severity {
	case catalog.Error:
		t.Errors++
	case catalog.Warning:
		t.Warnings++
	default:
		t.Advice++
	}
}
