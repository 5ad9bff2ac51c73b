package asyncapi

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

// info reads what a document says of its application, apart from the servers.
func (r *reader) info() *catalog.Application {
	info := r.get(r.root, "info")
	app := &catalog.Application{
		Title:       cmp.Or(r.text(info.Get("title")), titleOfFile(r.part.File)),
		Summary:     r.text(cmp.Or(info.Get("x-summary"), r.root.Get("x-sap-shortText"))),
		Description: r.text(info.Get("description")),
		Spec:        strings.TrimSpace("AsyncAPI " + r.root.Get("asyncapi").Str()),
		At:          cmp.Or(r.root.Get("info"), r.root).Position(),
		Tags:        r.tags(cmp.Or(info.Get("tags"), r.root.Get("tags"))),
		Links:       r.links(cmp.Or(info.Get("externalDocs"), r.root.Get("externalDocs"))),
	}
	stated := catalog.Contract{Version: r.get(info, "version").Fact("info.version"), Owner: r.contact(r.get(info, "contact"))}
	app.Contract = r.contractBlock(info.Get(contract.Key)).WithDefaults(r.lifecycle(traitLayers{r.root, info})).WithDefaults(stated)
	return app
}

func (r *reader) readApplication() {
	app := r.info()
	for server := range r.get(r.root, "servers").Members() {
		if read := r.server(server); read != nil {
			app.Servers = append(app.Servers, read)
		}
	}
	r.part.Application = app
}

// titleOfFile names a service after its file or, where the file's name says
// only what kind of file it is, after its folder.
func titleOfFile(file string) string {
	name := strings.TrimSuffix(path.Base(file), path.Ext(file))
	for candidate, folder := name, path.Dir(file); ; candidate, folder = path.Base(folder), path.Dir(folder) {
		words := slices.DeleteFunc(catalog.Words(candidate), func(word string) bool {
			return slices.Contains([]string{"asyncapi", "async", "api", "spec", "index", "docs"}, strings.ToLower(word))
		})
		if len(words) > 0 {
			return strings.Join(words, " ")
		}
		if folder == "." || folder == "/" {
			return name
		}
	}
}

func (r *reader) contact(n *document.Node) *catalog.Fact[catalog.Owner] {
	contact := catalog.Contact{Name: r.text(n.Get("name")), Email: r.text(n.Get("email")), URL: r.text(n.Get("url"))}
	if contact == (catalog.Contact{}) {
		return nil
	}
	return &catalog.Fact[catalog.Owner]{Value: catalog.Owner{Contact: contact}, At: n.Position(), From: "info.contact"}
}
