package eventcatalog

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

func (r *reader) message(kind catalog.MessageKind) {
	// Whatever else lies here, such as the schema in a second format, is no event of its own.
	for _, file := range r.filesBelow(".") {
		if path.Dir(file) == path.Dir(r.file.Path) && !isMarkdown(file) {
			r.part.CoveredFiles = append(r.part.CoveredFiles, file)
		}
	}
	if finding := r.repeatedVersion(); finding != nil {
		r.part.Findings.Add(*finding)
		return
	}
	m := &catalog.Message{
		Key: r.messageKey(), Name: r.id, Kind: kind, Title: r.text("name"), Summary: r.text("summary"),
		Description: textOf(r.Matter.Get("draft"), "message"), At: r.position(),
		Tags: r.tags(), Links: r.links(), Bindings: r.operation(), Routes: routes(r.Matter.Get("channels")),
	}
	m.Contract, m.Examples, m.Annotations = r.contract(), r.examples(), r.annotations()
	if service := r.enclosing(services, agents); service != nil {
		m.HomeService = service.id
	} else if domain := r.enclosing(domains); domain != nil {
		m.HomeService = domain.title()
	}
	r.payload(m)
	m.Manual = r.manual()
	r.part.Uses = slices.Concat(r.version1Uses("producers", catalog.Send), r.version1Uses("consumers", catalog.Receive))
	m.Findings, r.part.Findings = r.part.Findings, nil
	r.part.Messages = []*catalog.Message{m}
}

// repeatedVersion reports a file below versioned/ that has the version of the current
// one, or of the one whose folder is named after that version. It returns nil for any other.
func (r *reader) repeatedVersion() *catalog.Finding {
	if !r.superseded {
		return nil
	}
	version := r.text("version")
	repeats := func(folder string) bool {
		other := parse(openMarkdown(r.Files, path.Join(folder, "index")))
		return other != nil && other.id == r.id && other.text("version") == version
	}
	own := path.Dir(r.file.Path)
	switch proper := path.Join(path.Dir(own), version); {
	case repeats(r.folder):
		return new(catalog.Warningf(catalog.RuleCollision, r.position(), "This file is not read, since the current %s has the version %s too.", r.id, version).
			WithFix("Raise the current version, or delete this folder."))
	case proper != own && path.Base(proper) == version && repeats(proper):
		return new(catalog.Warningf(catalog.RuleCollision, r.position(), "This file is not read, since another folder has the version %s of %s too.", version, r.id).
			WithFix("Give this file the version of its folder, or delete the folder."))
	}
	return nil
}

// messageKey returns the id. EventCatalog 1 has none, and lets each domain have an event of one name.
func (r *reader) messageKey() string {
	if r.text("id") == "" {
		if domain := r.enclosing(domains); domain != nil {
			return domain.id + "/" + r.id
		}
	}
	return r.id
}

// operation returns the HTTP request of a command or a query.
func (r *reader) operation() []catalog.Binding {
	binding := catalog.Binding{Protocol: "http"}
	for member := range r.Matter.Get("operation").Members() {
		binding.Settings = append(binding.Settings, catalog.Setting{Key: member.Key, Value: strings.Join(member.Strings(), ", ")})
	}
	if binding.Settings == nil {
		return nil
	}
	return []catalog.Binding{binding}
}

// version1Uses reads the services that a message of EventCatalog 1 lists itself.
func (r *reader) version1Uses(key string, action catalog.Action) (uses []*catalog.Use) {
	if r.text("id") != "" {
		return nil
	}
	for _, item := range items(r.Matter.Get(key)) {
		if name := idOf(item); name != "" {
			uses = append(uses, &catalog.Use{
				Action: action, At: item.Position(), MessageKey: r.messageKey(), ServiceTitle: name,
				Consumer: catalog.Consumer{Versions: r.Matter.Get("version").Fact("")},
			})
		}
	}
	return uses
}
