package change

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// audience is all who receive either side of a pair. One who is hit by a
// removal may be there only in the earlier state.
type audience struct {
	pair                   Pair
	subscribers, listeners []subscriber
}

func audienceOf(pair Pair, subscriptions []subscription) audience {
	a := audience{pair: pair}
	var layouts []catalog.FieldIndex
	for _, event := range []*catalog.Event{pair.Before, pair.After} {
		if event != nil && len(subscriptions) > 0 {
			layouts = append(layouts, event.WholeFieldIndex())
		}
	}
	for _, s := range subscriptions {
		switch {
		case !a.accepts(s.Party):
		case s.onlyListens:
			a.listeners = append(a.listeners, subscriberOf(s.Party, s.event, layouts))
		default:
			a.subscribers = append(a.subscribers, subscriberOf(s.Party, s.event, layouts))
		}
	}
	return a
}

// accepts reports whether a party's range takes in a version that the pair changes.
func (a audience) accepts(party catalog.Party) bool {
	if a.pair.Moving {
		return acceptsVersion(party, a.pair.Before)
	}
	return acceptsVersion(party, a.pair.After) || !a.pair.Beside && acceptsVersion(party, a.pair.Before)
}

func acceptsVersion(party catalog.Party, event *catalog.Event) bool {
	versions := party.Use.Consumer.Versions
	return event != nil && (versions == nil || !catalog.OutOfRange(event.Version(), versions.Value))
}

func schemaOf(message *catalog.Message, part Part) catalog.Schema {
	if part == Headers {
		return message.Headers
	}
	return message.Payload
}

// hits returns the subscribers that a change hits, each service once, by id.
func (a audience) hits(f *pendingChange) (hits []Hit) {
	if a.pair.Before != nil && receiverOwns(a.pair.Before) {
		if f.Class == Safe && f.Kind != Deprecated {
			return nil
		}
		return senders(a.pair)
	}
	for _, s := range a.subscribers {
		if why := a.why(s, f); why != "" {
			hits = append(hits, hitOf(s.Service, why))
		}
	}
	for _, s := range a.listeners {
		if a.why(s, f) != "" {
			hits = append(hits, hitOf(s.Service, Listens))
		}
	}
	return oncePerService(hits)
}

func hitOf(service *catalog.Service, why HitReason) Hit {
	hit := Hit{Service: service.ID, Title: strings.Clone(service.Title), Why: why}
	if owner := service.Owner; owner != nil {
		hit.OwnerID = owner.ID
		hit.Owner = catalog.Contact{Name: strings.Clone(owner.Name), Email: strings.Clone(owner.Email), URL: strings.Clone(owner.URL), Chat: strings.Clone(owner.Chat)}
	}
	return hit
}

// why returns the reason for which a change hits a subscriber, or "".
func (a audience) why(s subscriber, f *pendingChange) HitReason {
	ranged := s.Use.Consumer.Versions != nil
	own := s.copies[f.Part]
	switch {
	case f.Kind == VersionChanged && !acceptsVersion(s.Party, a.pair.After):
		return Versions
	case f.Kind == FieldAdded && own.refuses(f.Path):
		return OwnCopy
	case f.Class == Safe && f.Kind != Deprecated, f.route != nil && UsesChannel(s.Party, a.pair.Before, f.route) == catalog.No:
		return ""
	case f.Part == Contract || catalog.PlainPath(f.Path) == "":
		return Receives
	case slices.ContainsFunc(s.uses[f.Part], f.touches):
		return Uses
	}
	switch copied := own.hasAny(append([]string{f.location.oldPath, f.location.newPath}, f.related...)...); {
	case copied == catalog.Yes:
		return OwnCopy
	case copied == catalog.No:
		return ""
	case f.Kind == FieldAdded:
		return Validates
	case slices.ContainsFunc(s.unclear, f.touches):
		return Unstated
	case s.uses != nil:
		return ""
	case ranged:
		return Versions
	}
	return Unstated
}

// touches reports whether a change lies at a path that is used, above it or below it.
func (f *pendingChange) touches(used string) bool {
	overlaps := func(path string) bool { return pathsOverlap(used, path) }
	return overlaps(f.location.oldPath) || overlaps(f.location.newPath) || slices.ContainsFunc(f.related, overlaps)
}

// pathsOverlap reports whether two paths are the same, or one lies below the other.
func pathsOverlap(a, b string) bool { return catalog.PathWithin(a, b) || catalog.PathWithin(b, a) }
