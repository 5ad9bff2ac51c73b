package jsonschema_test

import (
	"context"
	"strings"
	"sync"
	"testing"

	"eventbook/catalog"
)

const slowPattern = `'^(?!\s)(\w+\s?)*$'`

var slowText = `"` + strings.Repeat("a", 60) + `!"`

func TestAMatchThatTimesOutIsUnchecked(t *testing.T) {
	for _, test := range []struct{ source, payload, path string }{
		{`{pattern: ` + slowPattern + `}`, slowText, ""},
		{`{properties: {l: {items: {not: {pattern: ` + slowPattern + `}}}}}`, `{"l":["!",` + slowText + `]}`, "l[1]"},
		{`{if: {pattern: ` + slowPattern + `}, then: false}`, slowText, ""},
		{`{patternProperties: {` + slowPattern + `: false}}`, `{` + slowText + `:1}`, ""},
	} {
		got := validate(t, read(test.source), catalog.JSON(test.payload))
		if len(got) != 1 || got[0].Rule != catalog.ViolationUnchecked || got[0].Path != test.path {
			t.Errorf("%s: got %+v, want one unchecked at %q", test.source, got, test.path)
		}
	}
}

func TestAMatchThatTimesOutLeavesAComparisonUndecided(t *testing.T) {
	writer := read(`{const: ` + slowText + `}`)
	for _, reader := range []string{`{pattern: ` + slowPattern + `}`, `{not: {pattern: ` + slowPattern + `}}`} {
		if got := compare(read(reader), writer); got.Answer != catalog.Unknown {
			t.Errorf("%s: got %+v, want unknown", reader, got)
		}
	}
}

// endingContext ends after it has been asked so many times.
type endingContext struct {
	context.Context
	left, asked int
}

func (c *endingContext) Err() error {
	if c.asked++; c.asked > c.left {
		return context.Canceled
	}
	return nil
}

func TestValidationStopsWhenItsContextEnds(t *testing.T) {
	for source, payload := range map[string]string{
		`{items: {minimum: 0}}`: "[" + strings.Repeat("1,", 1000) + "1]",
		`{pattern: '^a*$'}`:     `"` + strings.Repeat("a", 100_000) + `"`,
	} {
		validator := catalog.ValidatorOf(read(source))
		ctx := &endingContext{Context: t.Context(), left: 10}
		if got := validator.ValidateContext(ctx, catalog.JSON(payload)); len(got) != 1 || !got[0].Unchecked() {
			t.Errorf("%s: got %+v, want it unchecked", source, got)
		}
		if ctx.asked != ctx.left+1 {
			t.Errorf("%s: the work went on for %d steps after the end", source, ctx.asked-ctx.left-1)
		}
		if got := validator.Validate([]byte(payload)); got != nil {
			t.Errorf("%s: the next validation got %+v", source, got)
		}
	}
}

func TestACancelledValidationLeavesOthersAlone(t *testing.T) {
	validator := catalog.ValidatorOf(read(`{items: {pattern: '^a+$'}}`))
	payload := []byte("[" + strings.Repeat(`"aa",`, 500) + `"a"]`)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() { validator.ValidateContext(cancelled, catalog.JSON(payload)) })
		group.Go(func() {
			if got := validator.Validate(payload); got != nil {
				t.Errorf("got %+v", got)
			}
		})
	}
	group.Wait()
}
