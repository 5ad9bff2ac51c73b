// Package view holds the frame of every page, and the components that pages share.
//
// The pages themselves are in the packages below. Each is a function of a
// Portal, which holds the setting of one request, such as the prefix of links
// and the day.
package view

import (
	"bytes"
	"context"
	"io"
	"sync"

	"github.com/a-h/templ"

	"eventbook/catalog"
	"eventbook/catalog/check/retire"
	"eventbook/catalog/source"
	"eventbook/static"
	"eventbook/web/eventview"
	"eventbook/web/external"
	"eventbook/web/live"
	"eventbook/web/markdown"
)

// Portal is the setting in which one request's page is rendered.
type Portal struct {
	// Snapshot is nil while the catalog is loading.
	Snapshot *catalog.Snapshot
	Today    catalog.Date
	// Plans returns the deprecations of Snapshot.
	Plans func() []*retire.Plan
	// Running holds Snapshot against a schema registry and Prometheus, where they are followed.
	Running external.State
	// Origin is the public scheme and host, or "" when none is configured.
	Origin string
	// Root is the prefix of the server, and Base that of the edition on show,
	// which starts with Root. Neither ends in a slash.
	Root, Base string
	// Path is the request's escaped path below Base.
	Path string
	// AccountURL is the page of whoever is signed in, or "" where nobody signs in.
	AccountURL string
	// Embeddable reports that some other site may frame cards.
	Embeddable bool
	// Sources are those of the snapshot, and nil whenever it is.
	Sources *source.View
	// Banner, unless nil, stands above every page of the edition.
	Banner templ.Component
	// Git reports that the catalog lies in a repository, and so has branches.
	Git bool
	// ReloadURL is where an open page hears of changes, or "" if it is not to.
	ReloadURL string
	Assets    *static.Assets
	// Static reports that the page is being exported, so that no server will stand behind it.
	// A view then leaves out what needs one: a form, an upload, a link to a comparison.
	Static bool
	// ExportLink, unless nil, makes every link in place of Base.
	ExportLink func(path string) string

	prose *markdown.Renderer
	// distinctions holds the answers of DistinctionOf, for the services that the page has asked about.
	distinctions map[*catalog.Service]map[string]string
	// LinkOverrides holds the links of the paths that this edition has no page for.
	LinkOverrides map[string]string
}

// Prose returns the page's one Markdown renderer. Its output belongs in an
// element of class "prose".
func (p *Portal) Prose() *markdown.Renderer {
	if p.prose == nil {
		p.prose = &markdown.Renderer{Snapshot: p.Snapshot, Base: p.Base}
	}
	return p.prose
}

// URL returns the link to an escaped path such as Event.Path. Every link to a
// page goes through it.
func (p *Portal) URL(path string) string {
	if link, moved := p.LinkOverrides[path]; moved {
		return link
	}
	if p.ExportLink != nil {
		return p.ExportLink(path)
	}
	return p.Base + path
}

// Catalog returns what the view of an event is worked out from.
func (p *Portal) Catalog() eventview.Catalog {
	return eventview.Catalog{Snapshot: p.Snapshot, Sources: p.Sources, Today: p.Today}
}

// Title returns the catalog's name.
func (p *Portal) Title() string {
	if p.Snapshot == nil || p.Snapshot.Config.Title == "" {
		return "Eventbook"
	}
	return p.Snapshot.Config.Title
}

// AssetURL returns the link to an asset, which is the same in every edition.
func (p *Portal) AssetURL(asset *static.Asset) string { return p.Root + "/assets/" + asset.Name }

// digest names the content on show, so that a page can tell when it is stale.
func (p *Portal) digest() string {
	if p.Snapshot == nil {
		return ""
	}
	return live.Revision(p.Snapshot, p.Sources)
}

// Page is what the layout frames.
type Page struct {
	// Title is that of the browser's tab, before the catalog's name.
	Title string
	// Description is plain text for link previews.
	Description string
	// Status is the HTTP status. Zero means 200.
	Status int
	// Bare leaves out navigation and search, for someone who may open neither.
	Bare bool
	// OwnNotices reports that the body says what is out of date or lacking on this page.
	// Any other page starts with what is so anywhere in the catalog.
	OwnNotices bool
	// Side, unless nil, adds nearby pages or filters to the catalog's navigation.
	Side templ.Component
	// Contents is "on this page".
	Contents []ContentsEntry
	// Follows is the encoded query of the feed that a reader finds on the page. Without one, that is the whole catalog's.
	Follows string
	// Head, unless nil, is added to the document's head.
	Head templ.Component
	Body templ.Component
}

// Render returns a whole document, and whether it has a diagram.
func (p *Portal) Render(ctx context.Context, page Page) (html []byte, diagram bool, err error) {
	buffers := renderBuffers.Get().(*struct{ body, document bytes.Buffer })
	defer renderBuffers.Put(buffers)
	buffers.body.Reset()
	buffers.document.Reset()
	// The body comes first, because the head depends on what is in it.
	if err := page.Body.Render(ctx, &buffers.body); err != nil {
		return nil, false, err
	}
	diagram = p.Prose().HasDiagram()
	page.Body = templ.ComponentFunc(func(_ context.Context, w io.Writer) error {
		_, err := w.Write(buffers.body.Bytes())
		return err
	})
	err = p.layout(page, diagram).Render(ctx, &buffers.document)
	return bytes.Clone(buffers.document.Bytes()), diagram, err
}

// renderBuffers spares the garbage of growing two buffers for every page.
var renderBuffers = sync.Pool{New: func() any { return new(struct{ body, document bytes.Buffer }) }}

// TabTitle returns a page's title with the catalog's name.
func (p *Portal) TabTitle(page Page) string {
	if page.Title == "" || page.Title == p.Title() {
		return p.Title()
	}
	return page.Title + " · " + p.Title()
}
