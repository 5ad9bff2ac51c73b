package view

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/wording"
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

// ServerSummary returns a server's protocol and name, as in "kafka 3.5 · production".
func ServerSummary(server *catalog.Server) string {
	return wording.Join(" · ", wording.Join(" ", server.Protocol, server.ProtocolVersion), server.Name)
}

// HasSettings reports whether any binding says more than its protocol.
func HasSettings(bindings []catalog.Binding) bool {
	return slices.ContainsFunc(bindings, func(b catalog.Binding) bool { return len(b.Settings) > 0 })
}

// SecurityName returns a scheme's type, with its name where that says more.
func SecurityName(scheme catalog.Security) string {
	if scheme.Name == "" || scheme.Type == "" || strings.EqualFold(scheme.Name, scheme.Type) {
		return cmp.Or(scheme.Type, scheme.Name)
	}
	return scheme.Type + " (" + scheme.Name + ")"
}
