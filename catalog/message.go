package catalog

// MessageKind tells events from the other messages that a catalog can hold.
type MessageKind string

// The kinds of message.
const (
	KindEvent   MessageKind = "event"
	KindCommand MessageKind = "command"
	KindQuery   MessageKind = "query"
)

// Message is the definition of an event, as one file gives it.
type Message struct {
	// Key, where a format has one, is the message's identity across files:
	// messages with one key are versions of one event, whatever their channels.
	Key string
	// FileFormat is that of the part that holds the message. The loader sets it.
	FileFormat FileFormat
	// Spec is that of the document which holds the message, if one does. The loader sets it.
	Spec string
	// Name is never empty. Unnamed reports that the file gives the message no
	// name of its own, so that Name comes from a $ref or a channel address.
	Name    string
	Unnamed bool
	// DefinedAs is the key under which the file defines the message, where that is not its name.
	DefinedAs string
	// Kind is never empty.
	Kind  MessageKind
	Title string
	// Caption is shown in place of a title and a name that do not tell the message
	// from others. A reader derives it, so it is no part of the pin.
	Caption     string
	Summary     string
	Description string
	// At is where the message is defined, after following references. Messages
	// with one position are one definition.
	At          Position
	ContentType string
	// Payload and Headers are nil when not defined.
	Payload Schema
	Headers Schema
	// UnreadFormat is the schemaFormat of a payload that Eventbook cannot read.
	UnreadFormat string
	Correlation  *Correlation
	Examples     []Example
	// MisfiledExamples have the message's file name, but belong to another event.
	// They are not shown. Pins have always counted them, and so still do.
	MisfiledExamples []Example
	Tags             []string
	Links            []Link
	Bindings         []Binding
	// Annotations are the keys of the message, and of its channels and operations, that have no place of their own.
	Annotations []Annotation
	// Webhook is zero unless the message is a webhook's request.
	Webhook Webhook
	// Contract holds x-contract on the message over what the message says
	// without it. It holds nothing from the channel or the service.
	Contract Contract
	// Role holds for the uses that state none.
	Role Role
	// HomeService is the key or title of the service under which the message lives when no
	// application sends or receives it.
	HomeService string
	// Routes are the channels that the definition itself names.
	Routes []*Route
	// Manual is set by formats that hold the manual in the same file.
	Manual *Manual
	// Guess says why a schema that stands alone is taken for an event. It is nil for any other message.
	Guess *Guess
	// PayloadID, if set, is the id that the payload's file has as an event where nothing uses it. Links may have that id.
	PayloadID string
	// FormerName, if set, is a name that a better one outranks. Links and pins may have it.
	FormerName string
	// FormerHome, if set, is a HomeService that a better one outranks. Links may have it.
	FormerHome string
	// FormerVersion, if set, is a version in the file that another outranks. Links and pins may have it.
	FormerVersion *Text
	// FormerReading, if set, is the message without a payload that only its manual names. Pins may have been made of it.
	FormerReading *Message
	// Findings are the message's own. Those of its schemas are not repeated.
	Findings Findings
}

// Correlation says where a message carries its correlation id.
type Correlation struct {
	// Location is a runtime expression, as in "$message.header#/traceId".
	Location    string
	Description string
}

// Example is a sample message.
type Example struct {
	Name, Summary    string
	Payload, Headers JSON
	At               Position
	// Generated reports that Eventbook made the example from the schema.
	Generated bool
	// Unpinned reports that only its folder ties the example to the event. It is no part of the pin.
	Unpinned bool
}

// Link points to documentation elsewhere.
type Link struct {
	Title, URL string
}
