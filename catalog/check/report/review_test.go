package report_test

import (
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/report"
)

func TestLongReviewKeepsWhatFails(t *testing.T) {
	var changes []change.Change
	for i := range 3000 {
		changes = append(changes, change.Change{
			Event: "depot/parcel-scanned", Class: change.Meaning, Kind: change.Reworded, At: catalog.Position{File: "depot.yaml", Line: i + 1},
			Message: fmt.Sprintf("The description of the field f%d is reworded.", i), Before: "Old words.", After: "New `words`.",
		})
	}
	changes = append(changes, change.Change{Class: change.Breaking, Kind: change.FieldRemoved, Message: "The field weight is removed.", Fails: true})
	review := report.Review{Report: &change.Report{Events: []change.Event{{Changes: changes}}, Counts: change.Counts{Meaning: 3000, Breaking: 1, Failing: 1}}}
	var out strings.Builder
	if err := review.Write(&out, report.Markdown); err != nil {
		t.Fatal(err)
	}
	if text := out.String(); len(text) > report.MaxMarkdown || !strings.Contains(text, "weight is removed") || !strings.Contains(text, "This leaves out") {
		t.Errorf("got %d bytes, which end in %s", len(text), text[max(0, len(text)-600):])
	}
}
