package web

import (
	"bytes"
	"path"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/static"
	"eventbook/web/diagram"
	"eventbook/web/servicemap"
	"eventbook/web/view"
	"eventbook/web/view/browse"
	"eventbook/web/view/browse/mapview"
)

// withArea makes a handler for the part of the map that the query names.
func withArea(handle func(*request, *servicemap.Area) (*response, error)) func(*request) (*response, error) {
	return func(r *request) (*response, error) {
		area := servicemap.Find(r.snapshot, r.query())
		if area == nil {
			return nil, notFound("The map has no such group. Groups change as services come and go.")
		}
		return handle(r, area)
	}
}

func mapPage(r *request, area *servicemap.Area) (*response, error) {
	return r.page(browse.MapPage(r.portal, area, r.query()))
}

func areaMap(r *request, area *servicemap.Area) (*response, error) {
	return r.svgAttachment(catalog.Slug(area.Title), mapview.AreaMap(r.portal, area.Map(r.snapshot)))
}

func eventMap(r *request, event *catalog.Event) (*response, error) {
	return r.svgAttachment(path.Base(event.ID), mapview.EventMap(r.portal, event))
}

func serviceMap(r *request) (*response, error) {
	service := r.snapshot.Service(r.param("id"))
	if service == nil {
		return nil, notFound("There is no service %s.", r.param("id"))
	}
	return r.svgAttachment(service.ID, mapview.ServiceMap(r.portal, service))
}

func flowMap(r *request) (*response, error) {
	flow := r.snapshot.Flow(r.param("id"))
	if flow == nil {
		return nil, notFound("There is no flow %s.", r.param("id"))
	}
	return r.svgAttachment(flow.ID, mapview.FlowMap(r.portal, flow))
}

func flowPage(r *request) (*response, error) {
	return showSubject(r, "flow", r.param("id"), r.snapshot.Flow, func(p *view.Portal, flow *catalog.Flow) view.Page {
		return browse.FlowPage(p, flow, lint.WithoutContext(lint.Flow(r.snapshot, flow, r.portal.Today)))
	})
}

// svgAttachment returns a graph as an SVG file that needs nothing else.
func (r *request) svgAttachment(name string, graph diagram.Graph) (*response, error) {
	var body bytes.Buffer
	if err := diagram.Draw(graph).SVG(r.absoluteURL(""), static.DrawingStyles()).Render(r.context(), &body); err != nil {
		return nil, err
	}
	return attachment(name+".svg", "image/svg+xml", body.Bytes()), nil
}
