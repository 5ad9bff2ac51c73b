package jsonschema

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	engine "github.com/santhosh-tekuri/jsonschema/v6"

	"eventbook/catalog"
	"eventbook/catalog/internal/jsonvalue"
)

// The limits on checking one payload.
const (
	// MaxApplications is how often a schema may be applied to a value, and
	// MaxApplicationsPerByte is added for each byte of the payload. Alternatives
	// that share references could otherwise double the work at every level.
	MaxApplications        = 200_000
	MaxApplicationsPerByte = 50
	// MaxTotalMatchTime bounds all matches of patterns that need backtracking together.
	MaxTotalMatchTime = time.Second
)

// meter watches the work of one validation at a time. The library cannot be
// told to stop, so the meter ends a validation by panicking with an interruption.
type meter struct {
	ctx                           context.Context
	applications, maxApplications int
	matchTime                     time.Duration
}

// interruption says why a validation was not finished.
type interruption struct {
	catalog.Violation
	// text is the string that a pattern was being matched against, or nil.
	text *string
}

// attach makes a compiled schema report each use. A format is the only hook that
// the library calls before it descends into subschemas.
func (m *meter) attach(schema *engine.Schema) {
	own := schema.Format
	schema.Format = &engine.Format{Validate: func(value any) error {
		m.countApplication(value)
		if own == nil {
			return nil
		}
		return own.Validate(value)
	}}
	if own != nil {
		schema.Format.Name = own.Name
	}
}

func (m *meter) countApplication(value any) {
	m.stopIfCancelled()
	// A child of the wrong type fails before it is counted, so its parent pays for it.
	const childrenPerApplication = 16
	m.applications++
	switch container := value.(type) {
	case []any:
		m.applications += len(container) / childrenPerApplication
	case map[string]any:
		m.applications += len(container) / childrenPerApplication
	}
	if m.applications > m.maxApplications {
		panic(interruption{Violation: catalog.Violation{
			Rule: catalog.ViolationLimit, Message: "The schema's alternatives multiply too much for this value to be checked.",
		}})
	}
}

func (m *meter) stopIfCancelled() {
	if m.ctx.Err() != nil {
		panic(interruption{Violation: jsonvalue.Interrupted()})
	}
}

// compilePattern is the library's engine for regular expressions.
func (m *meter) compilePattern(source string) (engine.Regexp, error) {
	compiled, err := compilePattern(source)
	return meteredPattern{compiled, m}, err
}

type meteredPattern struct {
	pattern
	meter *meter
}

// MatchString never answers for a match that has timed out. Either answer could
// make a bad payload pass, since a pattern may stand below "not".
func (p meteredPattern) MatchString(text string) bool {
	const longText = 16 << 10
	p.meter.stopIfCancelled()
	switch {
	case p.linear != nil && len(text) < longText:
		return p.linear.MatchString(text)
	case p.linear != nil:
		return p.linear.MatchReader(meteredText{strings.NewReader(text), p.meter})
	}
	started := time.Now()
	matched, finished := p.match(text)
	p.meter.matchTime += time.Since(started)
	if !finished || p.meter.matchTime > MaxTotalMatchTime {
		message := fmt.Sprintf("Matching the pattern %s takes too long, so the payload is not checked.", p.source)
		panic(interruption{catalog.Violation{Rule: catalog.ViolationUnchecked, Message: message}, &text})
	}
	return matched
}

// meteredText lets a match be cancelled in the middle of a long text.
type meteredText struct {
	text  io.RuneReader
	meter *meter
}

func (t meteredText) ReadRune() (rune, int, error) {
	t.meter.stopIfCancelled()
	return t.text.ReadRune()
}
