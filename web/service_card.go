package web

import (
	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/web/view"
	"eventbook/web/view/event/eventpage"
)

// serviceCard is eventCard for a service. Like that, it outlives a change of name.
func serviceCard(r *request) (*response, error) {
	id := r.param("id")
	service := findByAnySpelling(id, func(id string) *catalog.Service { return serviceByIDOrAlias(r.snapshot, id) })
	if service == nil {
		var err error
		service, err = findInHistory(r, "service "+id, func(past *history.WorktreeHistory) *catalog.Service { return past.ServiceSuccessor(catalog.Slug(id)) })
		if err != nil {
			return r.failedEmbed(view.EmbedSuffix, id, err)
		}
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
