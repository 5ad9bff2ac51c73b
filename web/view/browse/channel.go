package browse

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/eventview"
	"eventbook/web/view"
	"eventbook/web/wording"
)

// channelFacts is what the files that describe one channel say about it. Where
// they differ, a publisher's word counts, since its routes come first.
type channelFacts struct {
	// Described holds the routes whose descriptions differ.
	Described []*catalog.Route
	// Parameterised and Bound are the first routes with parameters and with bindings.
	Parameterised, Bound *catalog.Route
	Retention            catalog.Retention
	Servers              []*catalog.Server
	Protocols            []string
}

func mergeRoutes(channel *catalog.Channel) channelFacts {
	var facts channelFacts
	var contract catalog.Contract
	for _, route := range channel.Routes {
		repeated := slices.ContainsFunc(facts.Described, func(r *catalog.Route) bool { return r.Description == route.Description })
		if route.Description != "" && !repeated && len(facts.Described) < view.MaxNamed {
			facts.Described = append(facts.Described, route)
		}
		if len(route.Parameters) > 0 {
			facts.Parameterised = cmp.Or(facts.Parameterised, route)
		}
		if eventview.HasSettings(route.Bindings) {
			facts.Bound = cmp.Or(facts.Bound, route)
		}
		contract = contract.WithDefaults(catalog.Contract{Retention: route.Contract.Retention})
	}
	facts.Retention, facts.Servers = contract.Retention, eventview.ServersOn(channel.Routes)
	if facts.retention() == "" {
		facts.Retention = commonRetention(channel)
	}
	for _, server := range facts.Servers {
		if server.Protocol != "" {
			facts.Protocols = append(facts.Protocols, server.Protocol)
		}
	}
	slices.Sort(facts.Protocols)
	facts.Protocols = slices.Compact(facts.Protocols)
	return facts
}

func (f channelFacts) hasLongDescription() bool {
	return slices.ContainsFunc(f.Described, func(r *catalog.Route) bool { return isLong(r.Description) })
}

// commonRetention returns the retention that all events on a channel promise there, or none if they differ.
func commonRetention(channel *catalog.Channel) (common catalog.Retention) {
	for i, event := range channel.Events {
		retention := event.Contract.Retention
		for _, on := range event.Channels {
			if on.Channel == channel && on.Foreign {
				return catalog.Retention{}
			} else if on.Channel == channel && on.Contract != nil {
				retention = on.Contract.Retention
			}
		}
		if i > 0 && retentionText(retention) != retentionText(common) {
			return catalog.Retention{}
		}
		common = retention
	}
	return common
}

func (f channelFacts) excerpt() string {
	if len(f.Described) == 0 {
		return ""
	}
	return wording.Excerpt(f.Described[0].Description)
}

// retention says in a few words how long the channel keeps events, or returns "".
func (f channelFacts) retention() string { return retentionText(f.Retention) }

func retentionText(retention catalog.Retention) string {
	period := ""
	if retention.Period != nil {
		period = catalog.PeriodText(retention.Period.Value)
	}
	compacted := ""
	if strings.Contains(retention.Cleanup.Get(), "compact") {
		compacted = "compacted"
	}
	return wording.Join(", ", period, compacted)
}

// servicesOn returns the services that send and that receive on a channel, by id.
func servicesOn(channel *catalog.Channel) (senders, receivers []*catalog.Service) {
	// A use may name its channel by key alone.
	keys := map[string]bool{}
	for _, route := range channel.Routes {
		keys[route.Key] = route.Key != ""
	}
	on := func(services []*catalog.Service, parties []catalog.Party, onlyHere bool) []*catalog.Service {
		for _, party := range parties {
			route := party.Use.Route
			if route == nil && onlyHere || route != nil && (route.Address == channel.Address || route.Address == "" && keys[route.Key]) {
				services = append(services, party.Service)
			}
		}
		return services
	}
	for _, event := range channel.Events {
		for _, version := range event.Versions {
			// A party that names no channel uses the event's, if that has just one.
			onlyHere := len(version.Channels) == 1 && version.Channels[0].Channel == channel
			senders, receivers = on(senders, version.Publishers, onlyHere), on(receivers, version.Subscribers, onlyHere)
		}
	}
	for _, party := range channel.WithoutMessage {
		if party.Use.Action == catalog.Send {
			senders = append(senders, party.Service)
		} else {
			receivers = append(receivers, party.Service)
		}
	}
	byID := func(a, b *catalog.Service) int { return strings.Compare(a.ID, b.ID) }
	slices.SortFunc(senders, byID)
	slices.SortFunc(receivers, byID)
	return slices.Compact(senders), slices.Compact(receivers)
}

// ChannelPage shows an address, how to reach it, and all that travels on it.
func ChannelPage(p *view.Portal, channel *catalog.Channel, query url.Values) view.Page {
	facts := mergeRoutes(channel)
	var contents view.Contents
	contents.Add(true, "events", "Events")
	contents.Add(len(facts.Servers) > 0, "servers", "Servers")
	contents.Add(facts.hasLongDescription(), "about", "About")
	return view.Page{Title: channel.Address, Description: facts.excerpt(), Contents: contents, Body: channelBody(p, channel, facts, query)}
}
