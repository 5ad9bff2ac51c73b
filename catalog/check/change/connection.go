package change

import (
	"cmp"
	"mime"
	"slices"
	"strings"

	"eventbook/catalog"
)

// connectionDiff compares all that it takes to find and decode an event's
// messages: its addresses, servers, bindings and security.
type connectionDiff struct {
	changeList
	comparer *comparer
	pair     Pair
	// oldAddress and newAddress are those of the channel being compared.
	oldAddress, newAddress string
}

func (j *comparer) compareConnection(whole location, pair Pair) changeList {
	c := &connectionDiff{comparer: j, pair: pair}
	old, now := pair.Before.Message, pair.After.Message
	if !sameWords(old.ContentType, now.ContentType) {
		weaker := old.ContentType != "" && now.ContentType != "" && !readAlike(old.ContentType, now.ContentType)
		c.addValueChange(whole.forKey("contentType"), breakingIf(weaker), "the content type", old.ContentType, now.ContentType)
	}
	c.compareExact(whole.forKey("correlationId"), "the place of the correlation id", correlationOf(old), correlationOf(now))
	if old.UnreadFormat != "" && now.UnreadFormat != "" {
		c.compareExact(whole.forKey("schemaFormat"), "the format of the payload's schema", old.UnreadFormat, now.UnreadFormat)
	}
	c.compareBindings(whole, old.Bindings, now.Bindings)
	c.compareProtocols(whole)
	c.compareRoutes(whole)
	return c.distinct()
}

func breakingIf(breaks bool) Class {
	if breaks {
		return Breaking
	}
	return Safe
}

// compareExact compares a value of which any change is a break. To state it for the first time is safe.
func (fs *changeList) compareExact(at location, subject, was, is string) {
	if was != is {
		fs.addValueChange(at, breakingIf(was != ""), subject, was, is)
	}
}

func correlationOf(message *catalog.Message) string {
	if message.Correlation == nil {
		return ""
	}
	return message.Correlation.Location
}

// readAlike reports whether two content types agree in their media type, and in each parameter that both state, such as charset.
func readAlike(old, now string) bool {
	_, was, _ := mime.ParseMediaType(old)
	_, is, _ := mime.ParseMediaType(now)
	for name, value := range was {
		if other, stated := is[name]; stated && !strings.EqualFold(value, other) {
			return false
		}
	}
	return mediaType(old) == mediaType(now)
}

func mediaType(contentType string) string {
	name, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(name))
}

// compareOperations compares what the owner's operations on one channel say.
func (c *connectionDiff) compareOperations(at location, oldRoute, newRoute *catalog.Route) {
	old, now := operationsOn(c.pair.Before, oldRoute), operationsOn(c.pair.After, newRoute)
	if old != nil && now == nil {
		c.addWithdrawnChannel(at.withPositions(old.At, newRoute.At), oldRoute)
	}
	if old == nil || now == nil {
		return
	}
	at = at.withPositions(old.At, now.At)
	c.compareRequests(at, old.RepliesTo, now.RepliesTo)
	c.compareBindings(at, old.Bindings, now.Bindings)
	if newRoute.Webhook && len(old.Security) > 0 && len(now.Security) == 0 {
		c.add(at.forKey("security"), Breaking, PromiseChanged, "the webhook no longer proves who sends it, so a subscriber that checks will refuse it.").
			setValues(schemeTypes(old.Security), "")
	} else {
		c.compareSecurity(at, "the operation", old.Security, now.Security)
	}
	c.compareExact(at.forKey("reply.address"), "the place of the reply's address", old.ReplyAddress, now.ReplyAddress)
}

