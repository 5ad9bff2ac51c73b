package config

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

// events reads a mapping from the name, path or pattern of events to keys of x-contract.
func (r reader) events(n *document.Node) (entries []*catalog.EventSettings) {
	for member := range r.OpenMapping(n, "events", "each event's name, file or pattern to its keys").Members() {
		selector, valid := r.selector(member.Key, member.Position())
		if !valid {
			continue
		}
		entry := &catalog.EventSettings{Selector: selector, Source: r.sourceName}
		keys := r.BlockKeys(&entry.Contract)
		keys["fields"] = func(n *document.Node) { entry.Fields = r.FieldsByPath(n) }
		r.Mapping(member, keys)
		entry.Digest = digestOf(entry)
		entries = append(entries, entry)
	}
	return entries
}

// namedSchemas returns the schema files that entries name one by one. To give a
// schema a contract is to say that it is an event. Files that hold many types, as
// those of Protobuf do, are left to the usual rules.
func namedSchemas(entries []*catalog.EventSettings) (files catalog.Patterns) {
	for _, entry := range entries {
		name := entry.Selector.Value
		if !catalog.HasWildcard(name) && slices.Contains([]string{".json", ".yaml", ".yml", ".avsc"}, strings.ToLower(path.Ext(name))) {
			files = append(files, name)
		}
	}
	return files
}

// defaults reads keys of x-contract for all events, and beside them patterns with
// keys of their own. The entry for all events comes first.
func (r reader) defaults(n *document.Node) []*catalog.EventSettings {
	n = r.OpenMapping(n, "defaults", "each key of x-contract, or each pattern, to its value")
	if n == nil {
		return nil
	}
	r.From = catalog.FromDefaults
	all := &catalog.EventSettings{Selector: catalog.Text{Value: catalog.AllFiles, At: n.Position()}, Source: r.sourceName}
	entries, keys := []*catalog.EventSettings{all}, r.defaultKeys(&all.Contract)
	r.MappingWithRest(n, keys, func(member *document.Node) bool {
		if !catalog.HasWildcard(member.Key) && !strings.ContainsAny(member.Key, `/\.`) {
			return false
		}
		if selector, valid := r.selector(member.Key, member.Position()); valid {
			entry := &catalog.EventSettings{Selector: selector, Source: r.sourceName}
			r.Mapping(member, r.defaultKeys(&entry.Contract))
			entries = append(entries, entry)
		}
		return true
	})
	for _, entry := range entries {
		entry.Digest = digestOf(entry)
	}
	return entries
}

// defaultKeys returns the keys of x-contract without those that name one event.
func (r reader) defaultKeys(c *catalog.Contract) contract.Keys {
	keys := r.BlockKeys(c)
	delete(keys, "id")
	delete(keys, "formerly")
	return keys
}

// services reads a mapping from the id of each service to what it is, sends and receives.
func (r reader) services(n *document.Node) (entries []*catalog.ServiceSettings) {
	for member := range r.OpenMapping(n, "services", "each service's id to its details").Members() {
		entry := &catalog.ServiceSettings{Name: catalog.Text{Value: strings.TrimSpace(member.Key), At: member.Position()}, Source: r.sourceName}
		if catalog.Slug(entry.Name.Value) == "" {
			r.invalid(entry.Name.At, "This service is ignored, since it has no id with a letter or digit in it.")
			continue
		}
		keys := r.BlockKeys(&entry.Contract)
		delete(keys, "id")
		keys["title"] = r.IntoString(&entry.Title)
		keys["description"] = r.IntoString(&entry.Description)
		keys["sends"] = func(n *document.Node) { entry.Uses = append(entry.Uses, r.sends(n)...) }
		keys["receives"] = func(n *document.Node) { entry.Uses = append(entry.Uses, r.receives(n)...) }
		r.Mapping(member, keys)
		entry.Digest = digestOf(entry)
		entries = append(entries, entry)
	}
	return entries
}

func (r reader) sends(n *document.Node) (uses []catalog.StatedUse) {
	for _, name := range r.List(n) {
		if event, valid := r.selector(name.Value, name.At); valid {
			uses = append(uses, catalog.StatedUse{Action: catalog.Send, Event: event})
		}
	}
	return uses
}

// receives reads a list whose items are events, or mappings with event and the keys of a consumer contract.
func (r reader) receives(n *document.Node) (uses []catalog.StatedUse) {
	for _, item := range r.Items(n) {
		use := catalog.StatedUse{Action: catalog.Receive}
		var event *catalog.Text
		if item.Kind() == document.Object {
			keys := r.ConsumerKeys(&use.Consumer)
			keys["event"] = r.Into(&event)
			r.Mapping(item, keys)
		} else {
			event = r.Text(item)
		}
		if event == nil {
			if item.Kind() == document.Object {
				r.invalid(item.Position(), "This subscription is ignored, since it names no event. Write it as {event: service/event, uses: [...]}.")
			}
			continue
		}
		var valid bool
		if use.Event, valid = r.selector(event.Value, event.At); valid {
			uses = append(uses, use)
		}
	}
	return uses
}

// selector reads the name, path or pattern of events, and reports whether it can be used.
func (r reader) selector(text string, at catalog.Position) (catalog.Text, bool) {
	text = strings.TrimSpace(text)
	if text == "" {
		r.invalid(at, "This entry is ignored, since it names no event.")
		return catalog.Text{}, false
	}
	pattern, valid := r.glob(catalog.Text{Value: text, At: at})
	return catalog.Text{Value: strings.TrimPrefix(path.Clean(pattern), "/"), At: at}, valid
}

// digestOf covers all that an entry holds, with the positions of its values.
func digestOf(entry any) catalog.Digest {
	// The model's types hold nothing that cannot be encoded.
	encoded, _ := json.Marshal(entry)
	return catalog.DigestOf(string(encoded))
}
