package change

import (
	"slices"

	"eventbook/catalog"
)

// DriftedCopy is a subscriber's own copy of an event that has drifted from the publisher's.
type DriftedCopy struct {
	Subscriber Hit
	// At is where the copy is defined.
	At catalog.Position
	// Reads says whether the copy can still read what is sent.
	Reads catalog.Compatibility
	// Differences have the copy as Before and Was, and the publisher's as After and At.
	Differences []Change
}

// Drift returns the subscribers' copies that expect what the publisher does
// not promise. A copy that only leaves things out has not drifted.
func Drift(event *catalog.Event) (copies []DriftedCopy) {
	j, seen := new(comparer), map[catalog.Position]bool{}
	for _, party := range event.Subscribers {
		if party.Use.Message == nil || seen[party.Use.Message.At] {
			continue
		}
		c := DriftedCopy{Subscriber: hitOf(party.Service, OwnCopy), At: party.Use.Message.At, Reads: catalog.Compatibility{Answer: catalog.Yes}}
		seen[c.At] = true
		for _, part := range [...]Part{Payload, Headers} {
			if own, theirs := ownCopy(party, event, part), schemaOf(event.Message, part); own != nil && theirs != nil {
				c.compare(j, event, part, own, theirs)
			}
		}
		if len(c.Differences) > 0 {
			copies = append(copies, c)
		}
	}
	return copies
}

func (c *DriftedCopy) compare(j *comparer, event *catalog.Event, part Part, own, theirs catalog.Schema) {
	if reads := j.declaredCompatibility(own, theirs); combineAnswers(c.Reads.Answer, reads.Answer) != c.Reads.Answer {
		c.Reads = reads
	}
	fs := j.compareSchemas(location{part: part}, schemaSide{Schema: own}, schemaSide{Schema: theirs}).changeList
	fs = slices.DeleteFunc(fs, func(f *pendingChange) bool {
		return f.Class != Breaking || !f.Kind.affectsShape() || f.Kind == ReservationChanged
	})
	for _, f := range fs {
		f.Event, f.Version, f.Message = event.ID, event.Version(), f.describeAsDifference("copy", "publisher")
	}
	c.Differences = append(c.Differences, fs.export()...)
}
