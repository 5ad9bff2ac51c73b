package report

import (
	"fmt"
	"io"
	"strings"

	"eventbook/catalog/check/change"
)

func (r Review) writeText(out io.Writer) {
	for _, cause := range r.Causes() {
		fmt.Fprintf(out, "%s: %s: %s [%s]\n", Harmless(r.placed(cause.At)), cause.Class, Harmless(cause.Message), cause.Kind)
		line := func(label, text string) {
			if text != "" {
				fmt.Fprintf(out, "  %s: %s\n", label, Harmless(text))
			}
		}
		line("in", strings.Join(some(eventsOf(cause), Harmless), ", "))
		if spans := cause.Excerpt(); spans != nil {
			line("words", wordDiff(spans, plainMark))
		}
		for _, hit := range some(cause.Subscribers, hitText(Harmless)) {
			line("hits", hit)
		}
		line(map[bool]string{true: "fails", false: "passes"}[cause.Fails], cause.Why)
		fmt.Fprintln(out)
	}
	for _, proof := range some(r.witnessed(), witnessText) {
		fmt.Fprint(out, proof, "\n\n")
	}
	for _, gap := range some(r.Gaps, func(g change.Gap) string { return r.gapText(g, Harmless) }) {
		fmt.Fprint(out, gap, "\n\n")
	}
	if r.Counts.Total() > 0 {
		fmt.Fprintln(out, strings.Join(r.verdicts(), "\n"))
	}
	fmt.Fprintln(out, r.summary())
}

// plainMark writes a span as git's word diff does.
func plainMark(span change.Span) string {
	return fmt.Sprintf([...]string{change.Kept: "%s", change.Deleted: "[-%s-]", change.Inserted: "{+%s+}"}[span.Op], span.Text)
}

// witnessed returns the events that have a payload to show a break.
func (r Review) witnessed() (events []*change.Event) {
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
	if id := event.Changes[0].Event; id != "" {
		return fmt.Sprintf("This payload of %s %s:", quote(id), caption)
	}
	return "This payload " + caption + ":"
}

func witnessText(event *change.Event) string {
	payload, _ := event.Witness()
	return witnessCaption(event, Harmless) + "\n  " + Harmless(clipped(string(payload), 4*maxSpan))
}

func (r Review) gapText(gap change.Gap, quote func(string) string) string {
	return fmt.Sprintf("Not compared in full, since %s cannot be read %s: %s", quote(r.placed(gap.Position)), gap.Side(), quote(gap.Message))
}
