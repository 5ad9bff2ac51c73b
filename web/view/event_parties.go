package view

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

func (v *eventView) partyCounts() string {
	count := func(parties []catalog.Party, noun string) string {
		if len(parties) == 0 {
			return "no known " + noun
		}
		return catalog.Count(len(catalog.ServicesOf(parties)), noun)
	}
	return capitalised(count(v.Publishers, "publisher")) + " · " + count(v.Subscribers, "subscriber")
}

// distinct drops a party that repeats the one before it, as happens when two
// files describe one service.
func distinct(parties []catalog.Party) []catalog.Party {
	key := func(p catalog.Party) [5]string {
		route := cmp.Or(p.Use.Route, &catalog.Route{})
		return [...]string{p.Service.ID, p.Use.Operation, p.Use.Summary, p.Use.Description, route.Address}
	}
	return slices.CompactFunc(slices.Clone(parties), func(a, b catalog.Party) bool {
		return key(a) == key(b) && b.Use.Consumer.Purpose == nil && !hasTerms(b.Use)
	})
}

// pageOfParties pages through the publishers and then the subscribers.
func (v *eventView) pageOfParties() (publishers, subscribers []catalog.Party, pager Pager) {
	publishers = distinct(v.Publishers)
	parties, pager := Paginate(slices.Concat(publishers, distinct(v.Subscribers)), partiesPerPage, v.Query)
	pager.Fragment = "parties"
	n := min(max(len(publishers)-(pager.From-1), 0), len(parties))
	return parties[:n], parties[n:], pager
}

// exchange is the place of an event in a request and its reply.
type exchange struct {
	Requests, Replies []*catalog.Event
}

// exchange finds the requests that the event answers and the replies that it
// gets, as its own service describes them.
func (v *eventView) exchange() exchange {
	own := usesBy(v.Event.Event, v.Service)
	var found exchange
	for _, other := range slices.Concat(v.Service.Sends, v.Service.Receives) {
		theirs := usesBy(other, v.Service)
		if answers(own, theirs) && !slices.Contains(found.Requests, other) {
			found.Requests = append(found.Requests, other)
		}
		if answers(theirs, own) && !slices.Contains(found.Replies, other) {
			found.Replies = append(found.Replies, other)
		}
	}
	return exchange{first(found.Requests, mostNeighbours), first(found.Replies, mostNeighbours)}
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

func answers(replies, requests []*catalog.Use) bool {
	return slices.ContainsFunc(replies, func(reply *catalog.Use) bool {
		return slices.ContainsFunc(requests, func(request *catalog.Use) bool { return slices.Contains(reply.RepliesTo, request.Message) })
	})
}

// hasTerms reports whether there is anything to list below a party's purpose.
func hasTerms(use *catalog.Use) bool {
	c := use.Consumer
	return cmp.Or(c.Versions, c.Deduplication, c.Expiry, c.Replay, c.ConsumerGroup) != nil || c.Exits != nil ||
		len(c.Uses)+len(use.Security) > 0 || hasSettings(use.Bindings) || use.ReplyAddress != ""
}

// namesChannel reports whether a party's channel is worth naming: with one,
// it goes without saying, unless there is nothing else to say of a publisher.
func (v *eventView) namesChannel(use *catalog.Use) bool {
	bare := use.Action == catalog.Send && use.Operation == ""
	return (len(v.Channels) > 1 || bare) && use.Route != nil && use.Route.Address != ""
}

// partyWords returns what a party says of its part, without what the page has said already.
func (v *eventView) partyWords(use *catalog.Use) []string {
	texts := slices.Compact([]string{use.Consumer.Purpose.Get(), use.Summary, use.Description})
	return slices.DeleteFunc(texts, func(text string) bool { return !v.words.remains(text) })
}
