package report

import (
	"fmt"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/support/textutil"
)

// maxChangesMarkdown is the share of MaxMarkdown after which no more changes are listed.
const maxChangesMarkdown = 36 << 10

// maxMentions is how many mentions in one comment GitHub acts on.
const maxMentions = 50

// markdown returns the review as the body of a pull-request comment. What
// fails comes before what passes, so that it is the last to be left out.
func (r Review) markdown() string {
	var out strings.Builder
	fmt.Fprintf(&out, "**%s**\n", r.summary())
	if len(r.Mentions) > 0 {
		fmt.Fprintf(&out, "\nThis concerns %s.\n", textutil.List(r.Mentions, maxMentions))
	}
	for _, gap := range r.gapTexts(MarkdownCode, markdownProse) {
		fmt.Fprintf(&out, "\n> %s\n", gap)
	}
	entries, left := r.markdownEntries(maxChangesMarkdown - out.Len())
	section := func(opening string, entries []string, closing string) {
		if len(entries) > 0 {
			fmt.Fprint(&out, "\n", opening, "\n\n", strings.Join(entries, "\n"), "\n", closing)
		}
	}
	section("### Changes of meaning\n\nThe shape is the same, so no subscriber's code will notice.", entries[change.Meaning], "")
	section("### Breaking changes", entries[change.Breaking], "")
	section("<details><summary>Payloads that show a break</summary>", firstFew(r.eventsWithWitness(), witnessMarkdown), "\n</details>\n")
	section("<details><summary>Safe changes</summary>", entries[change.Safe], "\n</details>\n")
	if left > 0 {
		fmt.Fprintf(&out, "\nThis leaves out %s, which the text and JSON formats list.\n", catalog.Count(left, "change"))
	}
	if r.Failed() {
		out.WriteString("\nTo pass, publish a new major version beside the old one, deprecate and wait for the sunset, " +
			"or add a `waive` with the rule (`breaking-change` or `meaning-change`) and a `reason`.\n")
	}
	return out.String() + r.designMarkdown(out.Len())
}

// markdownEntries returns by class the list items that fit, and the number of changes that do not.
func (r Review) markdownEntries(room int) (entries map[change.Class][]string, left int) {
	entries = map[change.Class][]string{}
	causes := r.Causes()
	slices.SortStableFunc(causes, change.FailingFirst)
	for _, cause := range causes {
		if room > 0 {
			entry := r.markdownEntry(cause)
			if room -= len(entry) + 1; room > 0 {
				entries[cause.Class] = append(entries[cause.Class], entry)
				continue
			}
		}
		left += 1 + len(cause.Others)
	}
	return entries, left
}

func (r Review) markdownEntry(cause change.Cause) string {
	head := markdownProse(cause.Message)
	if cause.Fails {
		head = "**Fails:** " + head
	} else if cause.Class != change.Safe {
		head = "Passes: " + head
	}
	lines := []string{"- " + head}
	if spans := cause.Excerpt(); spans != nil {
		lines = append(lines, wordDiff(spans, markdownMark))
	}
	where := "At " + MarkdownCode(r.positionText(cause.At))
	if events := firstFew(eventsOf(cause), MarkdownCode); len(events) > 0 {
		where += ", in " + strings.Join(events, ", ")
	}
	lines = append(lines, where)
	for _, hit := range firstFew(cause.Subscribers, hitText(markdownProse)) {
		lines = append(lines, "Hits "+hit)
	}
	if cause.Why != "" {
		lines = append(lines, markdownProse(cause.Why))
	}
	return strings.Join(lines, "\n  - ")
}

func markdownMark(span change.TextSpan) string {
	text := strings.TrimSpace(span.Text)
	switch {
	case text == "":
		return ""
	case span.Op == change.Deleted:
		return "<del>" + markdownProse(text) + "</del> "
	case span.Op == change.Inserted:
		return "<ins>**" + markdownProse(text) + "**</ins> "
	}
	return markdownProse(text) + " "
}

func witnessMarkdown(event *change.Event) string {
	payload, _ := event.Witness()
	return "- " + witnessCaption(event, MarkdownCode) + " " + MarkdownCode(string(payload))
}
