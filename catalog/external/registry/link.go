package registry

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
)

// Verdict says how a documented schema stands to its subject.
type Verdict string

// The verdicts.
const (
	Differs Verdict = "differs"
	// Behind is a documented schema that is registered, with a newer one after it.
	Behind     Verdict = "behind"
	Missing    Verdict = "missing"
	Uncompared Verdict = "uncompared"
	// Pending is a subject that the catalog has named since the last reading.
	Pending Verdict = "pending"
	// Earlier is Behind for a version of an event whose successor shares its subject.
	Earlier Verdict = "earlier"
	Same    Verdict = "same"
)

// Verdicts returns them all, those that need attention first.
func Verdicts() []Verdict {
	return []Verdict{Differs, Behind, Missing, Uncompared, Pending, Earlier, Same}
}

// Link is the result of comparing one version of an event with one subject.
type Link struct {
	Event *catalog.Event
	// Name is the subject's, or "" when it cannot be told. From says how it was found.
	Name, From string
	// Subject is nil when the registry has none.
	Subject *Subject
	Verdict Verdict
	// Reason says why the verdict is Missing or Uncompared.
	Reason string
	// Latest is the newest version that stands for the event, and Match the
	// newest that is the documented schema. Either may be nil.
	Latest, Match *Version
	// Differences are those from Latest.
	Differences []change.Change
	// Shared reports that the subject also holds other events or types.
	Shared bool
}

// Links compares an event with its subjects. An event that is not in the catalog, such
// as a state from its history, has none.
func (c *SubjectIndex) Links(event *catalog.Event, state *State) (links []Link) {
	for _, claim := range c.byEvent[event] {
		link := Link{Event: event, Name: cmp.Or(claim.names...), From: claim.from}
		if i := slices.IndexFunc(claim.names, func(name string) bool { return state.Subjects[name] != nil }); i >= 0 {
			link.Name, link.Subject = claim.names[i], state.Subjects[claim.names[i]]
		}
		switch {
		case link.Subject != nil:
			link.setVerdict(c.byName[link.Name])
		case !claim.expected:
			continue
		case claim.unknownReason != "":
			link.Verdict, link.Reason = Uncompared, claim.unknownReason
		case slices.ContainsFunc(claim.names, state.unread):
			link.Verdict = Pending
		case slices.ContainsFunc(claim.names, func(name string) bool { return state.refusals[name] != nil }):
			link.Verdict, link.Reason = Uncompared, "The account may not read the subject, and so cannot tell whether it exists."
		default:
			link.Verdict, link.Reason = Missing, "The registry has no such subject."
		}
		links = append(links, link)
	}
	return links
}

// setVerdict compares the event with its subject, which all the sharers name.
func (l *Link) setVerdict(sharers []*catalog.Event) {
	// Sharers are in the catalog's order, so the versions of one event lie together.
	l.Shared = sharers[0].ID != sharers[len(sharers)-1].ID
	l.Verdict = Uncompared
	switch {
	case len(l.Subject.Versions) == 0:
		l.Reason = "The subject cannot be read: " + string(l.Subject.Problem) + "."
		return
	case l.Event.Message.Payload == nil:
		l.Reason = "The contract has no schema that can be read."
		return
	}
	versions := l.Subject.Versions
	newest := versions[0].comparisonWith(l.Event)
	if l.Shared && !newest.hasOwnType && !newest.choice && newest.skipReason == "" {
		// Each event of a topic may be registered as a version of its own.
		i := slices.IndexFunc(versions, func(v *Version) bool { return v.comparisonWith(l.Event).hasOwnType })
		if i < 0 {
			l.Reason = "Several events share the subject, and none of its schemas has this one's name or shape."
			return
		}
		versions, newest = versions[i:], versions[i].comparisonWith(l.Event)
	}
	l.Latest, l.Shared = versions[0], l.Shared || newest.member || newest.choice
	if i := slices.IndexFunc(versions, func(v *Version) bool { return v.comparisonWith(l.Event).same() }); i >= 0 {
		l.Match = versions[i]
	}
	switch {
	case newest.same():
		l.Verdict = Same
	case l.Match != nil && l.superseded(sharers):
		l.Verdict = Earlier
	case newest.skipReason != "":
		l.Reason = newest.skipReason
	case newest.choice && l.Event.Format() == catalog.Avro:
		l.Verdict, l.Reason = Missing, "The subject is a union of records, and this one is not among them."
	case newest.choice:
		l.Reason = "The subject is a choice of schemas, and none has this one's title or shape."
	case l.Match != nil:
		l.Verdict, l.Differences = Behind, newest.differences
	default:
		l.Verdict, l.Differences = Differs, newest.differences
	}
}

// superseded reports whether a later version of the event answers for the subject's newest
// schema. A draft gets no findings, and so answers only for a schema that is its own.
func (l *Link) superseded(sharers []*catalog.Event) bool {
	later := l.Event.Versions[:slices.Index(l.Event.Versions, l.Event)]
	return slices.ContainsFunc(later, func(e *catalog.Event) bool {
		isDraft := e.Contract.Status.Get() == catalog.Draft
		return slices.Contains(sharers, e) && (!isDraft || e.Message.Payload != nil && l.Latest.comparisonWith(e).same())
	})
}
