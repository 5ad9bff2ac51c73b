package change_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog/check/change"
)

func TestDiffWords(t *testing.T) {
	for _, test := range [][3]string{
		{"Signed for by the recipient.", "Left at\nthe door by the recipient.", "[Signed for]{Left at the door} by the recipient."},
		{"In grams.", "In kilograms.", "In [grams]{kilograms}."},
		{"", "New.", "{New.}"},
		{"荷物を受領した", "荷物を配達した", "荷物を[受領]{配達}した"},
		{strings.Repeat("a ", change.MaxWords) + "z", "b z", "[" + strings.Repeat("a ", change.MaxWords-1) + "a]{b} z"},
	} {
		var got strings.Builder
		for _, span := range change.DiffWords(test[0], test[1]) {
			fmt.Fprintf(&got, [...]string{"%s", "[%s]", "{%s}"}[span.Op], span.Text)
		}
		if got.String() != test[2] {
			t.Errorf("got %.80q, want %.80q", got.String(), test[2])
		}
	}
}

func TestWordsRebuildBothTexts(t *testing.T) {
	text := rapid.StringOfN(rapid.RuneFrom([]rune("ab é.,\n語")), 0, 40, -1)
	rapid.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		for without, want := range map[change.SpanOp]string{change.Inserted: before, change.Deleted: after} {
			var got strings.Builder
			for _, span := range change.DiffWords(before, after) {
				if span.Op != without {
					got.WriteString(span.Text)
				}
			}
			if got.String() != strings.Join(strings.Fields(want), " ") {
				t.Fatalf("got %q, want %q", got.String(), want)
			}
		}
	})
}
