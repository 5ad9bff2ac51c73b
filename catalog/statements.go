package catalog

import (
	"slices"
	"strconv"
	"strings"
)

// Statement is one key of a contract that is stated, with its value as text.
type Statement struct {
	// Key is as in x-contract, with a dot before a nested one: "retention.period".
	Key, Text string
	At        Position
}

type statements []Statement

func state[T any](s *statements, key string, fact *Fact[T], text func(T) string) {
	if fact != nil {
		*s = append(*s, Statement{Key: key, Text: text(fact.Value), At: fact.At})
	}
}

func verbatim[T ~string](value T) string { return string(value) }

func (s *statements) text(key string, fact *Text) { state(s, key, fact, verbatim) }

func (s *statements) deprecation(d Deprecation) {
	state(s, "deprecation.since", d.Since, verbatim)
	state(s, "deprecation.sunset", d.Sunset, verbatim)
	s.text("deprecation.replacedBy", d.ReplacedBy)
	s.text("deprecation.note", d.Note)
}

// Statements lists what the contract promises. It leaves out ids, waivers,
// and an owner that only CODEOWNERS names.
func (c *Contract) Statements() []Statement {
	var s statements
	if c.Owner != nil && c.Owner.From != "CODEOWNERS" {
		state(&s, "owner", c.Owner, func(o Owner) string {
			return strings.Join(slices.DeleteFunc([]string{o.Team, o.Name, o.Email, o.URL, o.Chat}, func(t string) bool { return t == "" }), ", ")
		})
	}
	s.text("domain", c.Domain)
	s.text("version", c.Version)
	state(&s, "status", c.Status, verbatim)
	s.deprecation(c.Deprecation)
	s.text("meaning", c.Meaning)
	s.text("publishedWhen", c.PublishedWhen)
	s.text("systemOfRecord", c.SystemOfRecord)
	state(&s, "identity.fields", c.Identity.Fields, func(fields []string) string {
		return strings.Join(slices.Sorted(slices.Values(fields)), ", ")
	})
	s.text("identity.scope", c.Identity.Scope)
	s.text("subject.field", c.Subject.Field)
	s.text("subject.scope", c.Subject.Scope)
	s.text("eventTime", c.EventTime)
	s.text("delivery", c.Delivery)
	s.text("ordering.key", c.Ordering.Key)
	s.text("ordering.note", c.Ordering.Note)
	state(&s, "retention.period", c.Retention.Period, PeriodText)
	s.text("retention.cleanup", c.Retention.Cleanup)
	s.text("retention.kind", c.Retention.Kind)
	s.text("replay.versions", c.Replay.Versions)
	s.text("replay.sideEffects", c.Replay.SideEffects)
	s.text("compatibility", c.Compatibility)
	s.text("unknownVersions", c.UnknownVersions)
	s.text("envelope.format", c.Envelope.Format)
	s.text("envelope.mode", c.Envelope.Mode)
	s.text("envelope.specversion", c.Envelope.SpecVersion)
	s.text("envelope.type", c.Envelope.Type)
	s.text("envelope.source", c.Envelope.Source)
	s.text("envelope.dataschema", c.Envelope.DataSchema)
	s.text("envelope.idFrom", c.Envelope.IDFrom)
	return s
}

// Statements lists the keys that are stated on a field. The contract may be nil.
func (f *FieldContract) Statements() []Statement {
	if f == nil {
		return nil
	}
	var s statements
	for _, value := range f.Values {
		s = append(s, Statement{Key: "values." + value.Value, Text: value.Meaning, At: value.At})
	}
	state(&s, "personalData", f.PersonalData, strconv.FormatBool)
	s.deprecation(f.Deprecation)
	return s
}
