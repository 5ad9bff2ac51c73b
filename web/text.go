package web

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/view"
	"eventbook/web/view/event/mdpage"
)

const markdownType = "text/markdown; charset=utf-8"

// orMarkdown hands a URL that ends in .md to another handler, which sees its
// last parameter without that ending. A router cannot match part of a segment.
func orMarkdown(page, markdown func(*request) (*response, error)) func(*request) (*response, error) {
	return func(r *request) (*response, error) {
		stem := len(r.path) - len(view.MarkdownSuffix)
		switch ending := r.path[stem:]; {
		case !strings.EqualFold(ending, view.MarkdownSuffix):
			return page(r)
		case ending != view.MarkdownSuffix:
			return r.redirect(r.path[:stem] + view.MarkdownSuffix)
		}
		values := slices.Clone(r.echo.ParamValues())
		values[len(values)-1] = strings.TrimSuffix(values[len(values)-1], view.MarkdownSuffix)
		r.echo.SetParamValues(values...)
		return markdown(r)
	}
}

// portalWithAbsoluteLinks returns the portal for a text whose links have no page to be relative to.
func (r *request) portalWithAbsoluteLinks() *view.Portal {
	portal := *r.portal
	portal.Origin = r.origin()
	return &portal
}

func eventMarkdown(r *request, event *catalog.Event) (*response, error) {
	known, err := r.eventView(event)
	if err != nil {
		return nil, err
	}
	return newResponse(markdownType, mdpage.Event(r.portalWithAbsoluteLinks(), known)), nil
}

func serviceMarkdown(r *request) (*response, error) {
	id := r.param("id")
	switch service := findByAnySpelling(id, func(id string) *catalog.Service { return serviceByIDOrAlias(r.snapshot, id) }); {
	case service == nil:
		return nil, notFound("There is no service %s.", id)
	case service.ID != id:
		return r.redirect(service.Path() + view.MarkdownSuffix)
	default:
		return newResponse(markdownType, mdpage.Service(r.portalWithAbsoluteLinks(), service)), nil
	}
}

func llmsText(r *request) (*response, error) {
	return newResponse("text/plain; charset=utf-8", mdpage.Index(r.portalWithAbsoluteLinks())), nil
}
