package change

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
)

// encrypted gives the protocols that differ from another only in how a client connects.
var encrypted = map[string]string{
	"kafka-secure": "kafka", "amqps": "amqp", "mqtts": "mqtt", "secure-mqtt": "mqtt",
	"https": "http", "wss": "ws", "stomps": "stomp", "pulsar+ssl": "pulsar",
}

func protocolOf(server *catalog.Server) string {
	protocol := strings.ToLower(server.Protocol)
	return cmp.Or(encrypted[protocol], protocol)
}

// protocolsOf returns the protocols of the servers that carry an event, and the position of the first.
func protocolsOf(event *catalog.Event) (protocols []string, at catalog.Position) {
	for _, route := range routesOf(event) {
		for _, server := range route.Servers {
			if protocol := protocolOf(server); protocol != "" {
				protocols, at = append(protocols, protocol), cmp.Or(at, server.At)
			}
		}
	}
	return sortedSet(protocols), at
}

// boundProtocols returns the protocols that an event's channels name by themselves, without a server.
func boundProtocols(event *catalog.Event) (protocols []string) {
	for _, route := range routesOf(event) {
		for _, binding := range route.Bindings {
			protocols = append(protocols, protocolOf(&catalog.Server{Protocol: binding.Protocol}))
		}
	}
	return sortedSet(protocols)
}

// compareProtocols compares the protocols over which an event can be had at all.
func (c *connectionDiff) compareProtocols(whole location) {
	olds, oldPos := protocolsOf(c.pair.Before)
	news, newPos := protocolsOf(c.pair.After)
	if olds == nil && news == nil {
		// A binding that comes or goes says nothing of the protocol, but one that gives way to another does.
		if olds, news = boundProtocols(c.pair.Before), boundProtocols(c.pair.After); olds == nil || without(news, olds) == nil {
			return
		}
	}
	if !slices.Equal(olds, news) {
		lost := news != nil && without(olds, news) != nil
		c.addValueChange(whole.forKey("protocol").withPositions(oldPos, newPos), breakingIf(lost), "the protocol", strings.Join(olds, ", "), strings.Join(news, ", "))
	}
}

// compareServers compares the servers of one channel. A host is a matter of
// deployment, and is left to the comparison of files.
func (c *connectionDiff) compareServers(at location, olds, news []*catalog.Server) {
	m := matcher[catalog.Server]{olds: slices.Clone(olds), news: slices.Clone(news)}
	m.by(func(server *catalog.Server) string { return server.Name })
	m.by(func(server *catalog.Server) string { return server.Host })
	m.inOrder(protocolOf)
	for _, match := range m.matches {
		old, now := match.old, match.now
		here, name := at.withPositions(old.At, now.At), "the server "+now.Name
		if protocolOf(old) != protocolOf(now) {
			c.addServerProtocolChange(here.forKey("protocol"), name, old, now)
			continue
		}
		if speaksAnotherGeneration(old, now) {
			c.compareExact(here.forKey("protocolVersion"), "the protocol's version on "+name, old.ProtocolVersion, now.ProtocolVersion)
		}
		was, is := serverPath(old), serverPath(now)
		if withoutParameterNames(was) != withoutParameterNames(is) {
			c.add(here.forKey("server.path"), Breaking, AddressChanged, "the path on %s changes from %s to %s.", name, was, is).setValues(was, is)
		} else {
			marks := placeholder.FindAllString(is, -1)
			for i, mark := range placeholder.FindAllString(was, -1) {
				c.compareParameter(here.forKey("server.path"), is, marks[i], parameterAt(old.Variables, mark), parameterAt(now.Variables, marks[i]))
			}
		}
		c.compareSecurity(here, name, old.Security, now.Security)
		c.compareBindings(here, old.Bindings, now.Bindings)
	}
}

// speaksAnotherGeneration reports whether a server has another major version of its protocol, as from
// AMQP 0-9-1 to 1.0. With other protocols, clients negotiate or the number is the broker's release.
func speaksAnotherGeneration(old, now *catalog.Server) bool {
	was, is := majorNumber.FindString(old.ProtocolVersion), majorNumber.FindString(now.ProtocolVersion)
	return was != "" && is != "" && was != is && slices.Contains([]string{"amqp", "mqtt"}, protocolOf(now))
}

