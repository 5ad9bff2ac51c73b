package change_test

import (
	"strings"
	"testing"
)

func TestReasonsQuoteValuesUnchanged(t *testing.T) {
	for _, value := range []string{"cache writer", "the reader", "{writer}", "100%s"} {
		before := edited(t, depot,
			"#message", "x-contract: {compatibility: backward}",
			"site: {type: string}", "site: {enum: [hull, leeds, '"+value+"']}")
		changes := changesOf(compare(t, before, edited(t, before, ", '"+value+"'", "")))
		expect(t, changes, "breaking values-removed site")
		if want := `The old schema can send "` + value + `", but the new schema`; !strings.Contains(changes[0].Message, want) {
			t.Errorf("got %q, want it to hold %q", changes[0].Message, want)
		}
	}
}
