package bare

import (
	"cmp"
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema"
)

// componentEvents returns the schemas of an HTTP API that are named as events,
// such as GateOpenedEvent, and that the API itself never uses. There must be several.
func componentEvents(api *document.Node) []*document.Node {
	var events []*document.Node
	for component := range cmp.Or(api.Get("components").Get("schemas"), api.Get("definitions")).Members() {
		name, _ := cutVersion(component.Key)
		words := catalog.LowerWords(name)
		if len(words) > 1 && isOneOf(words[len(words)-1], "event", "webhook") || statesWebhookType(component, words) {
			events = append(events, component)
		}
	}
	if len(events) < 2 {
		return nil
	}
	used := map[string]bool{}
	markReferred(api, used)
	if events = slices.DeleteFunc(events, func(n *document.Node) bool { return used[n.Key] }); len(events) < 2 {
		return nil
	}
	return events
}

// statesWebhookType reports whether a schema such as GateWebhookForCrew has a field that says which webhook it is.
func statesWebhookType(component *document.Node, words []string) bool {
	fields := component.Get("properties")
	return slices.Contains(words, "webhook") && !isOneOf(words[len(words)-1], "request", "response") &&
		cmp.Or(fields.Get("webhook_type"), fields.Get("webhookType")) != nil
}

// markReferred marks the last step of each reference below a node.
func markReferred(n *document.Node, names map[string]bool) {
	if ref := n.Ref(); ref != nil {
		names[path.Base(ref.Str())] = true
	}
	for i := range n.Items {
		markReferred(&n.Items[i], names)
	}
}

// readComponents reads the events among an API's schemas. They belong to the service that its title names.
func (r reader) readComponents(components []*document.Node) (types []*declaredType) {
	r.home = r.file.Root.Get("info").Get("title").Str()
	schemas := schema.NewReader(r.files)
	format := "application/vnd.oai.openapi;version=" + cmp.Or(r.file.Root.Get("openapi").Fact("").Get(), "3.0.0")
	for _, component := range components {
		t := r.readInner(schemas.Read(component, format))
		// Whatever refers to the file may mean any of them.
		t.symbol, t.pattern, t.onlyAsEvent = r.file.Path, r.file.Path+"#"+t.message.Name, true
		types = append(types, t)
	}
	return types
}
