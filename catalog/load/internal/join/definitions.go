package join

import (
	"cmp"
	"context"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
)

// definitionUses is one definition as one file uses it.
type definitionUses struct {
	part    *catalog.Part
	message *catalog.Message
	uses    []*catalog.Use
	name    string
	role    catalog.Role
	// envelope is the one that the message's schemas imply, or nil.
	envelope *catalog.Envelope
	// distance is 0 when the document holds the definition, 1 when its folder does, and else 2.
	distance int

	// The rest belongs to one join.
	service *serviceBuilder
	// event is the event that the definition has started or that it publishes.
	event *eventBuilder
}

// Cache is what a join has worked out of each part alone, for the next to use.
type Cache map[*catalog.Part][]definitionUses

func newDefinitionUses(part *catalog.Part, message *catalog.Message) definitionUses {
	def := definitionUses{part: part, message: message, name: slugOr(message.Name), distance: 2}
	if envelope := message.ImpliedEnvelope(); envelope.Format != nil {
		def.envelope = new(envelope)
	}
	if message.At.File == part.File {
		def.distance = 0
	} else if isInFolder(message.At.File, path.Dir(part.File)) {
		def.distance = 1
	}
	return def
}

// groupUsesByDefinition groups a part's uses by definition.
func groupUsesByDefinition(part *catalog.Part) (definitions []definitionUses) {
	places := make(map[*catalog.Message]int, len(part.Uses))
	for _, use := range part.Uses {
		if use.Message == nil {
			continue
		}
		place, known := places[use.Message]
		if !known {
			place, places[use.Message], definitions = len(definitions), len(definitions), append(definitions, newDefinitionUses(part, use.Message))
		}
		def := &definitions[place]
		def.uses, def.role = append(def.uses, use), cmp.Or(use.Role, def.role, use.Message.Role)
	}
	return definitions
}

// rankedDefinitions returns those of all services, with those that hold their definition first.
func (j *joiner) rankedDefinitions() []*definitionUses {
	parts := slices.DeleteFunc(slices.Clone(j.Parts), func(part *catalog.Part) bool { return j.serviceOf[part] == nil })
	slices.SortStableFunc(parts, func(a, b *catalog.Part) int { return cmp.Compare(j.serviceOf[a].ID, j.serviceOf[b].ID) })
	found, _ := parallel.Map(context.Background(), parts, func(part *catalog.Part) []definitionUses {
		if known, remembered := j.Previous[part]; remembered {
			return known
		}
		return groupUsesByDefinition(part)
	})
	var ranked [3][]*definitionUses
	for i, part := range parts {
		j.cache[part] = found[i]
		fresh, s := slices.Clone(found[i]), j.serviceOf[part]
		for n := range fresh {
			def := &fresh[n]
			def.service, ranked[def.distance] = s, append(ranked[def.distance], def)
		}
	}
	return slices.Concat(ranked[:]...)
}
