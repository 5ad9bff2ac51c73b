// Package payload checks messages against an event's contract. Nothing that it
// returns holds a value from a message, since any value may be personal.
package payload

import (
	"context"
	"fmt"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/internal/member"
)

// The rules that are not a schema's.
const (
	RuleSyntax    = "syntax"                   // The text is not one JSON value.
	RuleLimit     = catalog.ViolationLimit     // The message is past a stated limit.
	RuleEnvelope  = "envelope"                 // An attribute is not what the contract declares.
	RuleUnchecked = catalog.ViolationUnchecked // A part of the message cannot be checked.
)

// Checker checks messages of one version of an event. It is safe for concurrent use.
type Checker struct {
	Event   *catalog.Event
	payload *compiledSchema
	// headers is compiled when a message first has some.
	headers  func() (*compiledSchema, error)
	envelope envelope
}

// Result is the verdict on one message.
type Result struct {
	// Line is where the message starts in a stream, or where its syntax breaks.
	Line       int
	Form       Form
	Violations []catalog.Violation
}

// Valid reports whether nothing is wrong.
func (r Result) Valid() bool { return len(r.Violations) == 0 }

// Unchecked reports that the message is not known to be valid, although no fault was found in it.
func (r Result) Unchecked() bool {
	return !r.Valid() && !slices.ContainsFunc(r.Violations, func(v catalog.Violation) bool { return !v.Unchecked() })
}

// New compiles an event's schema. It fails, with a sentence for the user, when
// there is none or it is broken, since every message would then seem valid.
func New(event *catalog.Event) (*Checker, error) {
	payload, err := compilePayload(event.Message)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be checked: %w", event.ID, err)
	}
	return &Checker{Event: event, payload: payload, headers: compileLazily(event.Message.Headers), envelope: envelopeOf(event)}, nil
}

// Check checks one JSON value, in whichever Form it is.
func (c *Checker) Check(message catalog.JSON) Result {
	return c.check(context.Background(), new(member.Splitter), message, 1)
}

func (c *Checker) check(ctx context.Context, splitter *member.Splitter, message catalog.JSON, line int) Result {
	object, err := splitter.Split(message)
	if err != nil {
		return syntaxResult(string(message), line, err)
	}
	result := Result{Line: line, Form: c.formOf(object)}
	if result.Form == WithHeaders {
		result.Violations = c.checkWithHeaders(ctx, object.Get(HeadersMember), object.Get(PayloadMember))
	} else if packed := c.wrapperViolation(message, object); packed != nil {
		result.Violations = packed
	} else {
		result.Violations = c.checkBody(ctx, result.Form, message, object)
	}
	return result
}

func (c *Checker) checkBody(ctx context.Context, form Form, body catalog.JSON, object member.Object) []catalog.Violation {
	switch {
	case form == CloudEvent:
		return c.checkCloudEvent(ctx, body, object)
	case c.envelope.wrapped:
		return c.checkUnwrapped(ctx, body)
	}
	return c.payload.check(ctx, body)
}

func (c *Checker) checkWithHeaders(ctx context.Context, headers, body catalog.JSON) []catalog.Violation {
	var violations []catalog.Violation
	if schema, err := c.headers(); err != nil {
		violations = []catalog.Violation{{Rule: RuleUnchecked, Message: "The headers cannot be checked: " + err.Error() + "."}}
	} else if schema != nil {
		violations = schema.check(ctx, headers)
	}
	object := member.Of(body)
	form := c.bodyForm(object)
	if form == Data {
		violations = appendAtNewPaths(violations, c.envelope.checkHeaders(member.Of(headers), body))
	}
	return append(member.PrefixPaths(HeadersMember, violations), member.PrefixPaths(PayloadMember, c.checkBody(ctx, form, body, object))...)
}

// appendAtNewPaths appends the violations at paths that have none yet, so that a fault
// which breaks both a schema and CloudEvents is reported once.
func appendAtNewPaths(violations, more []catalog.Violation) []catalog.Violation {
	for _, v := range more[:min(len(more), maxEnvelopeFaults)] {
		if !slices.ContainsFunc(violations, func(known catalog.Violation) bool { return known.Path == v.Path }) {
			violations = append(violations, v)
		}
	}
	return violations
}
