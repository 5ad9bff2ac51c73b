package change

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// pairRenamed pairs the events that are gone with the new ones that are the same
// under another id. Those that are left over come back alone.
func pairRenamed(gone, added []*catalog.Event, after *catalog.Snapshot) (pairs []Pair) {
	paired := map[*catalog.Event]bool{}
	isNew := make(map[*catalog.Event]bool, len(added))
	for _, event := range added {
		isNew[event] = true
	}
	pair := func(old, event *catalog.Event) {
		paired[old], paired[event], pairs = true, true, append(pairs, Pair{Before: old, After: event})
	}
	for _, old := range gone {
		if named := after.Resolve(old.ID, nil); len(named) == 1 && isNew[named[0]] && !paired[named[0]] {
			pair(old, named[0])
		}
	}
	for _, like := range renameClues {
		if len(gone) == 0 || len(added) == 0 {
			break
		}
		olds, news := byTrait(gone, paired, like.trait), byTrait(added, paired, like.trait)
		for _, old := range gone {
			// Only a likeness that no other event shares is a rename.
			key := like.trait(old)
			if !paired[old] && len(olds[key]) == 1 && len(news[key]) == 1 && fieldOverlap(old, news[key][0]) >= like.overlap {
				pair(old, news[key][0])
			}
		}
	}
	for _, old := range gone {
		if !paired[old] {
			pairs = append(pairs, Pair{Before: old})
		}
	}
	for _, event := range added {
		if !paired[event] {
			pairs = append(pairs, Pair{After: event})
		}
	}
	return pairs
}

// renameClue is what an event keeps through a rename. A trait with an empty part is none.
type renameClue struct {
	trait func(*catalog.Event) [2]string
	// overlap is the share of their fields, in percent, that the two must also have in common.
	overlap int
}

// renameClues are tried in order, the surest first.
var renameClues = []renameClue{
	{trait: func(e *catalog.Event) [2]string { return [2]string{e.Message.At.File, e.Name()} }},
	{trait: func(e *catalog.Event) [2]string { return [2]string{catalog.Slug(e.Name()), e.Addresses()} }},
	{trait: func(e *catalog.Event) [2]string { return [2]string{catalog.Slug(e.Name()), fieldPaths(e)} }},
	{trait: func(e *catalog.Event) [2]string { return [2]string{e.Service.ID, e.Contract.Envelope.Type.Get()} }},
	{trait: func(e *catalog.Event) [2]string { return [2]string{e.Addresses(), fieldPaths(e)} }},
	{trait: func(e *catalog.Event) [2]string { return [2]string{e.Service.ID, ownPayload(e)} }},
	{trait: func(e *catalog.Event) [2]string { return [2]string{e.Service.ID, ownChannel(e)} }, overlap: 50},
	{trait: func(e *catalog.Event) [2]string { return [2]string{"name", catalog.Slug(e.Name())} }, overlap: 60},
	{trait: payloadFile, overlap: 50},
}

// payloadFile names a payload that has a file of its own, which a bare schema keeps when a document comes to carry it.
func payloadFile(e *catalog.Event) [2]string {
	m := e.Message
	if m.Payload == nil || m.Guess == nil && m.Payload.Position().File == m.At.File {
		return [2]string{}
	}
	return [2]string{m.Payload.Position().File, m.Payload.Root().Name}
}

// ownChannel returns the address of an event that has its channel to itself, or "".
func ownChannel(e *catalog.Event) string {
	if len(e.Channels) == 0 || e.Channels[0].Channel == nil || len(e.Channels[0].Channel.Events) > 1 {
		return ""
	}
	return e.Addresses()
}

// fieldOverlap returns the share of all their fields, in percent, that two events both have.
func fieldOverlap(a, b *catalog.Event) int {
	sides := map[string]int{}
	for side, event := range []*catalog.Event{a, b} {
		for _, row := range event.Fields().Rows {
			sides[row.Path] |= 1 << side
		}
	}
	shared := 0
	for _, in := range sides {
		if in == 1|2 {
			shared++
		}
	}
	return 100 * shared / max(len(sides), 1)
}

func byTrait(events []*catalog.Event, paired map[*catalog.Event]bool, trait func(*catalog.Event) [2]string) map[[2]string][]*catalog.Event {
	index := map[[2]string][]*catalog.Event{}
	for _, event := range events {
		if paired[event] {
			continue
		}
		if key := trait(event); key[0] != "" && key[1] != "" {
			index[key] = append(index[key], event)
		}
	}
	return index
}

func fieldPaths(e *catalog.Event) string {
	var paths []string
	for _, row := range e.Fields().Rows {
		paths = append(paths, row.Path+" "+row.Type.Label())
	}
	slices.Sort(paths)
	return strings.Join(paths, "\n")
}

// ownPayload is the payload's shape, if that is rich enough not to recur by chance.
func ownPayload(e *catalog.Event) string {
	const minFields = 2
	if len(e.Fields().Rows) < minFields {
		return ""
	}
	return fieldPaths(e)
}
