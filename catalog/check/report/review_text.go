package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"eventbook/catalog/check/change"
	"eventbook/catalog/support/textutil"
)

func (r Review) writeText(out io.Writer) {
	for _, cause := range r.Causes() {
		fmt.Fprintf(out, "%s: %s: %s [%s]\n", StripControl(r.positionText(cause.At)), cause.Class, StripControl(cause.Message), cause.Kind)
		line := func(label, text string) {
			if text != "" {
				fmt.Fprintf(out, "  %s: %s\n", label, StripControl(text))
			}
		}
		line("in", strings.Join(firstFew(eventsOf(cause), StripControl), ", "))
		if spans := cause.Excerpt(); spans != nil {
			line("words", wordDiff(spans, plainMark))
		}
		for _, hit := range firstFew(cause.Subscribers, hitText(StripControl)) {
			line("hits", hit)
		}
		if cause.Fails {
			line("fails", cause.Why)
		} else {
			line("passes", cause.Why)
		}
		fmt.Fprintln(out)
	}
	for _, proof := range firstFew(r.eventsWithWitness(), witnessText) {
		fmt.Fprint(out, proof, "\n\n")
	}
	for _, gap := range r.gapTexts(StripControl, StripControl) {
		fmt.Fprint(out, gap, "\n\n")
	}
	r.writeDesignText(out)
	fmt.Fprintln(out, r.summary())
}

// plainMark writes a span as git's word diff does.
func plainMark(span change.TextSpan) string {
	switch span.Op {
	case change.Deleted:
		return "[-" + span.Text + "-]"
	case change.Inserted:
		return "{+" + span.Text + "+}"
	default:
		return span.Text
	}
}

// eventsWithWitness returns the events that have a payload to show a break.
func (r Review) eventsWithWitness() (events []*change.Event) {
	for i := range r.Events {
		if payload, _ := r.Events[i].Witness(); payload != "" {
			events = append(events, &r.Events[i])
		}
	}
	return events
}

// witnessCaption says what an event's witness is, with its id passed through quote.
func witnessCaption(event *change.Event, quote func(string) string) string {
	_, caption := event.Witness()
	if id := cmp.Or(event.Changes[0].Event, event.Changes[0].Schema); id != "" {
		return fmt.Sprintf("This payload of %s %s:", quote(id), caption)
	}
	return "This payload " + caption + ":"
}

func witnessText(event *change.Event) string {
	payload, _ := event.Witness()
	return witnessCaption(event, StripControl) + "\n  " + StripControl(textutil.Truncate(string(payload), 4*maxSpan))
}
