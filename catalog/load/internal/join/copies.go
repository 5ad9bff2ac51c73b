package join

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// linkCopies leads the files of copies, and the ids that they would have as
// events of their own, to the events that they repeat.
func (j *joiner) linkCopies() {
	if len(j.snapshot.Copies) == 0 {
		return
	}
	definedAt := make(map[catalog.Position]*eventBuilder, len(j.builders))
	for _, d := range j.builders {
		// A subscriber's own definition stands for the event that it was joined to.
		for _, party := range slices.Concat(d.Publishers, d.Subscribers) {
			if message := party.Use.Message; message != nil && definedAt[message.At] == nil {
				definedAt[message.At] = d
			}
		}
		definedAt[d.Message.At] = d
	}
	serviceOfFile := make(map[string]string, len(j.serviceOf))
	for part, service := range j.serviceOf {
		serviceOfFile[part.File] = service.ID
	}
	for _, repeated := range j.snapshot.Copies {
		original := definedAt[repeated.Original.At]
		if original == nil {
			continue
		}
		original.Copies = append(original.Copies, repeated.Message, repeated.Original)
		if _, known := j.snapshot.Pages[repeated.File]; !known {
			j.snapshot.Pages[repeated.File] = original.Path()
		}
		for _, id := range idsAsCopy(repeated, original, serviceOfFile) {
			if j.snapshot.Event(id) == nil && !slices.Contains(j.snapshot.Aliases[id], original.Latest()) {
				j.snapshot.Aliases[id] = append(j.snapshot.Aliases[id], original.Latest())
			}
		}
	}
}

// idsAsCopy returns the ids that a copy and its original have while they differ
// too much to be merged. Links may have been made in that time.
func idsAsCopy(repeated catalog.Copy, original *eventBuilder, serviceOfFile map[string]string) (ids []string) {
	for _, message := range []*catalog.Message{repeated.Message, repeated.Original} {
		home := cmp.Or(serviceOfFile[repeated.File], original.home.ID)
		event := &catalog.Event{Message: message, Contract: original.Contract, Publishers: original.Publishers, Channels: original.Channels}
		if message.FileFormat.Kind == catalog.BareDefinition {
			home, event.Channels = slugOr(message.HomeService, "Events"), nil
			for _, route := range message.Routes {
				event.Channels = append(event.Channels, catalog.EventChannel{Route: route})
			}
		}
		id := home + "/" + slugOr(message.Name)
		ids = append(ids, id)
		for _, trait := range idTraits {
			ids = append(ids, withSuffix(id, trait([]*eventBuilder{{Event: event}})))
		}
	}
	return ids
}

// filesOfCopies lists the files that repeat a message, by where the message is defined.
func (j *joiner) filesOfCopies() map[catalog.Position][]string {
	files := map[catalog.Position][]string{}
	for _, repeated := range j.snapshot.Copies {
		files[repeated.Original.At] = append(files[repeated.Original.At], repeated.File)
	}
	return files
}
