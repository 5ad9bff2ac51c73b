package catalog

import (
	"cmp"
	"slices"
	"time"
)

// Contract holds what a schema cannot say: the keys of x-contract, and what
// files say to the same effect without it. ContractKeys describes each field.
// Values from a fixed set are in lower case.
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
	// Channel, Publisher and Subscribers say what an AsyncAPI document would. The
	// join turns them into an event's Channels and parties, which is what views show.
	Channel, Publisher, Subscribers *Fact[[]string]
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
	c.Inherit(&far)
	return c
}

// Inherit is WithDefaults in place, for a contract that is still being built.
func (c *Contract) Inherit(far *Contract) { ContractKeys.inherit(c, far) }

// InheritFromService is Inherit for a service's block, whose id and former ids are its own.
func (c *Contract) InheritFromService(service *Contract) {
	id, formerly := c.ID, c.Formerly
	c.Inherit(service)
	c.ID, c.Formerly = id, formerly
}

// Inheritable returns what a service's block passes on to its events: all but
// the keys that name the service itself.
func (c Contract) Inheritable() Contract {
	c.ID, c.Formerly = nil, nil
	return c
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
	merged := *f
	FieldContractKeys.inherit(&merged, far)
	merged.Deprecated = f.Deprecated || far.Deprecated
	merged.Aliases = slices.Concat(f.Aliases, far.Aliases)
	merged.JSONName = cmp.Or(f.JSONName, far.JSONName)
	merged.At = cmp.Or(f.At, far.At)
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
