package openapi

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// parameters returns those that stand in one place of a request, such as its headers.
// An operation's parameter replaces that of its path item with the same name.
func (r *reader) parameters(m *catalog.Message, in string, item, operation *document.Node) (parameters []*document.Node) {
	seen := map[string]bool{}
	for _, owner := range []*document.Node{operation, item} {
		for slot := range r.follow(owner.Get("parameters"), &m.Findings).Elements() {
			parameter := r.follow(slot, &m.Findings)
			if name := strings.ToLower(parameter.Get("name").Str()); strings.EqualFold(parameter.Get("in").Str(), in) && name != "" && !seen[name] {
				parameters, seen[name] = append(parameters, parameter), true
			}
		}
	}
	return parameters
}

// binding gives a request's method, and says what each parameter of its query is.
func (r *reader) binding(method string, query []*document.Node) catalog.Binding {
	settings := []catalog.Setting{{Key: "method", Value: method}}
	for _, parameter := range query {
		value := cmp.Or(r.schemaOf(parameter, new(catalog.Findings)).Get("type").Str(), "any")
		if parameter.Get("required").True() {
			value += ", required"
		}
		if description := strings.TrimSpace(parameter.Get("description").Str()); description != "" {
			value += ": " + description
		}
		settings = append(settings, catalog.Setting{Key: "query." + parameter.Get("name").Str(), Value: value})
	}
	return catalog.Binding{Protocol: "http", Settings: settings}
}

// schemaOfParameters gathers parameters into one schema, or returns nil if there are none.
func (r *reader) schemaOfParameters(m *catalog.Message, parameters []*document.Node) catalog.Schema {
	if len(parameters) == 0 {
		return nil
	}
	var properties []document.Node
	var required []string
	for _, parameter := range parameters {
		name := parameter.Get("name").Str()
		properties = append(properties, r.property(m, name, parameter))
		if parameter.Get("required").True() {
			required = append(required, name)
		}
	}
	return r.schemas.Read(document.Composer{From: parameters[0]}.ObjectSchema(properties, required), r.schemaFormat)
}

// schemaOf returns a parameter's schema, which may stand below a media type.
func (r *reader) schemaOf(parameter *document.Node, findings *catalog.Findings) *document.Node {
	for media := range parameter.Get("content").Members() {
		return r.follow(media.Get("schema"), findings)
	}
	return r.follow(parameter.Get("schema"), findings)
}

// property returns a parameter's schema, with what the parameter itself says in words.
func (r *reader) property(m *catalog.Message, name string, parameter *document.Node) document.Node {
	var members []document.Node
	for _, key := range []string{"description", "deprecated", "example"} {
		if stated := parameter.Get(key); stated != nil {
			members = append(members, *stated)
		}
	}
	for slot := range parameter.Get("examples").Members() {
		if value := r.follow(slot, &m.Findings).Get("value"); value != nil && parameter.Get("example") == nil {
			example := *value
			example.Key = "example"
			members = append(members, example)
			break
		}
	}
	own := members
	for member := range r.schemaOf(parameter, &m.Findings).Members() {
		if !slices.ContainsFunc(own, func(stated document.Node) bool { return stated.Key == member.Key }) {
			members = append(members, *member)
		}
	}
	return document.Composer{From: parameter}.Object(name, members...)
}
