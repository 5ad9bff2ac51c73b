package design

import (
	"fmt"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
)

// Summary counts what is proposed and what there is to discuss, in a sentence.
func (r *Review) Summary() string {
	var proposed []string
	if r.New > 0 {
		proposed = append(proposed, catalog.Count(r.New, "new event"))
	}
	if changed := len(r.Proposals) + r.Undescribed - r.New; changed > 0 {
		proposed = append(proposed, catalog.Count(changed, "changed event"))
	}
	open := r.Tally().Counts()
	if len(r.Questions) > 0 {
		open = append(open, catalog.Count(len(r.Questions), "open question"))
	}
	if open == nil {
		open = []string{"nothing left open"}
	}
	return strings.Join(proposed, " and ") + ", with " + textutil.Enumerate(open, len(open)) + "."
}

// Omitted says what the review has left out for its size, or returns "".
func (r *Review) Omitted() string {
	var sentences []string
	if r.Undescribed > 0 {
		sentences = append(sentences, fmt.Sprintf("The contracts and questions of %s are left out.", catalog.Count(r.Undescribed, "more event")))
	}
	if r.Unsearched > 0 {
		sentences = append(sentences, fmt.Sprintf("No similar events were looked for in the case of %s.", catalog.Count(r.Unsearched, "new event")))
	}
	return strings.Join(sentences, " ")
}
