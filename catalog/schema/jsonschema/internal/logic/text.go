package logic

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/schema/generate"
)

// sampleTries is how many likely texts are tried before patterns are reasoned about.
const sampleTries = 6

func (b *branch) text() Outcome {
	least, most := b.sizeBounds()
	if least > most {
		return Outcome{}
	} else if least > generate.MaxSize || !b.spend(least/64) {
		return Outcome{Verdict: Undecided}
	}
	likely := b.likelyType(least, most)
	for attempt := 0; attempt < sampleTries && b.spend(50*len(likely.Constraints)); attempt++ {
		if outcome := b.firstSatisfying(b.withoutFormats(Text(generate.Text(likely, attempt)))); outcome.Verdict == Found {
			return outcome
		}
	}
	if likely.Format != "" {
		text := padKeepingFormat(generate.Text(&catalog.Type{Format: likely.Format}, 0), least)
		if outcome := b.firstSatisfying(b.withoutFormats(Text(text))); outcome.Verdict == Found {
			return outcome
		}
	}
	text, verdict := b.shortestText(b.automata(), least, most)
	if verdict != Found {
		return Outcome{Verdict: verdict}
	}
	return Outcome{Found, b.withoutFormats(Text(text))}
}

// padKeepingFormat lengthens a text in a way that keeps its format: a time by
// fractions of a second, and a host name or an address by further labels.
func padKeepingFormat(text string, length int) string {
	missing := max(0, length-len(text))
	if moment, isTime := strings.CutSuffix(text, "Z"); isTime {
		return moment + "." + strings.Repeat("0", max(1, missing-1)) + "Z"
	}
	return text + strings.Repeat(".a", (missing+1)/2)
}

// likelyType describes what the text must be, in the generator's terms.
func (b *branch) likelyType(least, most int) *catalog.Type {
	t := &catalog.Type{Constraints: []catalog.Constraint{
		{Name: "minLength", Value: strconv.Itoa(least)}, {Name: "maxLength", Value: strconv.Itoa(most)},
	}}
	for _, l := range b.tests {
		if l.holds && l.Op == HasFormat {
			t.Format = cmp.Or(t.Format, l.Text)
		} else if l.holds && l.Op == Matches {
			t.Constraints = append(t.Constraints, catalog.Constraint{Name: "pattern", Value: l.Text})
		}
	}
	return t
}

// automata returns those tests of a text that are regular. Leaving out the
// others can only turn an Unsatisfiable into a value that is then refused.
func (b *branch) automata() (all []automaton) {
	for _, l := range b.tests {
		pattern := l.Text
		if l.Op == OneOfValues {
			pattern = patternForValues(l.Values)
		} else if l.Op != Matches {
			continue
		}
		if a, regular := newAutomaton(pattern, l.holds); regular {
			all = append(all, a)
		}
	}
	return all
}

func patternForValues(values []*Value) string {
	// The empty class keeps a list without strings from matching the empty text.
	options := []string{`[^\s\S]`}
	for _, v := range values {
		if v.Kind == Strings {
			options = append(options, regexp.QuoteMeta(v.Text))
		}
	}
	return "^(?:" + strings.Join(options, "|") + ")$"
}
