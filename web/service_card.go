package web

import (
	"eventbook/web/view"
	"eventbook/web/view/event/eventpage"
)

// serviceCard is eventCard for a service. Like that, it outlives a change of name.
func serviceCard(r *request) (*response, error) {
	id := r.param("id")
	service, err := r.serviceOrSuccessor(id)
	if err != nil {
		return r.failedEmbed(view.EmbedSuffix, id, err)
	}
	if service.ID != id {
		return r.redirect(service.Path() + view.EmbedSuffix)
	}
	card, err := eventpage.ServiceCard(r.context(), r.portal, service, r.query().Get("theme"))
	if err != nil {
		return nil, err
	}
	return r.cardResponse(card), nil
}
