package change

import (
	"slices"

	"eventbook/catalog"
)

// Class is what a change does to subscribers.
type Class string

// The classes.
const (
	Safe     Class = "safe"
	Breaking Class = "breaking"
	// Meaning is a change of words under the same shape, at which nothing fails.
	Meaning Class = "meaning"
)

// Part is the part of an event that a change lies in.
type Part string

// The parts.
const (
	Payload  Part = "payload"
	Headers  Part = "headers"
	Contract Part = "contract"
	// File is what a contract file says outside of any one event.
	File Part = "file"
)

// Kind is the stable id of a sort of change.
type Kind string

// The kinds of change to a whole event.
const (
	EventAdded      Kind = "event-added"
	EventRemoved    Kind = "event-removed"
	EventRenamed    Kind = "event-renamed"
	EventMoved      Kind = "event-moved"
	EventUnreadable Kind = "event-unreadable"
	VersionChanged  Kind = "version-changed"
	StatusChanged   Kind = "status-changed"
	AddressChanged  Kind = "address-changed"
	PromiseChanged  Kind = "promise-changed"
	ExamplesChanged Kind = "examples-changed"
	ManualChanged   Kind = "manual-changed"
	DataSchemaKept  Kind = "dataschema-kept"
)

// The kinds of change to the shape of a payload or of headers.
const (
	// SchemaRemoved is the end of a schema that is no event's.
	SchemaRemoved      Kind = "schema-removed"
	SchemaChanged      Kind = "schema-changed"
	FieldAdded         Kind = "field-added"
	FieldRemoved       Kind = "field-removed"
	FieldRenamed       Kind = "field-renamed"
	NumberChanged      Kind = "number-changed"
	TypeChanged        Kind = "type-changed"
	PresenceChanged    Kind = "presence-changed"
	NullChanged        Kind = "null-changed"
	ValuesAdded        Kind = "values-added"
	ValuesRemoved      Kind = "values-removed"
	ConstraintsChanged Kind = "constraints-changed"
	ContentChanged     Kind = "content-changed"
	DefaultChanged     Kind = "default-changed"
	AlternativeAdded   Kind = "alternative-added"
	AlternativeRemoved Kind = "alternative-removed"
	// TypeRenamed, OneofChanged and ReservationChanged are Avro's and Protobuf's own.
	TypeRenamed        Kind = "type-renamed"
	OneofChanged       Kind = "oneof-changed"
	OrderChanged       Kind = "order-changed"
	ReservationChanged Kind = "reservation-changed"
	// Repeated stands for the changes of a type that are listed at another path.
	Repeated Kind = "repeated"
	// Incompatible is a break that only the format's own verdict shows.
	Incompatible Kind = "incompatible"
	Undecided    Kind = "undecided"
	ModeBreached Kind = "compatibility-breached"
)

// The kinds of change to an event or a field alike.
const (
	Reworded Kind = "reworded"
	// MeaningChanged is a change to a declared meaning, which fails a review.
	MeaningChanged     Kind = "meaning-changed"
	Deprecated         Kind = "deprecated"
	DeprecationChanged Kind = "deprecation-changed"
	SunsetChanged      Kind = "sunset-changed"
	// Unclassified is a difference that no rule explains. It is breaking where a machine acts on it.
	Unclassified Kind = "unclassified"
)

// Change is one difference. It points into no snapshot, so it is cheap to keep.
type Change struct {
	// Event is the event's id, and Version its version, on the later side if it has one.
	Event, Version string
	// Schema names the schema of a change that belongs to no event, such as a shared type.
	Schema string
	Part   Part
	// Path is a field's path as subscribers have known it, or a key of the
	// contract. It is empty for the whole part.
	Path  string
	Class Class
	Kind  Kind
	// Message is one or two plain sentences.
	Message string
	// Before and After are the texts or values that differ, for Words.
	Before, After string
	// At is the position in the later state, and Was that in the earlier one. For a
	// removed event both are where it was.
	At, Was catalog.Position
	// Anchor is a fragment of the event's page, or "".
	Anchor string

	// Only a Report fills in the rest.

	Subscribers []Hit
	// Fails reports that the change fails a review.
	Fails bool
	// Exemption is set for a change that would fail without it.
	Exemption Exemption
	// Why says why such a change passes, or why an exemption that it comes near does not hold.
	Why string
}

// HitReason is why a change hits a subscriber.
type HitReason string

// The reasons.
const (
	Uses      HitReason = "uses"
	Versions  HitReason = "versions"
	OwnCopy   HitReason = "own-copy"
	Unstated  HitReason = "unstated"
	Validates HitReason = "validates"
	Receives  HitReason = "receives"
	Sends     HitReason = "sends"
	Listens   HitReason = "listens"
)

// Text returns the reason as words that follow the subscriber's name.
func (r HitReason) Text() string {
	return map[HitReason]string{
		Uses: "uses this field", Versions: "by its version range", OwnCopy: "by its own copy of the schema",
		Unstated: "does not say what it uses", Validates: "if it validates", Receives: "receives this event",
		Sends: "sends this message", Listens: "listens on its channel",
	}[r]
}

// Hit is a subscriber that a change hits.
type Hit struct {
	// Service is the subscriber's id.
	Service, Title string
	// OwnerID and Owner are empty when no owner is stated.
	OwnerID string
	Owner   catalog.Contact
	Why     HitReason
}

// affectsShape tells the changes to a schema's shape from those to the words about it.
func (k Kind) affectsShape() bool {
	return !slices.Contains([]Kind{Reworded, MeaningChanged, Deprecated, DeprecationChanged, SunsetChanged, PromiseChanged, Unclassified}, k)
}
