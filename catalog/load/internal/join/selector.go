package join

import (
	"maps"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

// anySource lets a selector reach the events of every source, as one in the root's configuration does.
const anySource = ""

// eventSelector finds the events that eventbook.yaml means by a path, a pattern or a name.
type eventSelector struct {
	all    []*eventBuilder
	byName map[string][]*eventBuilder
	// byPath holds the events under their files, and under every folder above those.
	byPath map[string][]*eventBuilder
}

func (j *joiner) selector() *eventSelector {
	if j.selectorCache != nil {
		return j.selectorCache
	}
	s := &eventSelector{all: slices.Clone(j.builders), byName: j.eventsByName(), byPath: map[string][]*eventBuilder{}}
	for _, ev := range s.all {
		for _, file := range ev.files() {
			for name := file; name != "." && name != "/"; name = path.Dir(name) {
				if known := s.byPath[name]; len(known) == 0 || known[len(known)-1] != ev {
					s.byPath[name] = append(known, ev)
				}
			}
		}
	}
	j.selectorCache = s
	return s
}

// files returns the file that defines the event, and that of its payload.
func (ev *eventBuilder) files() (files []string) {
	for _, place := range definitionPlaces(ev.Message) {
		files = append(files, place.File)
	}
	return slices.Compact(files)
}

// find returns the versions of the events that a selector means, or else a finding
// that says why there are none. A selector from a source's configuration has its
// paths read from the top of that source, and reaches only the events defined there.
func (s *eventSelector) find(selector catalog.Text, source string) ([]*eventBuilder, *catalog.Finding) {
	elsewhere := func(ev *eventBuilder) bool { return source != anySource && catalog.SourceOf(ev.part.File) != source }
	found := slices.Clone(s.byPath[path.Join(catalog.SourceFolder(source), selector.Value)])
	if catalog.HasWildcard(selector.Value) && len(found) == 0 {
		found = s.matching(selector.Value, source)
	}
	if found = slices.DeleteFunc(found, elsewhere); len(found) > 0 {
		return found, nil
	}
	found = withoutCopies(slices.DeleteFunc(eventsNamed(s.byName, selector.Value), elsewhere))
	switch {
	case len(found) == 0:
		return nil, new(s.nothingFound(selector))
	case haveSeveralHomes(found):
		return nil, new(ambiguousName(selector, found))
	}
	return found, nil
}

// matching returns the events whose file or id a pattern matches.
func (s *eventSelector) matching(pattern, source string) (found []*eventBuilder) {
	if pattern == catalog.AllFiles {
		return slices.Clone(s.all)
	}
	ids := catalog.Patterns{pattern}
	files := ids
	if source != anySource {
		files = ids.InSource(source)
	}
	for _, ev := range s.all {
		if slices.ContainsFunc(ev.files(), files.Match) || ids.Match(ev.claimedID()) {
			found = append(found, ev)
		}
	}
	return found
}

// maxSuggestionCandidates bounds the names that one mistyped selector is compared with.
const maxSuggestionCandidates = 500

func (s *eventSelector) nothingFound(selector catalog.Text) catalog.Finding {
	finding := catalog.Warningf(catalog.RuleReference, selector.At, "No event has the name, id or file %q, so this entry has no effect.", selector.Value).
		WithFix("Name the event as service/event, as in the address of its page, or give the path of its file.")
	if len(s.all) > maxSuggestionCandidates {
		return finding
	}
	known := map[string]bool{}
	for _, ev := range s.all {
		known[ev.claimedID()], known[ev.Name()], known[ev.Message.At.File] = true, true, true
	}
	if near := catalog.NearestName(selector.Value, slices.Sorted(maps.Keys(known))); near != "" && near != selector.Value {
		finding.Message += " Did you mean " + near + "?"
	}
	return finding
}

// eventsNamed returns the versions that a reference such as "Docked" or "port/docked@2.0.0" may mean.
func eventsNamed(byName map[string][]*eventBuilder, reference string) []*eventBuilder {
	reference, version, _ := strings.Cut(reference, "@")
	found := slices.Clone(byName[catalog.Slug(reference)])
	if home, name, qualified := strings.Cut(reference, "/"); qualified && len(found) == 0 {
		found = slices.DeleteFunc(slices.Clone(byName[catalog.Slug(name)]), func(ev *eventBuilder) bool { return ev.home.ID != catalog.Slug(home) })
	}
	return slices.DeleteFunc(found, func(ev *eventBuilder) bool { return version != "" && ev.Version() != version })
}

// withoutCopies leaves out subscribers' copies, unless there is nothing else.
func withoutCopies(events []*eventBuilder) []*eventBuilder {
	if originals := slices.DeleteFunc(slices.Clone(events), (*eventBuilder).isSubscribersCopy); len(originals) > 0 {
		return originals
	}
	return events
}

func haveSeveralHomes(events []*eventBuilder) bool {
	return slices.ContainsFunc(events, func(ev *eventBuilder) bool { return ev.home != events[0].home })
}

func ambiguousName(reference catalog.Text, found []*eventBuilder) catalog.Finding {
	name, _, _ := strings.Cut(reference.Value, "@")
	return catalog.Errorf(catalog.RuleReference, reference.At, "Several services have an event named %q.", name).
		WithFix("Name the service too, as in %s.", found[0].claimedID())
}
