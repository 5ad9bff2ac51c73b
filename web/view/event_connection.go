package view

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// mostAtAGlance is how many channels the head of an event's page names.
const mostAtAGlance = 2

// serversOf returns the servers of an event's channels, each once.
func serversOf(event *catalog.Event) []*catalog.Server {
	routes := make([]*catalog.Route, len(event.Channels))
	for i, carriage := range event.Channels {
		routes[i] = carriage.Route
	}
	return serversOn(routes)
}

func serversOn(routes []*catalog.Route) []*catalog.Server {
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

// hasConnection reports whether there is more to say of channels and servers than the head does.
func (v *eventView) hasConnection() bool {
	return len(v.servers) > 0 || len(v.Channels) > mostAtAGlance || slices.ContainsFunc(v.Channels, func(c catalog.Carriage) bool {
		return v.words.remains(c.Route.Description) || len(c.Route.Parameters) > 0 || hasSettings(c.Route.Bindings)
	})
}

// serverSummary returns a server's protocol and name, as in "kafka 3.5 · production".
func serverSummary(server *catalog.Server) string {
	return joinStated(" · ", joinStated(" ", server.Protocol, server.ProtocolVersion), server.Name)
}

func hasSettings(bindings []catalog.Binding) bool {
	return slices.ContainsFunc(bindings, func(b catalog.Binding) bool { return len(b.Settings) > 0 })
}

// securityName returns a scheme's type, with its name where that says more.
func securityName(scheme catalog.Security) string {
	if scheme.Name == "" || scheme.Type == "" || strings.EqualFold(scheme.Name, scheme.Type) {
		return cmp.Or(scheme.Type, scheme.Name)
	}
	return scheme.Type + " (" + scheme.Name + ")"
}
