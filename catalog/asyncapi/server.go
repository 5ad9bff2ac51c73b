package asyncapi

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

var placeholder = regexp.MustCompile(`\{([^{}]+)\}`)

// server reads a server, or returns nil when there is none at that node.
func (r *reader) server(slot *document.Node) *catalog.Server {
	n := r.follow(slot)
	if known := r.servers[n]; known != nil || n.Kind() != document.Object {
		return known
	}
	server := &catalog.Server{
		Name:            cmp.Or(slot.Key, n.Key),
		Protocol:        r.text(n.Get("protocol")),
		ProtocolVersion: r.text(n.Get("protocolVersion")),
		Description:     cmp.Or(r.prose(n), r.text(n.Get("title"))),
		Variables:       r.parameters(n.Get("variables")),
		Security:        r.security(n.Get("security")),
		Bindings:        r.bindings(n.Get("bindings")),
		At:              n.Position(),
	}
	host := cmp.Or(n.Get("host"), n.Get("url"))
	server.Host = withoutPassword(strings.TrimPrefix(r.text(host), server.Protocol+"://"))
	if pathname := r.text(n.Get("pathname")); pathname != "" {
		server.Host = strings.TrimSuffix(server.Host, "/") + "/" + strings.TrimPrefix(pathname, "/")
	}
	r.checkPlaceholders(cmp.Or(host, n), server.Host, r.get(n, "variables"), "variables")
	r.servers[n] = server
	return server
}

// credentials matches a user and a password before a host. A {variable} is no password.
var credentials = regexp.MustCompile(`^((?:[\w+.-]+://)?)[^:/@]*:[^/{}]+@`)

// withoutPassword drops the credentials that generators copy from a broker's
// connection string, so that no page, search result or API answer repeats them.
func withoutPassword(host string) string { return credentials.ReplaceAllString(host, "$1") }

// parameters reads a channel's parameters or a server's variables. In AsyncAPI
// 2 a parameter keeps its values in a schema.
func (r *reader) parameters(n *document.Node) (parameters []catalog.Parameter) {
	for slot := range r.follow(n).Members() {
		parameter := r.follow(slot)
		values := cmp.Or(r.get(parameter, "schema"), parameter)
		parameters = append(parameters, catalog.Parameter{
			Name:        slot.Key,
			Description: r.text(cmp.Or(parameter.Get("description"), values.Get("description"))),
			Default:     r.text(values.Get("default")),
			Location:    r.text(parameter.Get("location")),
			Values:      r.follow(cmp.Or(values.Get("enum"), values.Get("const"))).Strings(),
			Examples:    r.get(values, "examples").Strings(),
		})
	}
	return parameters
}

// checkPlaceholders compares the names in braces with those that are described.
func (r *reader) checkPlaceholders(at *document.Node, address string, described *document.Node, key string) {
	if !strings.Contains(address, "{") {
		return
	}
	held := map[string]bool{}
	for _, match := range placeholder.FindAllStringSubmatchIndex(address, -1) {
		name := address[match[2]:match[3]]
		// ${name} belongs to the application's own configuration.
		if held[name] = true; described.Get(name) == nil && !strings.HasSuffix(address[:match[0]], "$") {
			r.warningf(at, "The address holds {%s}, which is not listed under %s.", name, key)
			return
		}
	}
	for member := range described.Members() {
		if !held[member.Key] {
			r.warningf(member, "%s is listed under %s, but the address holds no {%[1]s}.", member.Key, key)
		}
	}
}

// security reads a list of schemes in AsyncAPI 3, or of their names in AsyncAPI 2.
func (r *reader) security(list *document.Node) (schemes []catalog.Security) {
	for item := range r.follow(list).Elements() {
		requirement := r.follow(item)
		if requirement.Get("type").Kind() == document.String {
			name := cmp.Or(requirement.Key, requirement.Get("type").Text)
			schemes = append(schemes, r.scheme(name, requirement, requirement.Get("scopes")))
			if r.version < firstOf3 {
				r.errorf(item, "In AsyncAPI 2, security lists the names of schemes, each with its scopes, and not the schemes themselves.")
			}
			continue
		}
		for scopes := range requirement.Members() {
			scheme := r.get(r.get(r.root, "components"), "securitySchemes").Get(scopes.Key)
			switch {
			case r.version >= firstOf3:
				r.errorf(scopes, "In AsyncAPI 3, security lists schemes or references to them, and not their names.")
			case scheme == nil:
				r.errorf(scopes, "There is no security scheme named %q under components.securitySchemes.", scopes.Key)
			}
			schemes = append(schemes, r.scheme(scopes.Key, r.follow(scheme), scopes))
		}
	}
	return schemes
}

func (r *reader) scheme(name string, n, scopes *document.Node) catalog.Security {
	settings := slices.DeleteFunc(r.settings(n), func(s catalog.Setting) bool {
		return s.Key == "type" || s.Key == "description" || s.Key == "scopes"
	})
	return catalog.Security{
		Name: name, Type: r.text(n.Get("type")), Description: r.text(n.Get("description")),
		Scopes: r.follow(scopes).Strings(), Settings: settings,
	}
}
