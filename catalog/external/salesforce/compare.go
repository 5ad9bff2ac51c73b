package salesforce

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/external/registry"
)

// Link is the result of comparing an event with the org's event of one API name.
type Link struct {
	Event *catalog.Event
	Name  string
	// Verdict is Same, Differs, Missing, Uncompared or Pending.
	Verdict registry.Verdict
	// Reason says why the verdict is Missing or Uncompared.
	Reason string
	// SchemaID is the id that the org's messages carry, or "".
	SchemaID    string
	Differences []change.Change
}

// platformChannel matches the address of a custom platform event, and captures its API name.
var platformChannel = regexp.MustCompile(`^/event/(\w+__e)$`)

func namesOf(event *catalog.Event) (names []string) {
	for _, channel := range event.Channels {
		if match := platformChannel.FindStringSubmatch(channel.Route.Address); match != nil && !slices.Contains(names, match[1]) {
			names = append(names, match[1])
		}
	}
	return names
}

// NamesOf returns the API names under which a version of an event is compared. An org
// has one schema for each name, which the latest version that is no draft stands for.
func NamesOf(event *catalog.Event) []string {
	names := namesOf(event)
	for _, later := range event.Versions[:max(0, slices.Index(event.Versions, event))] {
		if len(names) > 0 && later.Contract.Status.Get() != catalog.Draft {
			taken := namesOf(later)
			names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(taken, name) })
		}
	}
	return names
}

// Names returns the API names of all the platform events in a catalog, sorted.
func Names(snapshot *catalog.Snapshot) []string {
	names := map[string]bool{}
	for _, latest := range snapshot.Events {
		for _, event := range latest.Versions {
			for _, name := range namesOf(event) {
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// AllLinks compares every platform event of a catalog.
func (s *State) AllLinks(snapshot *catalog.Snapshot) (links []Link) {
	for _, latest := range snapshot.Events {
		for _, event := range latest.Versions {
			links = append(links, s.Links(event)...)
		}
	}
	return links
}

// Links compares one version of an event. It returns none for what is no platform event.
func (s *State) Links(event *catalog.Event) (links []Link) {
	for _, name := range NamesOf(event) {
		link := Link{Event: event, Name: name}
		link.compare(s.events[name])
		links = append(links, link)
	}
	return links
}

func (l *Link) compare(live *liveEvent) {
	payload := l.Event.Message.Payload
	l.Verdict = registry.Uncompared
	switch {
	case live == nil:
		l.Verdict = registry.Pending
	case live.absent:
		l.Verdict, l.Reason = registry.Missing, "The org has no such event, or the app's user may not read it."
	case live.problem != "":
		l.Reason = live.problem
	case payload == nil || slices.ContainsFunc(payload.Findings(), catalog.Finding.HidesDefinition):
		l.Reason = "The contract has no schema that can be read in full."
	default:
		l.compareFields(live)
	}
}

func (l *Link) compareFields(live *liveEvent) {
	documented, found := documentedFields(l.Event.Message)
	if l.SchemaID = live.schemaID; !found {
		l.Reason = "The contract's schema has no field whose name ends in __c."
		return
	}
	ours, theirs := alignFields(documented, live.fields)
	for _, difference := range change.Against(schemaOf(ours), schemaOf(theirs), "org") {
		// A subscriber may leave out what it does not read.
		if difference.Kind == change.FieldAdded && l.Event.IsSubscribersCopy() {
			continue
		}
		difference.At, difference.Was = catalog.Position{}, l.Event.Message.At
		if i := slices.IndexFunc(documented, func(f field) bool { return f.name == difference.Path }); i >= 0 {
			difference.Was = cmp.Or(documented[i].at, difference.Was)
		}
		l.Differences = append(l.Differences, difference)
	}
	if l.Verdict = registry.Same; len(l.Differences) > 0 {
		l.Verdict = registry.Differs
	}
}

// alignFields gives each side's fields one type each. A field that both have gets
// the contract's spelling, and a type that both allow if there is one.
func alignFields(documented, live []field) (ours, theirs map[string]fieldType) {
	ours, theirs = map[string]fieldType{}, map[string]fieldType{}
	// Salesforce ignores case in names.
	byName, inOrg := map[string]field{}, map[string]bool{}
	for _, f := range documented {
		ours[f.name], byName[strings.ToLower(f.name)] = f.types[0], f
	}
	for _, f := range live {
		inOrg[strings.ToLower(f.name)] = true
	}
	for _, f := range live {
		name := strings.ToLower(f.name)
		own, known := byName[name]
		if bare := withoutNamespace(name); !known && !inOrg[bare] {
			own, known = byName[bare]
		}
		if !known {
			theirs[f.name] = f.types[0]
			continue
		}
		delete(byName, strings.ToLower(own.name))
		theirs[own.name] = f.types[0]
		if i := slices.IndexFunc(f.types, func(t fieldType) bool { return slices.Contains(own.types, t) }); i >= 0 {
			ours[own.name], theirs[own.name] = f.types[i], f.types[i]
		}
	}
	return ours, theirs
}

// withoutNamespace returns level__c for acme__level__c. A package's source leaves its namespace out.
func withoutNamespace(name string) string {
	if strings.Count(name, "__") < 2 {
		return name
	}
	_, bare, _ := strings.Cut(name, "__")
	return bare
}

func schemaOf(fields map[string]fieldType) catalog.Schema {
	object := struct {
		Type       string               `json:"type"`
		Properties map[string]fieldType `json:"properties"`
	}{"object", fields}
	// The names have been parsed, and so are valid text.
	written, _ := json.Marshal(object, json.Deterministic(true))
	return registry.Parse(string(written), catalog.JSONSchema)
}
