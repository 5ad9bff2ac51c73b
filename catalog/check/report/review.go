package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/design"
	"eventbook/catalog/support/textutil"
)

// maxNamed is the most events, subscribers or gaps that are named in one place.
const maxNamed = 10

// Review is a report of changes, with what is needed to show it.
type Review struct {
	*change.Report
	// Dir is put before each file's path. It has slashes.
	Dir     string
	Folders Folders
	// Design is the review of what is proposed, or nil.
	Design *design.Review
	// PreviewURL is the address of the portal at the later state, or "".
	PreviewURL string

	// designFindingsListed is set in a check, whose text lists them with all other findings.
	designFindingsListed bool
}

// Write writes a review as JSON, as Markdown, or else as text.
func (r Review) Write(w io.Writer, format Format) error {
	out := bufio.NewWriterSize(w, 32<<10)
	switch format {
	case JSON:
		if err := writeJSON(out, r.jsonView()); err != nil {
			return err
		}
	case Markdown:
		fmt.Fprint(out, "## Contract changes\n\n", r.markdown())
	default:
		r.writeText(out)
	}
	return out.Flush()
}

func (r Review) positionText(at catalog.Position) string {
	return r.Folders.resolve(r.Dir, at).String()
}

// summary counts the changes in a sentence or two.
func (r Review) summary() string {
	c := r.Counts
	switch {
	case c.Total() == 0 && len(r.Gaps) > 0:
		return "No changes in what could be read."
	case c.Total() == 0:
		return "No changes."
	}
	text := fmt.Sprintf("%s: %d of meaning, %d breaking, %d safe.", catalog.Count(c.Total(), "change"), c.Meaning, c.Breaking, c.Safe)
	switch c.Failing {
	case 0:
		return text + " None fails the review."
	case 1:
		return text + " 1 fails the review."
	}
	return fmt.Sprintf("%s %d fail the review.", text, c.Failing)
}

// eventsOf names the events that a cause changes, each with its version.
func eventsOf(cause change.Cause) (names []string) {
	seen := map[string]bool{"": true}
	for _, c := range slices.Concat([]*change.Change{&cause.Change}, cause.Others) {
		name := strings.TrimSpace(c.Event + " " + c.Version)
		if c.Schema != cause.Schema {
			name = cmp.Or(name, c.Schema)
		}
		if c.Path != cause.Path && name != "" {
			name = strings.TrimSpace(name + " at " + c.Path)
		}
		if !seen[name] {
			seen[name], names = true, append(names, name)
		}
	}
	return names
}

// firstFew returns the first few of a list, each in words, and how many are left out.
func firstFew[T any](items []T, words func(T) string) (texts []string) {
	for _, item := range items[:min(len(items), maxNamed)] {
		texts = append(texts, words(item))
	}
	if len(items) > maxNamed {
		texts = append(texts, textutil.More(len(items)-maxNamed))
	}
	return texts
}

// hitText names a subscriber and its owner, with their own words passed through quote.
func hitText(quote func(string) string) func(change.Hit) string {
	return func(hit change.Hit) string {
		text := fmt.Sprintf("%s (%s)", quote(hit.Service), hit.Why.Text())
		details := slices.DeleteFunc(slices.Compact([]string{hit.Owner.Name, hit.Owner.Email, hit.Owner.Chat}), func(d string) bool { return d == "" })
		if len(details) > 0 {
			text += ", owned by " + quote(strings.Join(details, ", "))
		}
		return text
	}
}

// gapTexts says what could not be compared.
func (r Review) gapTexts(code, prose func(string) string) []string {
	text := func(gap change.Gap) string {
		return fmt.Sprintf("Not compared in full, since %s cannot be read %s: %s", code(r.positionText(gap.Position)), gap.Side(), prose(gap.Message))
	}
	gaps, more := r.ShownGaps()
	texts := firstFew(gaps, text)
	if more != "" {
		texts = append(texts, more)
	}
	return texts
}

// wordDiff returns a difference of words as one text.
func wordDiff(spans []change.TextSpan, mark func(change.TextSpan) string) string {
	var text strings.Builder
	for _, span := range spans {
		text.WriteString(mark(span))
	}
	return text.String()
}
