package join

import (
	"cmp"
	"context"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
)

// claim is one definition as one file uses it.
type claim struct {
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
	service *service
	// own is the event that the claim has started or that it publishes.
	own *draft
}

// Memory is what a join has worked out of each part alone, for the next to use.
type Memory map[*catalog.Part][]claim

func newClaim(part *catalog.Part, message *catalog.Message) claim {
	c := claim{part: part, message: message, name: slugOr(message.Name), distance: 2}
	if envelope := message.ImpliedEnvelope(); envelope.Format != nil {
		c.envelope = new(envelope)
	}
	if message.At.File == part.File {
		c.distance = 0
	} else if within(message.At.File, path.Dir(part.File)) {
		c.distance = 1
	}
	return c
}

// claimsOf groups a part's uses by definition.
func claimsOf(part *catalog.Part) (claims []claim) {
	places := make(map[*catalog.Message]int, len(part.Uses))
	for _, use := range part.Uses {
		if use.Message == nil {
			continue
		}
		place, known := places[use.Message]
		if !known {
			place, places[use.Message], claims = len(claims), len(claims), append(claims, newClaim(part, use.Message))
		}
		c := &claims[place]
		c.uses, c.role = append(c.uses, use), cmp.Or(use.Role, c.role, use.Message.Role)
	}
	return claims
}

// claims returns those of all services, with those that hold their definition first.
func (j *joiner) claims() []*claim {
	parts := slices.DeleteFunc(slices.Clone(j.Parts), func(part *catalog.Part) bool { return j.serviceOf[part] == nil })
	slices.SortStableFunc(parts, func(a, b *catalog.Part) int { return cmp.Compare(j.serviceOf[a].ID, j.serviceOf[b].ID) })
	found, _ := parallel.Map(context.Background(), parts, func(part *catalog.Part) []claim {
		if known, remembered := j.Earlier[part]; remembered {
			return known
		}
		return claimsOf(part)
	})
	var ranked [3][]*claim
	for i, part := range parts {
		j.memory[part] = found[i]
		fresh, s := slices.Clone(found[i]), j.serviceOf[part]
		for n := range fresh {
			c := &fresh[n]
			c.service, ranked[c.distance] = s, append(ranked[c.distance], c)
		}
	}
	return slices.Concat(ranked[:]...)
}
