package change

import (
	"slices"

	"eventbook/catalog"
)

// Incompatibility is a verdict that explains a breaking change.
type Incompatibility struct {
	catalog.Compatibility
	// Summary is a sentence that says who cannot read what.
	Summary string
	// Caption completes "This payload" for the counterexample.
	Caption string
	// Sides names the two schemas in the reasons.
	Sides catalog.Sides
}

// Incompatibilities returns the verdicts that explain an event's breaking changes,
// the one that matters most first. An event whose shape breaks nobody has none:
// most safe changes fail one direction, and to show that would only confuse.
func (e *Event) Incompatibilities() (all []Incompatibility) {
	breaksShape := func(c Change) bool { return c.Class == Breaking && (c.Part == Payload || c.Part == Headers) }
	if !e.Judged || !slices.ContainsFunc(e.Changes, breaksShape) {
		return nil
	}
	forward := Incompatibility{e.Forward.Compatibility, "The old schema cannot read all that is sent now.", "can be sent now, and the old schema cannot read it", oldReadsNew}
	backward := Incompatibility{e.Backward.Compatibility, "The new schema cannot read all that was sent before.", "could be sent before, and the new schema cannot read it", newReadsOld}
	add := func(incompatibility Incompatibility, verdict Verdict) {
		if verdict.Declared == catalog.Unknown {
			incompatibility.Summary = "It is not known whether the " + incompatibility.Sides.Reader + " reads what the " + incompatibility.Sides.Writer + " allows."
		}
		if verdict.Declared != catalog.Yes && len(verdict.Reasons) > 0 {
			all = append(all, incompatibility)
		}
	}
	if e.Before != nil && receiverOwns(e.Before) {
		add(backward, e.Backward)
		return all
	}
	add(forward, e.Forward)
	// Without a promise of backward compatibility, that direction only explains a break that the other does not.
	if all == nil || e.Before != nil && parseCompatibilityMode(e.Before.Contract.Compatibility.Get()).backward {
		add(backward, e.Backward)
	}
	return all
}

// Witness returns a payload that shows a breaking change, with words that say
// what it is, or nothing.
func (e *Event) Witness() (payload catalog.JSON, caption string) {
	for _, incompatibility := range e.Incompatibilities() {
		if incompatibility.Counterexample != "" {
			return incompatibility.Counterexample, incompatibility.Caption
		}
	}
	return "", ""
}