// addWithdrawnChannel fails a channel that still lists a message, although no operation offers it there any more.
func (c *connectionDiff) addWithdrawnChannel(at location, route *catalog.Route) {
	name, verb := route.Label(), "sent to"
	if at.sendersSide {
		verb = "received on"
	}
	// The publisher that a bare schema names need not be the service that it lives under.
	stillOffered := slices.ContainsFunc(providers(c.pair.After), func(party catalog.Party) bool { return usesRoute(party.Use, route) })
	if !stillOffered && len(providers(c.pair.After)) > 0 && receiverOwns(c.pair.Before) == receiverOwns(c.pair.After) && c.pair.Before.Service.ID == c.pair.After.Service.ID {
		f := c.add(at.forKey("address"), Breaking, AddressChanged, "the event is no longer %s %s, since no operation does so.", verb, name)
		f.Before, f.route = name, route
	}
}

// compareRequests fails a reply that no longer answers a request which its service still receives.
func (c *connectionDiff) compareRequests(at location, old, now []*catalog.Message) {
	for _, request := range old {
		answered := slices.ContainsFunc(now, func(m *catalog.Message) bool { return m.Name == request.Name })
		received := slices.ContainsFunc(c.pair.After.Service.Receives, func(e *catalog.Event) bool { return e.Name() == request.Name })
		if received && !answered {
			c.add(at.forKey("reply"), Breaking, PromiseChanged, "the message is no longer the reply to %s.", request.Name).setValues(request.Name, "")
		}
	}
}

// operationsOn merges into one the operations by which an event's own service
// offers it on a channel. It returns nil when there is none.
func operationsOn(event *catalog.Event, route *catalog.Route) (merged *catalog.Use) {
	for _, party := range providers(event) {
		use := party.Use
		if party.Service.ID != event.Service.ID && !receiverOwns(event) || !usesRoute(use, route) {
			continue
		}
		merged = cmp.Or(merged, &catalog.Use{At: use.At})
		merged.Bindings = slices.Concat(merged.Bindings, use.Bindings)
		merged.Security = slices.Concat(merged.Security, use.Security)
		merged.RepliesTo = slices.Concat(merged.RepliesTo, use.RepliesTo)
		merged.ReplyAddress = cmp.Or(merged.ReplyAddress, use.ReplyAddress)
	}
	return merged
}

// usesRoute reports whether an operation is on a route's address, or names no channel.
func usesRoute(use *catalog.Use, route *catalog.Route) bool {
	return use.Route == nil || addressPattern(use.Route) == addressPattern(route)
}

// sameConnection reports whether two versions agree in what their pins do not cover.
func (p Pair) sameConnection() bool {
	provided := p.provided()
	if provided != p && provided.Before.Pin() != provided.After.Pin() {
		return false
	}
	return !p.withdrawn() && len(new(comparer).compareConnection(location{part: Contract}, provided)) == 0
}

// compareChannelPromises compares the promises and the lifecycle that hold on one of an event's
// several channels, as far as they differ from the event's own.
func (c *connectionDiff) compareChannelPromises(at location, oldRoute, newRoute *catalog.Route) {
	onChannel := Pair{Before: asOnChannel(c.pair.Before, oldRoute), After: asOnChannel(c.pair.After, newRoute)}
	if onChannel.Before == c.pair.Before && onChannel.After == c.pair.After {
		return
	}
	var general, particular changeList
	general.comparePromises(at, c.pair)
	general.compareLifecycle(at, c.pair.Before, c.pair.After, c.comparer.today)
	particular.comparePromises(at, onChannel)
	particular.compareLifecycle(at, onChannel.Before, onChannel.After, c.comparer.today)
	for _, f := range particular {
		if !slices.ContainsFunc(general, func(other *pendingChange) bool { return other.Message == f.Message && other.After == f.After }) {
			f.Message, f.route = "On "+newRoute.Label()+": "+f.Message, oldRoute
			c.changeList = append(c.changeList, f)
		}
	}
}

// asOnChannel returns an event with the contract that it has on one of its channels.
func asOnChannel(event *catalog.Event, route *catalog.Route) *catalog.Event {
	for _, channel := range event.Channels {
		if channel.Route.Label() == route.Label() && channel.Contract != nil {
			onChannel := *event
			onChannel.Contract = *channel.Contract
			return &onChannel
		}
	}
	return event
}
