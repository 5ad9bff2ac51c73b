package asyncapi

import (
	"cmp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// server reads a server, or returns nil when there is none at that node.
func (r *reader) server(slot *document.Node) *catalog.Server {
	n := r.follow(slot)
	if known := r.servers[n]; known != nil || n.Kind() != document.Object {
		return known
	}
	r.secrets.SearchConnection(n)
	server := &catalog.Server{
		Name:            cmp.Or(slot.Key, n.Key),
		Protocol:        r.text(n.Get("protocol")),
		ProtocolVersion: r.text(n.Get("protocolVersion")),
		Description:     cmp.Or(r.summaryAndDescription(n), r.text(n.Get("title"))),
		Variables:       r.parameters(n.Get("variables")),
		Security:        r.security(n.Get("security")),
		Bindings:        r.bindings(n.Get("bindings")),
		At:              n.Position(),
	}
	host := cmp.Or(n.Get("host"), n.Get("url"))
	server.Host = strings.TrimPrefix(r.text(host), server.Protocol+"://")
	if pathname := r.text(n.Get("pathname")); pathname != "" {
		server.Host = strings.TrimSuffix(server.Host, "/") + "/" + strings.TrimPrefix(pathname, "/")
	}
	r.checkPlaceholders(cmp.Or(host, n), server.Host, r.get(n, "variables"), "variables")
	r.servers[n] = server
	return server
}

// channelServers reads names in AsyncAPI 2 and references in 3. A channel that
// lists none is on all the servers.
func (r *reader) channelServers(list *document.Node) (servers []*catalog.Server) {
	if list.Kind() != document.Array || len(list.Items) == 0 {
		return r.part.Application.Servers
	}
	for item := range list.Elements() {
		slot, named := item, item.Kind() == document.String
		if named {
			slot = r.get(r.root, "servers").Get(item.Text)
		}
		switch {
		case slot == nil:
			r.errorf(item, "There is no server named %q under servers.", item.Text)
		case r.version < firstOf3 && !named:
			r.errorf(item, "In AsyncAPI 2, a channel lists its servers by name.")
		case r.version >= firstOf3 && item.Ref() == nil:
			r.errorf(item, "In AsyncAPI 3, a channel lists its servers as references, such as $ref: '#/servers/production'.")
		case strings.HasPrefix(item.Ref().Str(), "#/components/") && item.File == r.root.File:
			r.warningf(item, "A channel must refer to a server under the top-level servers, not to one under components.")
		}
		if server := r.server(slot); server != nil {
			servers = append(servers, server)
		}
	}
	return servers
}
