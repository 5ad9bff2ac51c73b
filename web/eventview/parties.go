package eventview

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/wording"
)

// PartyCounts counts the services on each side, as in "1 publisher · 2 subscribers".
func (v *View) PartyCounts() string {
	count := func(parties []catalog.Party, noun string) string {
		if len(parties) == 0 {
			return "no known " + noun
		}
		return wording.Count(len(catalog.ServicesOf(parties)), noun)
	}
	return wording.Capitalize(count(v.Publishers, "publisher")) + " · " + count(v.Subscribers, "subscriber")
}

// DistinctParties drops a party that repeats the one before it, as happens when two
// files describe one service.
func DistinctParties(parties []catalog.Party) []catalog.Party {
	key := func(p catalog.Party) [5]string {
		route := cmp.Or(p.Use.Route, &catalog.Route{})
		return [...]string{p.Service.ID, p.Use.Operation, p.Use.Summary, p.Use.Description, route.Address}
	}
	return slices.CompactFunc(slices.Clone(parties), func(a, b catalog.Party) bool {
		return key(a) == key(b) && b.Use.Consumer.Purpose == nil && !HasTerms(b.Use)
	})
}

// Exchange is the place of an event in a request and its reply.
type Exchange struct {
	Requests, Replies []*catalog.Event
}

// Exchange finds the requests that the event answers and the replies that it
// gets, as its own service describes them.
func (v *View) Exchange() Exchange {
	own := usesBy(v.Event, v.Service)
	var found Exchange
	for _, other := range slices.Concat(v.Service.Sends, v.Service.Receives) {
		theirs := usesBy(other, v.Service)
		if repliesTo(own, theirs) && !slices.Contains(found.Requests, other) {
			found.Requests = append(found.Requests, other)
		}
		if repliesTo(theirs, own) && !slices.Contains(found.Replies, other) {
			found.Replies = append(found.Replies, other)
		}
	}
	return found
}

func usesBy(event *catalog.Event, service *catalog.Service) []*catalog.Use {
	var uses []*catalog.Use
	for _, parties := range [][]catalog.Party{event.Publishers, event.Subscribers} {
		for _, party := range parties {
			if party.Service == service {
				uses = append(uses, party.Use)
			}
		}
	}
	return uses
}

func repliesTo(replies, requests []*catalog.Use) bool {
	return slices.ContainsFunc(replies, func(reply *catalog.Use) bool {
		return slices.ContainsFunc(requests, func(request *catalog.Use) bool { return slices.Contains(reply.RepliesTo, request.Message) })
	})
}

// HasTerms reports whether there is anything to list below a party's purpose.
func HasTerms(use *catalog.Use) bool {
	c := use.Consumer
	return cmp.Or(c.Versions, c.Deduplication, c.Expiry, c.Replay, c.ConsumerGroup) != nil || c.Exits != nil ||
		len(c.Uses)+len(use.Security) > 0 || HasSettings(use.Bindings) || use.ReplyAddress != ""
}

// ShowsPartyChannel reports whether a party's channel is worth naming: with one,
// it goes without saying, unless there is nothing else to say of a publisher.
func (v *View) ShowsPartyChannel(use *catalog.Use) bool {
	bare := use.Action == catalog.Send && use.Operation == ""
	return (len(v.Channels) > 1 || bare) && use.Route != nil && use.Route.Address != ""
}

// PartyDescriptions returns what a party says of its part.
func PartyDescriptions(use *catalog.Use) []string {
	texts := slices.Compact([]string{use.Consumer.Purpose.Get(), use.Summary, use.Description})
	return slices.DeleteFunc(texts, func(text string) bool { return strings.TrimSpace(text) == "" })
}
