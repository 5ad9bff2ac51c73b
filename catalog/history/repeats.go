package history

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// maxStatesOfRepeats is the most states of the files that repeat an event that are tried.
const maxStatesOfRepeats = 100

// statesOfRepeats returns the states in which each file that repeats an event, which may
// be nil, defines it by itself. The latest come first.
//
// Such a file was an event of its own for as long as it was not known for a repeat.
func (h *History) statesOfRepeats(latest *catalog.Event) (states []unlistedState) {
	if latest == nil {
		return nil
	}
	repeats := repeatsOf(latest)
	if len(repeats) == 0 || len(h.log.steps) == 0 {
		return nil
	}
	isMeant := func(event *catalog.Event) bool {
		return slices.ContainsFunc(repeats, func(r repeat) bool { return r.defines(event) })
	}
	// Its manual and its owner may come from anywhere, so the latest state is also tried with all other files.
	for _, hidden := range outrankingFiles(latest) {
		others := slices.DeleteFunc(slices.Sorted(slices.Values(h.head.Considered())), func(file string) bool { return hidden[file] })
		states = append(states, unlistedState{files: others, commit: h.log.steps[0].withoutFiles(), isMeant: isMeant})
	}
	for _, r := range repeats {
		for i, edit := range h.log.edits[r.file] {
			at := state{position: edit.position}
			if i == 0 {
				// The last content is tried in the latest commits, since what it refers to may have changed.
				at.position = 0
			}
			states = append(states, unlistedState{state: at, files: []string{r.file}, commit: h.log.steps[edit.position].withoutFiles(), isMeant: r.defines})
		}
	}
	slices.SortStableFunc(states, func(a, b unlistedState) int { return cmp.Compare(a.position, b.position) })
	return states[:min(len(states), maxStatesOfRepeats)]
}

// outrankingFiles returns the sets of files without which a repeat comes to light: those that
// define the event, and those together with any others that would take their place by its key.
func outrankingFiles(latest *catalog.Event) []fileSet {
	own, withSameKey := fileSet{}, fileSet{}
	for _, version := range latest.Versions {
		own.add(version.Message.At.File)
		withSameKey.add(version.Message.At.File)
		for _, message := range version.Copies {
			if message.Key != "" && message.Key == version.Message.Key {
				withSameKey.add(message.At.File)
			}
		}
	}
	if len(withSameKey) == len(own) {
		return []fileSet{own}
	}
	return []fileSet{own, withSameKey}
}

// repeat is a definition in a file, known by the name of its message or by that of its type.
type repeat struct{ file, message, typeName string }

func (r repeat) defines(event *catalog.Event) bool {
	m := event.Message
	if r.message != "" {
		return m.At.File == r.file && m.Name == r.message
	}
	return m.At.File == r.file && m.Payload != nil && m.Payload.Root().Name == r.typeName
}

// repeatsOf lists an event's copies, the definitions that its parties have of it, and the files of its payloads.
func repeatsOf(latest *catalog.Event) (repeats []repeat) {
	seen := map[repeat]bool{}
	for _, version := range latest.Versions {
		var found []repeat
		for _, message := range version.Copies {
			found = append(found, repeat{file: message.At.File, message: message.Name})
		}
		for _, party := range slices.Concat(version.Publishers, version.Subscribers) {
			if message := party.Use.Message; message != nil {
				found = append(found, repeat{file: message.At.File, message: message.Name})
			}
		}
		if payload := version.Message.Payload; payload != nil {
			found = append(found, repeat{file: payload.Position().File, typeName: payload.Root().Name})
		}
		for _, r := range found {
			if r.file != version.Message.At.File && !seen[r] {
				seen[r] = true
				repeats = append(repeats, r)
			}
		}
	}
	return repeats
}
