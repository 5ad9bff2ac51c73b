package eventview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/textutil"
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
	text := wording.Capitalize(count(v.Publishers, "publisher")) + " · " + count(v.Subscribers, "subscriber")
	if listeners := catalog.ServicesOf(v.Listeners); len(listeners) > 0 {
		text += " · " + wording.Count(len(listeners), "listener")
	}
	others := map[*catalog.Service]bool{}
	for _, readers := range v.OtherVersionsReaders() {
		for _, service := range readers.Services {
			others[service] = true
		}
	}
	if len(others) > 0 {
		text += " · " + textutil.Number(len(others)) + " on other versions"
	}
	return text
}

// DistinctParties drops a party that says just what another does, as happens when two
// files describe one service.
func DistinctParties(parties []catalog.Party) []catalog.Party {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(parties), func(p catalog.Party) bool {
		key := p.Service.ID + "\n" + wordsOf(p.Use)
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
}

// wordsOf returns all that a page says of a use, without where it is written.
func wordsOf(use *catalog.Use) string {
	words := []any{use.Operation, PartyDescriptions(use), cmp.Or(use.Route, &catalog.Route{}).Address, use.ReplyAddress, use.Security}
	for _, promise := range use.Consumer.Promises() {
		for _, statement := range promise.Parts {
			words = append(words, statement.Key, statement.Text)
		}
	}
	for _, binding := range use.Bindings {
		words = append(words, binding.Protocol, binding.Settings)
	}
	return fmt.Sprintf("%q", words)
}

// ByService groups parties, which are sorted by service, into the operations of each.
func ByService(parties []catalog.Party) (groups [][]catalog.Party) {
	for i, party := range parties {
		if i == 0 || parties[i-1].Service != party.Service {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], party)
	}
	return groups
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
	return len(use.Consumer.Promises())+len(use.Security) > 0 || HasSettings(use.Bindings) || use.ReplyAddress != ""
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

// VersionReaders is another version of an event, with the services that read it and not the version on show.
type VersionReaders struct {
	Version  *catalog.Event
	Services []*catalog.Service
}

// OtherVersionsReaders returns those who subscribe to the event, but not to this version of it.
func (v *View) OtherVersionsReaders() (all []VersionReaders) {
	if len(v.Versions) == 1 {
		return nil
	}
	readsThis := map[*catalog.Service]bool{}
	for _, party := range v.Subscribers {
		readsThis[party.Service] = true
	}
	for _, version := range v.Versions {
		services := slices.DeleteFunc(catalog.ServicesOf(version.Subscribers), func(s *catalog.Service) bool { return readsThis[s] })
		if len(services) > 0 {
			all = append(all, VersionReaders{version, services})
		}
	}
	return all
}

// Text says who reads the version, and names at most limit services.
func (r VersionReaders) Text(today catalog.Date, limit int) Text {
	names := serviceLinks(r.Services)
	verb := " reads "
	if len(names) > 1 {
		verb = " read "
	}
	text := append(listed(names, limit), plain(verb), link("version "+wording.VersionLabel(r.Version.Version()), PathOf(r.Version)))
	if status := r.Version.Status(today); status != catalog.Active {
		text = append(text, plain(" ("+string(status)+")"))
	}
	return append(text, plain(", and not this one."))
}

// ListenersText says who may receive the event without saying so, and names at most limit services. It is empty if nobody does.
func (v *View) ListenersText(limit int) Text {
	names := serviceLinks(catalog.ServicesOf(v.Listeners))
	if len(names) == 0 {
		return nil
	}
	why := " may receive it too: that service listens on its channel, and names no message that is sent there."
	if len(names) > 1 {
		why = " may receive it too: they listen on its channel, and name no message that is sent there."
	}
	return append(listed(names, limit), plain(why))
}

func serviceLinks(services []*catalog.Service) Text {
	names := make(Text, len(services))
	for i, service := range services {
		names[i] = link(service.Title, service.Path())
	}
	return names
}
