package eventview

import (
	"slices"

	"eventbook/catalog"
)

// ServersOn returns the servers of some routes, each once.
func ServersOn(routes []*catalog.Route) []*catalog.Server {
	var servers []*catalog.Server
	seen := map[[3]string]bool{}
	for _, route := range routes {
		for _, server := range route.Servers {
			if key := [3]string{server.Name, server.Host, server.Protocol}; !seen[key] {
				seen[key], servers = true, append(servers, server)
			}
		}
	}
	return servers
}

// serversOf returns the servers of an event's channels, each once.
func serversOf(event *catalog.Event) []*catalog.Server {
	routes := make([]*catalog.Route, len(event.Channels))
	for i, channel := range event.Channels {
		routes[i] = channel.Route
	}
	return ServersOn(routes)
}

// HasSettings reports whether any binding says more than its protocol.
func HasSettings(bindings []catalog.Binding) bool {
	return slices.ContainsFunc(bindings, func(b catalog.Binding) bool { return len(b.Settings) > 0 })
}
