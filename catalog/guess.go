package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Guess says why a schema with no document around it is shown as an event or as a shared type.
type Guess struct {
	IsEvent bool
	Reason  GuessReason
	// Detail completes the reason: the name of the schema that refers to this
	// one, the words by which it declares itself, or the part of its path.
	Detail string
	// Patterns name the schema's versions as eventbook.yaml does.
	Patterns []string
	// EventID and TypeID are the ids that the schema has as either kind, before
	// any suffix. Links keep working by them when its kind changes.
	EventID, TypeID string
	// FormerEventID is EventID under the message's FormerHome, if it has one.
	FormerEventID string
}

// GuessReason is the sign that decided a Guess.
type GuessReason string

// The reasons. The first three make an event, and the last makes either kind.
const (
	DeclaresItself GuessReason = "declares-itself"
	InEnvelope     GuessReason = "in-envelope"
	NotReferredTo  GuessReason = "not-referred-to"

	UsedByContract GuessReason = "used-by-contract"
	UsedBySchema   GuessReason = "used-by-schema"
	UsedByAPI      GuessReason = "used-by-api"
	IsEnvelope     GuessReason = "is-envelope"
	HasNoFields    GuessReason = "has-no-fields"
	IsOpenEnvelope GuessReason = "open-envelope"
	NamedAsPart    GuessReason = "named-as-part"
	SetApartByPath GuessReason = "set-apart-by-path"
	RepeatsType    GuessReason = "repeats-type"
	RepeatsMessage GuessReason = "repeats-message"

	Configured GuessReason = "configured"
)

// guessClauses gives each reason in words. %s stands for the detail.
var guessClauses = map[GuessReason]string{
	DeclaresItself: "%s",
	InEnvelope:     "the envelope %s lists it among its alternatives",
	NotReferredTo:  "it describes a payload, and no other schema or contract uses it",
	UsedByContract: "a contract refers to it",
	UsedBySchema:   "the schema %s uses it",
	UsedByAPI:      "it belongs to the API in %s",
	IsEnvelope:     "it is an envelope, whose alternatives are the events",
	HasNoFields:    "it has no fields of its own",
	IsOpenEnvelope: "it is an envelope that leaves its content open",
	NamedAsPart:    "it is named as %s",
	SetApartByPath: "%s",
	RepeatsType:    "it is another rendering of the shared type in %s",
	RepeatsMessage: "%s has a message with its name and most of its fields",
	Configured:     ConfigFile + " lists it under %s",
}

// Sentence explains the guess to a reader.
func (g *Guess) Sentence() string {
	kind := "a shared type"
	if g.IsEvent {
		kind = "an event"
	}
	return fmt.Sprintf("This schema is shown as %s because %s.", kind, strings.Replace(guessClauses[g.Reason], "%s", g.Detail, 1))
}

var plainYAML = regexp.MustCompile(`^[\pL_~][\pL\pN_./-]*\.\pL+$`)

// Overrule returns the line of eventbook.yaml that makes the schema the other
// kind. It is empty if eventbook.yaml has decided already.
func (g *Guess) Overrule() string {
	if g.Reason == Configured {
		return ""
	}
	patterns := make([]string, len(g.Patterns))
	for i, pattern := range g.Patterns {
		patterns[i] = pattern
		if !plainYAML.MatchString(pattern) {
			patterns[i] = strconv.Quote(pattern)
		}
	}
	other := "events"
	if g.IsEvent {
		other = "types"
	}
	return fmt.Sprintf("schemas: {%s: [%s]}", other, strings.Join(patterns, ", "))
}

// IDSuffix returns the ending that tells apart things that claim one id, given a trait in which they differ.
func IDSuffix(trait string) string {
	const digits = 6
	return DigestOf(trait).String()[:digits]
}

// EventForTypeID returns the event that a link to a shared type means, because
// its schema was once taken for one. It returns nil if there is none.
func (s *Snapshot) EventForTypeID(id string) *Event {
	for _, event := range s.Events {
		for _, version := range event.Versions {
			had := func(m *Message) bool { return m.Guess != nil && isTypeID(id, m.Guess.TypeID, m.Payload) }
			if had(version.Message) || slices.ContainsFunc(version.Copies, had) {
				return version
			}
		}
	}
	return nil
}

// TypeForTypeID returns the shared type that an id means which has since gained or lost its suffix, or nil.
func (s *Snapshot) TypeForTypeID(id string) *SharedType {
	for _, shared := range s.Types {
		if shared.Guess != nil && isTypeID(id, shared.Guess.TypeID, shared.Schema) {
			return shared
		}
	}
	return nil
}

func isTypeID(id, plain string, schema Schema) bool {
	return id == plain || strings.HasPrefix(id, plain+"-") && id == plain+"-"+IDSuffix(schema.Position().String())
}

var eventIDSuffix = regexp.MustCompile(`-[0-9a-f]{6}$`)

// WithoutIDSuffix returns an event's id without the ending that IDSuffix has given it.
func WithoutIDSuffix(id string) string { return eventIDSuffix.ReplaceAllString(id, "") }

// TypeForEventID returns the shared type that a link to an event means, because
// its schema was once taken for one. Of several versions it is the last. It returns nil if there is none.
func (s *Snapshot) TypeForEventID(id string) (found *SharedType) {
	plain := WithoutIDSuffix(id)
	for _, shared := range s.Types {
		if shared.Guess != nil && (shared.Guess.hadEventID(id) || shared.Guess.hadEventID(plain)) {
			found = shared
		}
	}
	return found
}

func (g *Guess) hadEventID(id string) bool { return id == g.EventID || id == g.FormerEventID }

// EventForPayloadID returns the first event whose payload was once taken for an event of its own with an id, or nil.
func (s *Snapshot) EventForPayloadID(id string) *Event {
	plain := WithoutIDSuffix(id)
	for _, event := range s.Events {
		if event.Message.PayloadID == id || event.Message.PayloadID == plain {
			return event
		}
	}
	return nil
}

// TypeForServiceID returns the first shared type that would be an event of a service, or nil.
// A service that only held schemas is gone once none of them is taken for an event.
func (s *Snapshot) TypeForServiceID(id string) *SharedType {
	for _, shared := range s.Types {
		if shared.Guess != nil && (strings.HasPrefix(shared.Guess.EventID, id+"/") || strings.HasPrefix(shared.Guess.FormerEventID, id+"/")) {
			return shared
		}
	}
	return nil
}
