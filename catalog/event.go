package catalog

import (
	"cmp"
	"slices"
	"strings"
)

// Event is one version of an event, joined across every file that mentions it.
type Event struct {
	// ID is service/slug. All versions of an event share it.
	ID string
	// Service is the service that the event lives under.
	Service *Service
	// Message is the definition that counts: the publisher's, where there is one.
	Message *Message
	// Contract is the whole contract: the manual's front matter over the
	// message, over its channel, over its service.
	Contract Contract
	// PinnedContract, if set, is what pins cover in its place. It has the lifecycle of the first channel.
	PinnedContract *Contract
	// Owner and Domain are nil when not stated. Contract.Owner says where the owner came from.
	Owner  *Team
	Domain *Domain
	// Channels are those on which it travels, the publisher's first.
	Channels    []EventChannel
	Publishers  []Party
	Subscribers []Party
	// Listeners receive on one of its channels, and name no message there that
	// anybody sends. They may be subscribers who know the event by another name.
	Listeners []Party
	// OtherSenders holds the event as each further service that sends it describes
	// it, with that service's own copy of the message, channels and promises.
	OtherSenders []*Event
	// Copies holds the definitions that were merged into Message, since they repeat each other.
	Copies []*Message
	// Examples holds the message's own and those in example files.
	Examples []Example
	// Manual is the event's own. Its service may have another.
	Manual *Manual
	// FieldKeys holds the field keys that the manual states by path.
	FieldKeys map[string]*FieldContract
	// KeyFile is the schema of the Kafka key where it lies in a file beside the payload's, or nil. No pin covers it.
	KeyFile Schema
	// Versions lists the versions that lie side by side in the tree, this one
	// among them, latest first.
	Versions []*Event
	// Findings are those of the readers that affect the event.
	Findings Findings
	// Revision changes whenever anything above does, and often when nothing
	// does. It is a key for caches, not a version.
	Revision Digest
	// Unreadable is set when a file of the event cannot be read now, so that all of
	// the above is its last good contract. It says what is wrong, and where.
	Unreadable *Finding
	// AsWritten is what can be read of such an event now, if anything.
	AsWritten *Event
	// Historical is set for a state that only git still has.
	Historical *Historical
}

// Historical says what has become of a state that is read from git.
type Historical struct {
	// Path is that of the state's page.
	Path string
	// Removed reports that the whole event has been removed.
	Removed bool
	// Current is the version in today's files that carries this state on: the same
	// version, or the one that it was raised to. It is nil if that was withdrawn.
	Current *Event
}

// Party is a service that sends or receives an event. A service appears once
// for each operation and channel.
type Party struct {
	Service *Service
	// Use holds the consumer contract and the party's own copy of the message.
	Use *Use
}

// EventChannel is a channel that carries an event.
type EventChannel struct {
	// Channel is nil when the address is unstated.
	Channel *Channel
	// Route is the description that goes with this event.
	Route *Route
	// Foreign reports that only a subscriber or another publisher names the channel.
	Foreign bool
	// Contract is the event's contract as it holds on this channel. It is set only
	// where the event's own service names several, and not for a foreign one.
	Contract *Contract
}

// Contracts returns the event's own contract, and then those that hold on its further channels and for its other senders.
func (e *Event) Contracts() []*Contract {
	var all []*Contract
	for _, sent := range append([]*Event{e}, e.OtherSenders...) {
		all = append(all, &sent.Contract)
		for _, channel := range sent.Channels {
			if channel.Contract != nil {
				all = append(all, channel.Contract)
			}
		}
	}
	return all
}

// Name returns the event's name as its contract spells it.
func (e *Event) Name() string { return e.Message.Name }

// Title returns the event's title, or else its name.
func (e *Event) Title() string { return cmp.Or(e.Message.Caption, e.Message.Title, e.Message.Name) }

// maxLabelWords is the most words of a title that still names an event, and does not describe it.
const maxLabelWords = 6

// Label returns what navigation and maps call the event: its title, or its name
// where the title is a whole sentence.
func (e *Event) Label() string {
	title := e.Title()
	spaces := strings.Count(title, " ")
	isSentence := spaces >= maxLabelWords || spaces > 1 && strings.HasSuffix(title, ".")
	if isSentence && strings.Count(e.Name(), " ") < spaces {
		return e.Name()
	}
	return title
}

// Spec names the format of the event's own document, as in "AsyncAPI 3.1.0". Its service may have others too.
func (e *Event) Spec() string { return cmp.Or(e.Message.Spec, e.Service.Spec) }

// Version returns the payload's version, or "".
func (e *Event) Version() string { return e.Contract.Version.Get() }

// Status returns the event's status on a given day. A state from git has the
// status that its version has now, and is retired if that version is gone.
func (e *Event) Status(today Date) Status {
	if e.Historical != nil && e.Historical.Current == nil {
		return Retired
	}
	return e.Lifecycle().StatusOn(today)
}

// Lifecycle returns the contract whose status and deprecation hold for the event
// now. Only for a state from git is that another contract than its own.
func (e *Event) Lifecycle() *Contract {
	if e.Historical == nil || e.Historical.Current == nil {
		return &e.Contract
	}
	current := e.Historical.Current
	if current.Version() != e.Version() && e.Contract.announcesEnd() && !current.Contract.announcesEnd() {
		// A new version in the place of a deprecated one does not bring the old one back.
		return &e.Contract
	}
	return &current.Contract
}

// Latest returns the latest version of the event in the tree.
func (e *Event) Latest() *Event { return e.Versions[0] }

// AtVersion returns a version of the event that lies in the tree, or nil.
func (e *Event) AtVersion(version string) *Event {
	for _, other := range e.Versions {
		if other.Version() == version {
			return other
		}
	}
	return nil
}

// Fields unfolds the payload. The result is not kept, to save memory.
func (e *Event) Fields() Table { return Rows(e.Message.Payload, e.FieldKeys) }

// Headers unfolds the headers.
func (e *Event) Headers() Table { return Rows(e.Message.Headers, nil) }

// Format returns the payload's format, or "" when there is no payload.
func (e *Event) Format() Format {
	if e.Message.Payload == nil {
		return ""
	}
	return e.Message.Payload.Format()
}

// ServicesOf returns the services of the parties, each once, in order.
func ServicesOf(parties []Party) []*Service {
	var services []*Service
	for i, party := range parties {
		// Parties are sorted by service.
		if i == 0 || parties[i-1].Service != party.Service {
			services = append(services, party.Service)
		}
	}
	return services
}

// Addresses returns those that the event's own service names, sorted, as one text.
func (e *Event) Addresses() string {
	var all []string
	for _, carriage := range e.Channels {
		if carriage.Route.Address != "" && !carriage.Foreign {
			all = append(all, carriage.Route.Address)
		}
	}
	slices.Sort(all)
	return strings.Join(all, ", ")
}
