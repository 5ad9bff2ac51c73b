package change

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change/internal/datadiff"
	"eventbook/catalog/document"
)

// coverage says which parts of a state's files the comparison of events answers
// for. It is worked out from the model alone, and so holds for every format.
type coverage struct {
	// compared has the schemas that are compared with a counterpart, and unpaired
	// those that come or go with their event. copies has those of subscribers.
	compared, unpaired, copies schemaSet
	// owners gives the events that a message, a channel or an operation belongs to.
	owners map[catalog.Position][]*catalog.Event
	// subscriptions marks the operations, messages and channels of those who only use an event.
	subscriptions map[catalog.Position]bool
	// values holds the texts of all addresses, bindings and the like that the model has.
	values map[string]bool
	// headers holds the names of all headers, in lower case.
	headers map[string]bool
	// changedIDs holds the events that have changes, by the $id of their payloads.
	changedIDs map[string]*catalog.Event
}

// schemaSet holds some schemas with all that they refer to.
type schemaSet struct {
	roots map[catalog.Schema]bool
	nodes map[*document.Node]bool
	// fields and types stand in for nodes, where a format refers to things by name.
	fields map[catalog.Position]bool
	types  map[typeName]bool
}

type typeName struct{ file, name string }

func newSchemaSet() schemaSet {
	return schemaSet{map[catalog.Schema]bool{}, map[*document.Node]bool{}, map[catalog.Position]bool{}, map[typeName]bool{}}
}

// nodeOf returns the node that defines a schema, or nil if the schema is text.
func nodeOf(schema catalog.Schema) *document.Node {
	if defined, ok := schema.(interface{ Node() *document.Node }); ok {
		return defined.Node()
	}
	return nil
}

func (set schemaSet) add(schema catalog.Schema, resolve datadiff.Resolver) {
	if schema == nil || set.roots[schema] {
		return
	}
	set.roots[schema] = true
	set.addNode(nodeOf(schema), resolve)
	for t := range schema.Root().Reachable() {
		for i := range t.Fields {
			set.fields[t.Fields[i].At] = true
		}
		if t.Name != "" && schema.Format() != catalog.JSONSchema {
			for _, file := range schema.Files() {
				set.types[typeName{file, t.Name}] = true
			}
		}
	}
}

func (set schemaSet) addNode(n *document.Node, resolve datadiff.Resolver) {
	if n.Kind() < document.Array || set.nodes[n] {
		return
	}
	set.nodes[n] = true
	set.addNode(resolve(n), resolve)
	for i := range n.Items {
		// A definition counts only if something refers to it.
		if !datadiff.IsDefinitionKey(n.Items[i].Key) || n.Key == "properties" {
			set.addNode(&n.Items[i], resolve)
		}
	}
}

func (set schemaSet) hasNode(n *document.Node) bool {
	if n == nil || n.File == nil {
		return false
	}
	if set.nodes[n] || n.Get("type") != nil && set.types[typeName{n.File.Path, shortName(n.Get("name").Str())}] {
		return true
	}
	// A schema that is merged from several, as with traits, has none of their nodes.
	for property := range n.Get("properties").Members() {
		return set.fields[property.Position()]
	}
	return false
}

func shortName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func (set schemaSet) has(schema catalog.Schema) bool {
	if schema.Format() == catalog.JSONSchema {
		return set.roots[schema] || set.nodes[nodeOf(schema)]
	}
	return set.roots[schema] || set.types[typeName{schema.Position().File, schema.Root().Name}]
}

// cover notes what the comparison of events answers for. The unpaired events are those that come or go.
func (s *catalogSide) cover(unpaired map[*catalog.Event]bool) {
	s.coverage = coverage{
		compared: newSchemaSet(), unpaired: newSchemaSet(), copies: newSchemaSet(),
		owners: map[catalog.Position][]*catalog.Event{}, subscriptions: map[catalog.Position]bool{}, values: map[string]bool{"": true},
		changedIDs: map[string]*catalog.Event{}, headers: map[string]bool{},
	}
	for _, event := range s.touched {
		set := s.compared
		if unpaired[event] {
			set = s.unpaired
		}
		s.coverMessage(event.Message, set)
		s.coverMessage(asProvided(event).Message, set)
		for _, at := range ownPositions(event) {
			if owners := s.owners[at]; len(owners) == 0 || owners[len(owners)-1] != event {
				s.owners[at] = append(owners, event)
			}
		}
		for _, route := range routesOf(event) {
			s.coverRoute(route, set)
		}
		for _, party := range providers(event) {
			s.coverUse(party.Use, set)
		}
		for _, party := range users(event) {
			s.coverSubscription(party.Use)
		}
	}
}