var majorNumber = regexp.MustCompile(`\d+`)

// addServerProtocolChange lists one server's new protocol, unless the event has lost the old one altogether.
func (c *connectionDiff) addServerProtocolChange(at location, name string, old, now *catalog.Server) {
	if protocols, _ := protocolsOf(c.pair.After); slices.Contains(protocols, protocolOf(old)) {
		c.compareExact(at, "the protocol of "+name, old.Protocol, now.Protocol)
	}
}

// hostPath finds the path after a host. With AMQP that is the virtual host.
var hostPath = regexp.MustCompile(`^[^/]*(/[^/][^,?]*)`)

func serverPath(server *catalog.Server) string {
	// A scheme's slashes start no path.
	match := hostPath.FindStringSubmatch(strings.ReplaceAll(server.Host, "://", ":"))
	if match == nil {
		return "/"
	}
	return strings.TrimSuffix(match[1], "/")
}

// compareSecurity compares two lists of ways to authenticate, of which a client needs one.
func (c *connectionDiff) compareSecurity(at location, holder string, olds, news []catalog.Security) {
	at = at.forKey("security")
	switch {
	case len(olds) == 0 && len(news) > 0:
		c.add(at, Breaking, PromiseChanged, "%s now asks for authentication, by %s.", holder, schemeTypes(news)).setValues("", schemeTypes(news))
		return
	case len(olds) > 0 && len(news) == 0:
		c.add(at, Safe, PromiseChanged, "%s no longer asks for authentication.", holder).setValues(schemeTypes(olds), "")
		return
	}
	m := matcher[catalog.Security]{olds: pointers(olds), news: pointers(news)}
	m.inOrder(func(s *catalog.Security) string { return s.Type + " " + s.Name })
	m.inOrder(func(s *catalog.Security) string { return s.Type })
	for _, match := range m.matches {
		c.compareScheme(at, holder, match.old, match.now)
	}
	if len(m.olds)+len(m.news) > 0 && schemeTypes(olds) != schemeTypes(news) {
		c.addValueChange(at, breakingIf(len(m.olds) > 0), "the authentication of "+holder, schemeTypes(olds), schemeTypes(news))
	}
}

func pointers[T any](values []T) []*T {
	all := make([]*T, len(values))
	for i := range values {
		all[i] = &values[i]
	}
	return all
}

func schemeTypes(schemes []catalog.Security) string {
	types := make([]string, len(schemes))
	for i, scheme := range schemes {
		types[i] = cmp.Or(scheme.Type, scheme.Name)
	}
	slices.Sort(types)
	return strings.Join(types, " or ")
}

// compareScheme compares one way to authenticate: the scopes that it asks for, and its settings.
func (c *connectionDiff) compareScheme(at location, holder string, old, now *catalog.Security) {
	name := " for " + now.Type + " on " + holder
	if added := without(now.Scopes, old.Scopes); added != nil || without(old.Scopes, now.Scopes) != nil {
		c.addValueChange(at, breakingIf(added != nil), "the list of scopes"+name, strings.Join(old.Scopes, ", "), strings.Join(now.Scopes, ", "))
	}
	olds, news := schemeSettings(old), schemeSettings(now)
	for _, key := range sortedSet(slices.AppendSeq(slices.Collect(maps.Keys(olds)), maps.Keys(news))) {
		c.compareExact(at, "the setting "+key+name, olds[key], news[key])
	}
}

// schemeSettings returns the settings that a client acts on. The text beside a scope only describes it.
func schemeSettings(scheme *catalog.Security) map[string]string {
	settings := map[string]string{}
	for _, setting := range scheme.Settings {
		switch key := setting.Key; {
		case slices.ContainsFunc(strings.Split(key, "."), isExtensionKey), key == "bearerFormat":
		case strings.Contains(key, ".scopes.") || strings.Contains(key, ".availableScopes."):
			settings[key] = "offered"
		default:
			settings[key] = setting.Value
		}
	}
	return settings
}
