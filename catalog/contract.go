package catalog

import (
	"cmp"
	"slices"
	"time"
)

// Contract holds what a schema cannot say: the keys of x-contract, and what
// files say to the same effect without it. Values from a fixed set (delivery,
// cleanup, kind, compatibility, envelope format and mode) are in lower case.
type Contract struct {
	ID              *Text
	Formerly        *Fact[[]string]
	Owner           *Fact[Owner]
	Domain          *Text
	Version         *Text
	Status          *Fact[Status]
	Deprecation     Deprecation
	Meaning         *Text
	PublishedWhen   *Text
	SystemOfRecord  *Text
	Identity        Identity
	Subject         Subject
	EventTime       *Text
	Delivery        *Text
	Ordering        Ordering
	Retention       Retention
	Replay          Replay
	Compatibility   *Text
	UnknownVersions *Text
	Envelope        Envelope
	Waivers         []Waiver
	// RegistrySubject says where a schema registry keeps the payload. It promises
	// nothing, so it is no Statement and does not count in a pin.
	RegistrySubject *Text
}

// Owner is an owner as a file names it: the id of a team, or contact details.
type Owner struct {
	Team string
	Contact
}

// Contact says how to reach a team.
type Contact struct {
	Name, Email, URL, Chat string
}

// Identity says how a repeat of an event is recognised.
type Identity struct {
	Fields *Fact[[]string]
	Scope  *Text
}

// Subject names the entity that an event is about.
type Subject struct {
	Field, Scope *Text
}

// Ordering says within what key events keep their order.
type Ordering struct {
	Key, Note *Text
}

// Retention says how long a channel keeps an event.
type Retention struct {
	Period        *Fact[time.Duration]
	Cleanup, Kind *Text
}

// Forever is the retention period of what is never deleted.
const Forever time.Duration = 1<<63 - 1

// Replay says what a replay delivers, and what it may cause.
type Replay struct {
	Versions, SideEffects *Text
}

// Envelope describes the metadata around the payload.
type Envelope struct {
	Format, Mode, SpecVersion, Type, Source, DataSchema, IDFrom *Text
}

// The envelope format that Eventbook knows, and its modes. In structured mode
// the envelope wraps the data in one JSON object; in binary mode it is headers.
const (
	CloudEvents = "cloudevents"
	Structured  = "structured"
	Binary      = "binary"
)

// WithDefaults returns c with whatever it leaves unstated taken from a more distant block.
func (c Contract) WithDefaults(far Contract) Contract {
	return Contract{
		ID:              cmp.Or(c.ID, far.ID),
		Formerly:        cmp.Or(c.Formerly, far.Formerly),
		Owner:           cmp.Or(c.Owner, far.Owner),
		Domain:          cmp.Or(c.Domain, far.Domain),
		Version:         cmp.Or(c.Version, far.Version),
		Status:          cmp.Or(c.Status, far.Status),
		Deprecation:     c.Deprecation.WithDefaults(far.Deprecation),
		Meaning:         cmp.Or(c.Meaning, far.Meaning),
		PublishedWhen:   cmp.Or(c.PublishedWhen, far.PublishedWhen),
		SystemOfRecord:  cmp.Or(c.SystemOfRecord, far.SystemOfRecord),
		Identity:        Identity{cmp.Or(c.Identity.Fields, far.Identity.Fields), cmp.Or(c.Identity.Scope, far.Identity.Scope)},
		Subject:         Subject{cmp.Or(c.Subject.Field, far.Subject.Field), cmp.Or(c.Subject.Scope, far.Subject.Scope)},
		EventTime:       cmp.Or(c.EventTime, far.EventTime),
		Delivery:        cmp.Or(c.Delivery, far.Delivery),
		Ordering:        Ordering{cmp.Or(c.Ordering.Key, far.Ordering.Key), cmp.Or(c.Ordering.Note, far.Ordering.Note)},
		Retention:       c.Retention.withDefaults(far.Retention),
		Replay:          Replay{cmp.Or(c.Replay.Versions, far.Replay.Versions), cmp.Or(c.Replay.SideEffects, far.Replay.SideEffects)},
		Compatibility:   cmp.Or(c.Compatibility, far.Compatibility),
		UnknownVersions: cmp.Or(c.UnknownVersions, far.UnknownVersions),
		Envelope:        c.Envelope.withDefaults(far.Envelope),
		Waivers:         slices.Concat(c.Waivers, far.Waivers),
		RegistrySubject: cmp.Or(c.RegistrySubject, far.RegistrySubject),
	}
}

// Inheritable returns what a service's block passes on to its events: all but
// the keys that name the service itself.
func (c Contract) Inheritable() Contract {
	c.ID, c.Formerly = nil, nil
	return c
}

func (r Retention) withDefaults(far Retention) Retention {
	return Retention{cmp.Or(r.Period, far.Period), cmp.Or(r.Cleanup, far.Cleanup), cmp.Or(r.Kind, far.Kind)}
}

func (e Envelope) withDefaults(far Envelope) Envelope {
	return Envelope{
		Format:      cmp.Or(e.Format, far.Format),
		Mode:        cmp.Or(e.Mode, far.Mode),
		SpecVersion: cmp.Or(e.SpecVersion, far.SpecVersion),
		Type:        cmp.Or(e.Type, far.Type),
		Source:      cmp.Or(e.Source, far.Source),
		DataSchema:  cmp.Or(e.DataSchema, far.DataSchema),
		IDFrom:      cmp.Or(e.IDFrom, far.IDFrom),
	}
}

// FieldContract holds the keys of x-contract on a field.
type FieldContract struct {
	// Values says what each value means, in the order written.
	Values []ValueMeaning
	// PersonalData is false when a field is stated to hold none.
	PersonalData *Fact[bool]
	// Deprecated is the plain mark of a schema format, which has no dates.
	Deprecated  bool
	Deprecation Deprecation
	Waivers     []Waiver
	// Aliases are the former names of an Avro field.
	Aliases []string
	// JSONName is the name of a Protobuf field in JSON, where that is not the usual one.
	JSONName string
	// At is where the keys are written, if they are.
	At Position
}

// ValueMeaning explains one value of a field. Value is spelled without quotes.
type ValueMeaning struct {
	Value, Meaning string
	At             Position
}

// WithDefaults returns f with whatever it leaves unstated taken from far. Either may be nil.
func (f *FieldContract) WithDefaults(far *FieldContract) *FieldContract {
	if f == nil || far == nil {
		return cmp.Or(f, far)
	}
	merged := FieldContract{
		Values:       f.Values,
		PersonalData: cmp.Or(f.PersonalData, far.PersonalData),
		Deprecated:   f.Deprecated || far.Deprecated,
		Deprecation:  f.Deprecation.WithDefaults(far.Deprecation),
		Waivers:      slices.Concat(f.Waivers, far.Waivers),
		Aliases:      slices.Concat(f.Aliases, far.Aliases),
		JSONName:     cmp.Or(f.JSONName, far.JSONName),
		At:           cmp.Or(f.At, far.At),
	}
	if merged.Values == nil {
		merged.Values = far.Values
	}
	return &merged
}

// Consumer is a consumer contract: the keys of x-contract on a receiving operation.
type Consumer struct {
	Purpose       *Text
	Versions      *Text
	Uses          []Text
	Deduplication *Text
	Expiry        *Text
	Exits         *Fact[[]string]
	Replay        *Text
	ConsumerGroup *Text
	Waivers       []Waiver
}
