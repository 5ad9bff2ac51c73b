package registry

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
)

// claim is a subject that an event may have.
type claim struct {
	// names are its spellings, the usual one first. Without any, obstacle says why.
	names    []string
	obstacle string
	// from says how the name was found.
	from string
	// expected reports that the subject ought to exist.
	expected bool
}

// claimsOf returns an event's subjects. Where the protocol is not stated, or
// parameters spell several topics, they count only if they exist.
func claimsOf(event *catalog.Event) (claims []claim) {
	payload := event.Message.Payload
	if stated := event.Contract.RegistrySubject; stated != nil {
		return []claim{{names: []string{stated.Value}, from: "x-contract", expected: true}}
	}
	if payload == nil {
		return nil
	}
	if len(event.Channels) == 0 && payload.Format() != catalog.JSONSchema {
		return []claim{byStrategy("RecordNameStrategy", "", payload)}
	}
	for _, carriage := range event.Channels {
		route := carriage.Route
		kafka, topics := event.OnKafka(route), route.Topics()
		if kafka == catalog.No || carriage.Foreign {
			continue
		}
		if topics == nil {
			topics = []string{""}
		}
		const key = "schemaLookupStrategy"
		strategy := cmp.Or(catalog.BindingValue(event.Message.Bindings, "kafka", key), catalog.BindingValue(route.Bindings, "kafka", key), "TopicNameStrategy")
		for _, topic := range topics {
			c := byStrategy(strategy, topic, payload)
			c.expected = kafka == catalog.Yes && len(topics) == 1
			if !slices.ContainsFunc(claims, func(other claim) bool { return slices.Equal(other.names, c.names) }) {
				claims = append(claims, c)
			}
		}
	}
	return claims
}

// spellings returns the subjects that a strategy gives. Apicurio's serializers
// keep the namespace apart, as a group, and other clients of it do not.
func spellings(strategy string) []string {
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

func byStrategy(strategy, topic string, payload catalog.Schema) claim {
	c, forms, record := claim{from: lastPart(strategy)}, spellings(strategy), ""
	if forms == nil {
		c.obstacle = fmt.Sprintf("The lookup strategy %q is not one that Eventbook knows.", strategy)
		return c
	}
	// A name may cost the reading of a file, so it is only asked for when needed.
	if strings.Contains(forms[len(forms)-1], "{full}") {
		if record = fullName(payload); record == "" {
			c.obstacle = c.from + " needs a record's name or a JSON Schema's title, and the payload has none."
			return c
		}
	}
	if topic == "" && strings.Contains(forms[0], "{topic}") {
		c.obstacle = "The topic is not stated, or is only known at run time."
		return c
	}
	parts := strings.NewReplacer("{topic}", topic, "{full}", record, "{short}", lastPart(record))
	for _, form := range forms {
		c.names = append(c.names, parts.Replace(form))
	}
	return c
}

// Claims are the subjects that the events of a catalog may have.
type Claims struct {
	snapshot *catalog.Snapshot
	of       map[*catalog.Event][]claim
	// by holds the versions of events that claim each name.
	by map[string][]*catalog.Event
}

// ClaimsOf finds the subjects of every version of every event.
func ClaimsOf(snapshot *catalog.Snapshot) *Claims {
	c := &Claims{snapshot: snapshot, of: map[*catalog.Event][]claim{}, by: map[string][]*catalog.Event{}}
	for _, latest := range snapshot.Events {
		for _, event := range latest.Versions {
			c.of[event] = claimsOf(event)
			for _, claim := range c.of[event] {
				for _, name := range claim.names {
					c.by[name] = append(c.by[name], event)
				}
			}
		}
	}
	return c
}

// Names returns the subjects to read, sorted.
func (c *Claims) Names() []string { return slices.Sorted(maps.Keys(c.by)) }

// Unread reports whether the catalog claims a subject that a state has not looked at.
func (c *Claims) Unread(state *State) bool { return slices.ContainsFunc(c.Names(), state.unread) }

// Any reports whether an event may have a subject.
func (c *Claims) Any(event *catalog.Event) bool { return len(c.of[event]) > 0 }
