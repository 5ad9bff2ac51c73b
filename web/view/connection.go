package view

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/web/wording"
)

// ServerSummary returns a server's protocol and name, as in "kafka 3.5 · production".
func ServerSummary(server *catalog.Server) string {
	protocol := wording.Join(" ", server.Protocol, server.ProtocolVersion)
	if strings.EqualFold(server.Name, server.Protocol) || protocol != "" && strings.EqualFold(server.Name, server.Host) {
		return protocol
	}
	return wording.Join(" · ", protocol, server.Name)
}

// SecurityName returns a scheme's type, with its name where that says more.
func SecurityName(scheme catalog.Security) string {
	if scheme.Name == "" || scheme.Type == "" || strings.EqualFold(scheme.Name, scheme.Type) {
		return cmp.Or(scheme.Type, scheme.Name)
	}
	return scheme.Type + " (" + scheme.Name + ")"
}
