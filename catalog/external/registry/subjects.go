package registry

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
)

// subjectCandidate is a subject that an event may have.
type subjectCandidate struct {
	// names are its spellings, the usual one first. If there are none, unknownReason says why.
	names         []string
	unknownReason string
	// from says how the name was found.
	from string
	// expected reports that the subject ought to exist.
	expected bool
}

// candidatesOf returns an event's subjects. Where the protocol is not stated, or
// parameters spell several topics, they count only if they exist.
func candidatesOf(event *catalog.Event) (claims []subjectCandidate) {
	payload := event.Message.Payload
	if stated := event.Contract.RegistrySubject; stated != nil {
		return []subjectCandidate{{names: []string{stated.Value}, from: "x-contract", expected: true}}
	}
	if payload == nil {
		return nil
	}
	if len(event.Channels) == 0 && payload.Format() != catalog.JSONSchema {
		return []subjectCandidate{candidateByStrategy("RecordNameStrategy", "", payload)}
	}
	for _, carriage := range event.Channels {
		route := carriage.Route
		kafka, topics := event.OnKafka(route), route.Topics()
		sendsOnIt := func(p catalog.Party) bool { return p.Use.Route != nil && p.Use.Route.Address == route.Address }
		if kafka == catalog.No || carriage.Foreign && !slices.ContainsFunc(event.Publishers, sendsOnIt) {
			continue
		}
		if topics == nil {
			topics = []string{""}
		}
		const key = "schemaLookupStrategy"
		strategy := cmp.Or(catalog.BindingValue(event.Message.Bindings, "kafka", key), catalog.BindingValue(route.Bindings, "kafka", key), "TopicNameStrategy")
		for _, topic := range topics {
			c := candidateByStrategy(strategy, topic, payload)
			c.expected = kafka == catalog.Yes && len(topics) == 1
			if !slices.ContainsFunc(claims, func(other subjectCandidate) bool { return slices.Equal(other.names, c.names) }) {
				claims = append(claims, c)
			}
		}
	}
	return claims
}

// subjectPatterns returns the subjects that a strategy gives. Apicurio's serializers
// keep the namespace apart, as a group, and other clients of it do not.
func subjectPatterns(strategy string) []string {
	switch strings.TrimSuffix(catalog.Slug(lastPart(strategy)), "-strategy") {
	case "topic-name", "topic-id":
		return []string{"{topic}-value"}
	case "simple-topic-id":
		return []string{"{topic}"}
	case "record-name", "qualified-record-id":
		return []string{"{full}"}
	case "record-id":
		return []string{"{short}", "{full}"}
	case "topic-record-name":
		return []string{"{topic}-{full}"}
	case "topic-record-id":
		return []string{"{topic}-{short}", "{topic}-{full}"}
	}
	return nil
}

func candidateByStrategy(strategy, topic string, payload catalog.Schema) subjectCandidate {
	c, forms, record := subjectCandidate{from: lastPart(strategy)}, subjectPatterns(strategy), ""
	if forms == nil {
		c.unknownReason = fmt.Sprintf("The lookup strategy %q is not one that Eventbook knows.", strategy)
		return c
	}
	// A name may cost the reading of a file, so it is only asked for when needed.
	if strings.Contains(forms[len(forms)-1], "{full}") {
		if record = fullName(payload); record == "" {
			c.unknownReason = c.from + " needs a record's name or a JSON Schema's title, and the payload has none."
			return c
		}
	}
	if topic == "" && strings.Contains(forms[0], "{topic}") {
		c.unknownReason = "The topic is not stated, or is only known at run time."
		return c
	}
	parts := strings.NewReplacer("{topic}", topic, "{full}", record, "{short}", lastPart(record))
	for _, form := range forms {
		c.names = append(c.names, parts.Replace(form))
	}
	return c
}

// SubjectIndex holds the subjects that the events of a catalog may have.
type SubjectIndex struct {
	snapshot *catalog.Snapshot
	byEvent  map[*catalog.Event][]subjectCandidate
	// byName holds the versions of events that may have each subject.
	byName map[string][]*catalog.Event
}

// IndexSubjects finds the subjects of every version of every event.
func IndexSubjects(snapshot *catalog.Snapshot) *SubjectIndex {
	c := &SubjectIndex{snapshot: snapshot, byEvent: map[*catalog.Event][]subjectCandidate{}, byName: map[string][]*catalog.Event{}}
	for _, latest := range snapshot.Events {
		for _, event := range latest.Versions {
			c.byEvent[event] = candidatesOf(event)
			for _, claim := range c.byEvent[event] {
				for _, name := range claim.names {
					c.byName[name] = append(c.byName[name], event)
				}
			}
		}
	}
	return c
}

// Names returns the subjects to read, sorted.
func (c *SubjectIndex) Names() []string { return slices.Sorted(maps.Keys(c.byName)) }

// HasUnread reports whether the catalog names a subject that has not yet been asked for.
func (c *SubjectIndex) HasUnread(state *State) bool {
	return slices.ContainsFunc(c.Names(), state.unread)
}

// HasCandidates reports whether an event may have a subject.
func (c *SubjectIndex) HasCandidates(event *catalog.Event) bool { return len(c.byEvent[event]) > 0 }
