package eventcatalog

import (
	"cmp"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

func (r *reader) channel() {
	route := &catalog.Route{
		// A channel with no address is known by its id, which is usually the topic's name.
		Key: r.id, Address: cmp.Or(r.text("address"), r.id), Title: r.text("name"), At: r.position(),
		Description: paragraphs(r.text("summary"), r.prose()), Contract: r.contract(),
	}
	delivery := r.Choice(r.Matter.Get("deliveryGuarantee"), "at-least-once", "at-most-once", "exactly-once")
	route.Contract.Delivery = cmp.Or(route.Contract.Delivery, delivery)
	for _, protocol := range r.List(r.Matter.Get("protocols")) {
		route.Bindings = append(route.Bindings, catalog.Binding{Protocol: protocol.Value})
	}
	for n := range r.Matter.Get("parameters").Members() {
		route.Parameters = append(route.Parameters, catalog.Parameter{
			Name: n.Key, Description: textOf(n, "description"), Default: textOf(n, "default"),
			Values: n.Get("enum").Strings(), Examples: n.Get("examples").Strings(),
		})
	}
	r.part.Channels = []*catalog.Route{route}
}

// routes returns references to the channels that a list names.
func routes(list *document.Node) (found []*catalog.Route) {
	for _, pointer := range items(list) {
		if id := idOf(pointer); id != "" {
			found = append(found, &catalog.Route{Key: id, At: pointer.Position()})
		}
	}
	return found
}
