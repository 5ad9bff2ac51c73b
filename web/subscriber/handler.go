package subscriber

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"eventbook/catalog"
	"eventbook/catalog/payload/fixture"
)

// handlerPlan is what the first handler of an event does, in any language.
type handlerPlan struct {
	fixture.Keys
	// Checks say what the parts of the identity must look like.
	Checks []identityCheck
	// SkipsRepeats goes by the whole body if there is no Identity.
	SkipsRepeats bool
	// TimeKind says how event times are compared: as a "timestamp", a "count" or "text".
	TimeKind string
	// Versions are those that the handler reads.
	Versions []string
	// KnownFields is set for a JSON payload that must have no others.
	KnownFields []string
	// RejectsUnknownSchema is set for Avro without forward compatibility.
	RejectsUnknownSchema bool
	// Left are the cases that the handler cannot know enough for.
	Left []LeftCase
}

type identityCheck struct {
	fixture.Key
	// Pattern means the same in every language.
	Pattern string
}

// LeftCase is a fixture that the test skips until its reader has decided what to do.
type LeftCase struct{ Name, Reason string }

func planHandler(event *catalog.Event, pack *fixture.Pack, language Language) handlerPlan {
	normal := pack.Fixtures[0].Messages[0]
	h := handlerPlan{Keys: pack.Keys(), Versions: []string{event.Version()}}
	for _, key := range h.Identity {
		// A part that the normal message lacks is optional.
		if value := normal.Value(key); value != "" {
			h.Checks = append(h.Checks, identityCheck{key, patternOf(key, value)})
		}
	}
	if h.Time != nil {
		if h.TimeKind = timeKind(*h.Time, normal.Value(*h.Time), event.Format(), language); h.TimeKind == "" {
			h.Time = nil
		}
	}
	h.SkipsRepeats = len(h.Identity) > 0
	for _, f := range pack.Fixtures {
		if reason := h.prepareFor(f, event, pack); reason != "" && f.Messages[0].NoBody == "" {
			h.Left = append(h.Left, LeftCase{f.Name, reason})
		}
	}
	return h
}

// prepareFor adds to the handler what a fixture asks of it, or says why it cannot.
func (h *handlerPlan) prepareFor(f fixture.Fixture, event *catalog.Event, pack *fixture.Pack) (reason string) {
	first, last := f.Messages[0], f.Messages[len(f.Messages)-1]
	switch {
	case first.Expect == fixture.Ignore:
		h.SkipsRepeats = true
	case f.Name == fixture.MalformedIdentity && !h.refusesIdentity(first):
		return "The identity breaks a rule that only a validator of the whole schema would notice."
	case f.Name == fixture.UnknownField && first.Expect == fixture.Reject:
		return h.rejectUnknownFields(event)
	case first.Version != "" && first.Expect == fixture.Process:
		if first.Format() != event.Format() || h.refusesIdentity(first) || !slices.Contains(f.Basis, "compatibility") && !pack.Reads(first) {
			return "A replay can deliver this older version, which needs types of its own. Generate them from that version's page."
		}
		h.Versions = append(h.Versions, first.Version)
	case last.Expect == fixture.KeepNewer && h.Time == nil:
		return "The handler does not know how to compare this event time."
	case last.Expect == fixture.KeepNewer && h.Entity != nil && last.Value(*h.Entity) != pack.Fixtures[0].Messages[0].Value(*h.Entity):
		return "The late event is about another entity, so it undoes nothing. Assert that your code dates it by its event time."
	}
	return ""
}

// refusesIdentity reports whether the handler is sure to refuse a message for its identity.
func (h *handlerPlan) refusesIdentity(m fixture.Message) bool {
	return slices.ContainsFunc(h.Checks, func(check identityCheck) bool {
		value := m.Value(check.Key)
		if value == "" {
			// Protobuf reads a missing number as zero.
			return m.Format() != catalog.Protobuf || check.Header || check.Type.Kind == catalog.KindString
		}
		return value[0] == '"' && !regexp.MustCompile(check.Pattern).MatchString(value.Plain())
	})
}

func (h *handlerPlan) rejectUnknownFields(event *catalog.Event) (reason string) {
	if event.Format() == catalog.Avro {
		h.RejectsUnknownSchema = true
		return ""
	}
	root := event.Message.Payload.Root()
	if event.Message.IsWholeCloudEvent() || root.Content != catalog.Closed || root.Elem != nil || len(root.Variants) > 0 || len(root.Fields) == 0 {
		return "Which fields the schema allows takes a validator of the whole schema to tell."
	}
	for _, field := range root.Fields {
		h.KnownFields = append(h.KnownFields, field.Name)
	}
	return ""
}

const (
	anyText     = `[\s\S]`
	uuidPattern = `^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`
)

// notPortable matches what the four languages' regular expressions do not agree on.
var notPortable = regexp.MustCompile(`[^ -~]|\\[A-Za-ce-rt-vx-z0-9]|\(\?[^:]|\[[^\]]*(\[|&&)|\{[^0-9]`)

// patternOf returns what a part of the identity must match, given its normal value.
func patternOf(key fixture.Key, normal catalog.JSON) string {
	var patterns []string
	for _, constraint := range key.Type.Constraints {
		if constraint.Name == "pattern" && !notPortable.MatchString(constraint.Value) {
			patterns = append(patterns, constraint.Value)
		}
	}
	if key.Type.Format == "uuid" && key.Type.Kind == catalog.KindString {
		patterns = append(patterns, uuidPattern)
	}
	for _, pattern := range patterns {
		if compiled, err := regexp.Compile(pattern); err == nil && compiled.MatchString(normal.Plain()) {
			return pattern
		}
	}
	return anyText
}

var (
	// avroTimes are the logical types that libraries decode to a time.
	avroTimes = regexp.MustCompile(`^(date|(local-)?timestamp-(millis|micros))$`)
	// zonelessTime matches the ISO 8601 times that sort as their text does.
	zonelessTime = regexp.MustCompile(`^\d{4}-?\d\d-?\d\d([T ][\d:.]+Z?)?$`)
)

// timeKind returns how a handler compares event times, or "" if it cannot.
func timeKind(key fixture.Key, normal catalog.JSON, format catalog.Format, language Language) string {
	text := normal.Plain()
	_, notNumber := strconv.ParseFloat(text, 64)
	_, notTimestamp := time.Parse(time.RFC3339, text)
	isAvroNumber := format == catalog.Avro && !key.Header && (avroTimes.MatchString(key.Type.Format) || strings.HasSuffix(key.Type.Format, "timestamp-nanos"))
	switch {
	case isAvroNumber && language.decodesTimes && avroTimes.MatchString(key.Type.Format):
		return "timestamp"
	case isAvroNumber || notNumber == nil:
		return "count"
	case notTimestamp == nil:
		return "timestamp"
	case zonelessTime.MatchString(text):
		return "text"
	}
	return ""
}

// UsesBody reports whether the handler reads any field of the body by its name.
func (h handlerPlan) UsesBody() bool {
	keys := slices.Clone(h.Identity)
	if h.Time != nil {
		keys = append(keys, *h.Time)
		if h.Entity != nil {
			keys = append(keys, *h.Entity)
		}
	}
	return slices.ContainsFunc(keys, func(key fixture.Key) bool { return !key.Header })
}