// users returns the parties that keep to a message's contract, and do not set it.
func users(event *catalog.Event) []catalog.Party {
	if receiverOwns(event) && len(event.Subscribers) > 0 {
		return event.Publishers
	}
	return event.Subscribers
}

// ownPositions returns where an event's message, channels and operations are defined.
func ownPositions(event *catalog.Event) []catalog.Position {
	positions := []catalog.Position{event.Message.At, asProvided(event).Message.At}
	for _, route := range routesOf(event) {
		positions = append(positions, route.At)
	}
	for _, party := range providers(event) {
		positions = append(positions, party.Use.At)
	}
	return positions
}

func (s *catalogSide) coverSubscription(use *catalog.Use) {
	s.subscriptions[use.At] = true
	s.coverUse(use, s.copies)
	if use.Message != nil {
		s.subscriptions[use.Message.At] = true
		s.coverMessage(use.Message, s.copies)
	}
	if use.Route != nil {
		s.subscriptions[use.Route.At] = true
		s.coverRoute(use.Route, s.copies)
	}
}

func (s *catalogSide) coverMessage(message *catalog.Message, set schemaSet) {
	set.add(message.Payload, s.resolve)
	set.add(message.Headers, s.resolve)
	if message.Headers != nil {
		for _, header := range message.Headers.Root().Fields {
			s.headers[strings.ToLower(header.Name)] = true
		}
	}
	s.coverValues(message.ContentType, correlationOf(message))
	s.coverBindings(message.Bindings, set)
}

func (s *catalogSide) coverUse(use *catalog.Use, set schemaSet) {
	s.coverValues(use.ReplyAddress)
	s.coverBindings(use.Bindings, set)
	s.coverSecurity(use.Security)
}

func (s *catalogSide) coverRoute(route *catalog.Route, set schemaSet) {
	s.coverValues(route.Address)
	s.coverParameters(route.Parameters)
	s.coverBindings(route.Bindings, set)
	for _, server := range route.Servers {
		s.coverValues(serverPath(server))
		s.coverSecurity(server.Security)
		s.coverBindings(server.Bindings, set)
	}
}

func (s *catalogSide) coverParameters(parameters []catalog.Parameter) {
	for _, parameter := range parameters {
		// Every parameter is a string, whether or not it says so.
		s.coverValues(parameter.Name, parameter.Default, parameter.Location, "string")
		s.coverValues(parameter.Values...)
	}
}

func (s *catalogSide) coverSecurity(schemes []catalog.Security) {
	for _, scheme := range schemes {
		s.coverValues(scheme.Name, scheme.Type)
		s.coverValues(scheme.Scopes...)
		s.coverSettings(scheme.Settings)
	}
}

func (s *catalogSide) coverBindings(bindings []catalog.Binding, set schemaSet) {
	for _, binding := range bindings {
		s.coverSettings(binding.Settings)
		for _, source := range binding.Sources {
			set.add(source.Schema, s.resolve)
		}
	}
}

func (s *catalogSide) coverSettings(settings []catalog.Setting) {
	for _, setting := range settings {
		s.coverValues(setting.Value)
		s.coverValues(strings.Split(setting.Value, ", ")...)
	}
}

func (c coverage) coverValues(values ...string) {
	for _, value := range values {
		c.values[valueKey(value)] = true
	}
}

func valueKey(value string) string { return strings.Trim(value, "/ \n") }

// modelled reports whether the model has all that a value says to a machine.
// The rules have then judged any change to it.
func (s *catalogSide) modelled(n *document.Node, seen map[*document.Node]bool) bool {
	if n == nil || seen[n] || s.compared.hasNode(n) || s.unpaired.hasNode(n) || s.copies.hasNode(n) {
		return true
	}
	seen[n] = true
	if target := s.resolve(n); target != nil {
		return s.modelled(target, seen)
	}
	if n.Kind() < document.Array {
		return s.values[valueKey(n.Str())]
	}
	for i := range n.Items {
		key := n.Items[i].Key
		forPeople := isProseKey(key) || isExtensionKey(key) || slices.Contains(exampleKeys, key) || slices.Contains(decorationKeys, key)
		if !forPeople && !s.modelled(&n.Items[i], seen) {
			return false
		}
	}
	return true
}

// noteChanged records that the review has changes for an event, which may be nil.
func (c coverage) noteChanged(event *catalog.Event) {
	if event != nil && event.Message.Payload != nil && schemaID(event.Message.Payload) != "" {
		c.changedIDs[schemaID(event.Message.Payload)] = event
	}
}
