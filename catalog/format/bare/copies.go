package bare

import (
	"slices"

	"eventbook/catalog"
)

// firstCopies holds the first file that has each version of an event.
type firstCopies map[[2]string]*messageSlot

type messageSlot struct {
	part  *catalog.Part
	index int
	stem  string
}

// add puts a message into its part. Of two files with one version of one
// event, a copy or another rendering adds only its topic, and anything else is
// an event of its own.
func (v firstCopies) add(part *catalog.Part, stem string, message *catalog.Message) {
	key := [2]string{message.Key, message.Contract.Version.Get()}
	first := v[key]
	if first == nil {
		v[key] = &messageSlot{part, len(part.Messages), stem}
		part.Messages = append(part.Messages, message)
		return
	}
	if original := *first.part.Messages[first.index]; first.stem == stem || original.Payload.Digest() == message.Payload.Digest() {
		original.Routes = slices.Concat(original.Routes, message.Routes)
		first.part.Messages[first.index] = &original
		first.part.Digest = catalog.DigestOf(first.part.Digest.String(), part.File)
		return
	}
	namesake := *message
	// Namesakes with one stem are versions of one event again.
	namesake.Key += "/" + stem
	v.add(part, stem, &namesake)
}
