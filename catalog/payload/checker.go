// Package payload checks messages against an event's contract. Nothing that it
// returns holds a value from a message, since any value may be personal.
package payload

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/internal/cloudevents"
	"eventbook/catalog/internal/member"
	"eventbook/catalog/schema/wire"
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
	// headers and key are compiled when a message first has them.
	headers, key func() (*compiledSchema, error)
	envelope     envelope
	versions     *versionFinder
}

// Result is the verdict on one message.
type Result struct {
	// Line is where the message starts in a stream, or where its syntax breaks.
	// In a container file it is the number of the value.
	Line int
	Form Form
	// Named is set if the message names its schema. It was then held against that version.
	Named      *NamedVersion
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
	c := &Checker{
		Event: event, payload: payload, envelope: envelopeOf(event),
		headers: compileLazily(event.Message.Headers), key: compileLazily(event.KeySource().Schema),
	}
	c.versions = &versionFinder{asked: c}
	return c, nil
}

// Check checks one JSON value, in whichever Form it is.
func (c *Checker) Check(message catalog.JSON) Result {
	result := c.check(context.Background(), new(member.Splitter), message)
	result.Line++
	return result
}

// check checks one JSON value. The result's line counts from 0, at the start of the value.
func (c *Checker) check(ctx context.Context, splitter *member.Splitter, message catalog.JSON) Result {
	// Most messages are valid data, which the validator alone can tell, and in one reading.
	if c.isPlainlyData(message) && len(c.payload.validator.ValidateContext(ctx, message)) == 0 {
		return Result{Form: Data}
	}
	object, err := splitter.Split(message)
	if record, ok := c.recordIn(message, object); ok {
		return c.checkRecord(ctx, record)
	}
	switch {
	case err != nil:
		return c.syntaxResult(message, err)
	case c.encoding() != JSON:
		return Result{Violations: wire.Fault("", "This is not a Kafka record as kcat -J writes it.")}
	case c.formOf(object) == WithHeaders:
		body := object.Get(PayloadMember)
		return c.checkParsed(ctx, object.Get(HeadersMember), body, member.Of(body))
	}
	if packed := c.wrapperViolation(message, object); packed != nil {
		return Result{Form: Data, Violations: packed}
	}
	return c.checkParsed(ctx, "", message, object)
}

// checkText checks a payload that should be JSON, and that came within a record or a frame.
func (c *Checker) checkText(ctx context.Context, headers, body catalog.JSON) Result {
	object, err := new(member.Splitter).Split(body)
	if err == nil {
		result := c.checkParsed(ctx, headers, body, object)
		// A record is the whole message, so its envelope cannot have been left aside.
		if headers != "" && c.envelope.structured && c.bodyForm(object) == Data && !c.envelope.isIn(headers) {
			result.Violations = append(result.Violations, catalog.Violation{
				Path: PayloadMember, Rule: RuleEnvelope, Message: "The contract declares a structured CloudEvent, but the record has no envelope.",
			})
		}
		return result
	}
	violations := c.syntaxResult(body, err).Violations
	if headers != "" {
		violations = member.PrefixPaths(PayloadMember, violations)
	}
	return Result{Violations: violations}
}

// checkParsed checks a JSON payload, with its members and any headers, against the version that its dataschema names.
func (c *Checker) checkParsed(ctx context.Context, headers, body catalog.JSON, object member.Object) Result {
	uri := c.envelope.dataSchemaIn(headers)
	if attribute := object.Get(dataSchemaAttribute); attribute != "" && c.bodyForm(object) == CloudEvent {
		uri = member.Path{}.Get(attribute).Plain()
	}
	return c.holdAgainst(c.versions.byDataSchema(ctx, uri), func(held *Checker) Result {
		form := held.bodyForm(object)
		violations := held.checkBody(ctx, form, body, object)
		if headers == "" {
			return Result{Form: form, Violations: violations}
		}
		return Result{Form: WithHeaders, Violations: append(held.checkHeaders(ctx, headers, form, body), member.PrefixPaths(PayloadMember, violations)...)}
	})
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

// checkHeaders checks the headers that go with a body of some form.
func (c *Checker) checkHeaders(ctx context.Context, headers catalog.JSON, form Form, body catalog.JSON) []catalog.Violation {
	var violations []catalog.Violation
	schema, err := c.headers()
	if schema != nil {
		violations = schema.check(ctx, c.spelledAsDeclared(headers))
	}
	if err = cmp.Or(err, WhyHeadersUncheckable(c.Event.Message)); err != nil {
		violations = append(violations, catalog.Violation{Rule: RuleUnchecked, Message: "The headers cannot be checked: " + err.Error() + "."})
	}
	if form == Data {
		violations = appendAtNewPaths(violations, c.envelope.checkHeaders(member.Of(headers), body))
	}
	return member.PrefixPaths(HeadersMember, violations)
}

// spelledAsDeclared gives the headers of an event on HTTP the names that its schema has, since their case means nothing there.
func (c *Checker) spelledAsDeclared(headers catalog.JSON) catalog.JSON {
	onHTTP := func(channel catalog.EventChannel) bool {
		return channel.Route.Webhook || slices.ContainsFunc(c.Event.Protocols(channel.Route), func(p string) bool { return strings.HasPrefix(strings.ToLower(p), "http") })
	}
	if !slices.ContainsFunc(c.Event.Channels, onHTTP) {
		return headers
	}
	given := member.Of(headers)
	for _, field := range c.Event.Message.Headers.Root().Fields {
		i := slices.IndexFunc(given, func(header cloudevents.Member) bool { return strings.EqualFold(header.Name, field.Name) })
		if i >= 0 && given.Get(field.Name) == "" {
			given[i].Name = field.Name
		}
	}
	return given.JSON()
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
