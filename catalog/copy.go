package catalog

import (
	"cmp"
	"slices"
)

// Copy is a message that repeats another, as a generated or a bundled file
// repeats its source. Only the original is shown, and links to the copy lead there.
type Copy struct {
	Message, Original *Message
	// File and OriginalFile are those of the parts that hold the two.
	File, OriginalFile string
	// Routes are the channels on which a document repeats the message.
	Routes []*Route
	// WholeFile reports that File holds nothing but copies.
	WholeFile bool
}

// OtherDefinitions returns the event as each of its copies and further senders
// describes it, as a broken file does, and under its former name or version.
// A pin may have been made while one of those was shown.
func (e *Event) OtherDefinitions() []*Event {
	others := slices.Clone(e.OtherSenders)
	if e.AsWritten != nil {
		others = append(others, e.AsWritten)
	}
	if e.Message.FormerName != "" {
		former := e.UnderFormerName()
		former.Revision = DigestOf(e.Revision.String(), former.Pin())
		others = append(others, former)
	}
	if e.Message.FormerVersion != nil {
		former := *e
		former.Contract.Version = e.Message.FormerVersion
		former.Revision = DigestOf(e.Revision.String(), former.Pin())
		others = append(others, &former)
	}
	for _, message := range e.otherMessages() {
		other := *e
		other.Message, other.Versions = message, []*Event{&other}
		if e.Manual == e.Message.Manual {
			other.Manual = cmp.Or(message.Manual, e.Manual)
		}
		// The message's own examples come before those in files.
		other.Examples = slices.Concat(message.Examples, e.Examples[min(len(e.Message.Examples), len(e.Examples)):])
		if len(message.Routes) > 0 {
			other.Channels = slices.DeleteFunc(slices.Clone(e.Channels), func(c EventChannel) bool {
				return !slices.ContainsFunc(message.Routes, func(route *Route) bool { return route.Address == c.Route.Address })
			})
		}
		other.Revision = DigestOf(e.Revision.String(), other.Pin())
		others = append(others, &other)
		// While a copy was an event of its own, its subscribers may have been joined to the original.
		if sent := other.sentChannels(); len(sent) > 0 && len(sent) < len(other.Channels) {
			alone := other
			alone.Channels, alone.Versions = sent, []*Event{&alone}
			alone.Revision = DigestOf(e.Revision.String(), alone.Pin())
			others = append(others, &alone)
		}
	}
	return others
}

// otherMessages returns the event's copies, and the former readings of those and of its own message.
func (e *Event) otherMessages() []*Message {
	messages := slices.Clip(e.Copies)
	for _, message := range append(messages, e.Message) {
		if message.FormerReading != nil {
			messages = append(messages, message.FormerReading)
		}
	}
	return messages
}

// sentChannels returns the channels on which a publisher sends the event.
func (e *Event) sentChannels() []EventChannel {
	return slices.DeleteFunc(slices.Clone(e.Channels), func(c EventChannel) bool {
		return !slices.ContainsFunc(e.Publishers, func(p Party) bool { return p.Use.Route != nil && p.Use.Route.Address == c.Route.Address })
	})
}

// UnderFormerName returns the event as it was while its message went by its FormerName.
func (e *Event) UnderFormerName() *Event {
	former, message := *e, *e.Message
	former.Message, message.Name, message.FormerName = &message, message.FormerName, ""
	return &former
}
