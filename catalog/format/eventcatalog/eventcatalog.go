// Package eventcatalog reads an EventCatalog folder in place. Each index file
// gives one Part, and package join resolves the ids by which they refer to
// one another.
package eventcatalog

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

// formatName is how a derived fact names where it came from.
const formatName = "EventCatalog"

type reader struct {
	contract.Reader
	*resource
	part *catalog.Part
	// schemaFile is the schema file that the resource's page displays by itself.
	schemaFile string
}

// Is reports whether a file describes a resource of an EventCatalog, or was meant to.
func Is(file *document.File) bool { return parse(file) != nil || lacksOwnFolder(file) }

// Read returns what one such file describes.
func Read(files document.Files, file *document.File) *catalog.Part {
	part := &catalog.Part{File: file.Path}
	r := &reader{Reader: contract.Reader{Files: files, Findings: &part.Findings}, resource: parse(file), part: part}
	if r.resource == nil {
		extension := path.Ext(file.Path)
		part.Findings.Add(catalog.Warningf(catalog.RuleStructure, catalog.Position{File: file.Path, Line: 1},
			"This file is not read, since EventCatalog keeps each resource in a folder of its own.").
			WithFix("Move it to %s/index%s.", strings.TrimSuffix(path.Base(file.Path), extension), extension))
		return part
	}
	part.Findings, part.LinkPaths = slices.Clone(r.Source.Findings), r.addresses()
	switch r.collection {
	case events:
		r.message(catalog.KindEvent)
	case commands:
		r.message(catalog.KindCommand)
	case queries:
		r.message(catalog.KindQuery)
	case services, agents:
		r.service()
	case domains:
		r.domain()
	case channels:
		r.channel()
	case flows:
		r.flow()
	case teams, users:
		r.team()
		return part
	default:
		r.guide()
	}
	r.addCompanionGuides()
	return part
}

// addresses returns the paths under which EventCatalog shows the resource,
// which its authors write into their links.
func (r *reader) addresses() []string {
	// A link from the root starts at the top of its own source.
	docs := path.Join(catalog.SourceFolder(catalog.SourceOf(r.file.Path)), "docs")
	bare := docs + "/" + string(r.collection) + "/" + r.id
	addresses := []string{bare + "/" + r.text("version")}
	if !r.superseded {
		addresses = append(addresses, bare, bare+"/latest")
		if r.collection == events || r.collection == commands || r.collection == queries {
			addresses = append(addresses, docs+"/messages/"+r.id)
		}
	}
	return slices.DeleteFunc(addresses, func(address string) bool { return !fs.ValidPath(address) })
}

// contract returns x-contract over what EventCatalog's own keys say.
func (r *reader) contract() catalog.Contract {
	c := catalog.Contract{Version: r.Text(r.Matter.Get("version")), Owner: r.owner()}
	status := func(n *document.Node, value catalog.Status) {
		c.Status = &catalog.Fact[catalog.Status]{Value: value, At: n.Position(), From: formatName}
	}
	deprecated := r.Matter.Get("deprecated")
	c.Deprecation.Since, c.Deprecation.Note = r.Date(deprecated.Get("date")), r.Text(deprecated.Get("message"))
	// With a date, the status follows the calendar.
	if r.flag(deprecated) && c.Deprecation.Since == nil {
		status(deprecated, catalog.Deprecated)
	}
	if draft := r.Matter.Get("draft"); r.flag(draft) {
		status(draft, catalog.Draft)
	}
	if domain := r.enclosing(domains); domain != nil {
		c.Domain = &catalog.Text{Value: domain.id, At: r.position(), From: "its folder"}
	}
	return r.Block(r.Matter.Get(contract.Key)).WithDefaults(c)
}

// flag reads a key that is set by true or by a mapping of details.
func (r *reader) flag(n *document.Node) bool { return n.Kind() == document.Object || r.Bool(n).Get() }

func (r *reader) tags() (tags []string) {
	for _, badge := range items(r.Matter.Get("badges")) {
		tags = append(tags, cmp.Or(badge.Get("content"), badge).Strings()...)
	}
	for _, tag := range items(r.Matter.Get("tags")) {
		tags = append(tags, cmp.Or(tag.Get("label"), tag).Strings()...)
	}
	return tags
}

func (r *reader) links() (links []catalog.Link) {
	if address := textOf(r.Matter.Get("repository"), "url"); address != "" {
		links = append(links, catalog.Link{Title: "Repository", URL: address})
	}
	for _, item := range slices.Concat(items(r.Matter.Get("attachments")), items(r.Matter.Get("externalLinks"))) {
		if address := cmp.Or(item.Get("url"), item).Fact("").Get(); address != "" {
			links = append(links, catalog.Link{Title: cmp.Or(textOf(item, "title"), textOf(item, "label"), address), URL: address})
		}
	}
	return links
}
