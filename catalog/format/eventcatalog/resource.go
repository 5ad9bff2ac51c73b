package eventcatalog

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/manual"
)

// resource is one EventCatalog file. It is immutable.
type resource struct {
	location
	manual.Source
	file *document.File
	id   string
}

// identityLine matches the front matter that a resource keeps when the rest cannot be parsed.
var identityLine = regexp.MustCompile(`^(id|name|version|schemaPath): +("[^"\\]*"|'[^']*'|[\pL\pN./][^:]*)\s*$`)

// parse returns nil for a file that is nil or not EventCatalog's. The result is
// shared, since every message asks for the service and the domain around it.
func parse(file *document.File) *resource {
	if file == nil {
		return nil
	}
	return document.Derived(file, recognise)
}

// recognise tells a resource from a page of another site, which may have folders
// such as services/ too, but no id with a name or a version.
func recognise(file *document.File) *resource {
	where, ok := locationOf(file.Path)
	if !ok {
		return nil
	}
	r := &resource{location: where, Source: manual.Split(file), file: file}
	if r.Matter == nil && len(r.Findings) > 0 {
		r.Matter = parseIdentityLines(file)
	}
	id, name, version := r.text("id"), r.text("name"), r.text("version")
	if r.id = cmp.Or(id, name); id != "" && name+version != "" {
		return r
	}
	// EventCatalog 1 had no ids.
	switch r.collection {
	case events:
		ok = version != ""
	case services, domains:
		ok = version != "" || r.Matter.Get("summary") != nil && r.text("title") == ""
	default:
		ok = false
	}
	if !ok || name == "" {
		return nil
	}
	return r
}

// lacksOwnFolder reports whether a file such as events/Paid.mdx would be a resource
// in a folder of its own. A manual may have an id and a version too, but no name.
func lacksOwnFolder(file *document.File) bool {
	where, ok := locationOf(strings.TrimSuffix(file.Path, path.Ext(file.Path)) + "/index.md")
	if !ok || where.parent != path.Dir(path.Dir(file.Path)) || slices.Contains(guideCollections, where.collection) ||
		strings.Contains("/"+strings.ToLower(file.Path), "/docs/") {
		return false
	}
	matter := manual.Split(file).Matter
	return textOf(matter, "id") != "" && textOf(matter, "name") != "" && textOf(matter, "version") != "" &&
		matter.Get("event") == nil && matter.Get("flow") == nil
}

// parseIdentityLines reads the simple lines of broken front matter, so that one slip does
// not also break every reference to the resource.
func parseIdentityLines(file *document.File) *document.Node {
	var kept strings.Builder
	seen := map[string]bool{}
	for line := range strings.Lines(file.Root.Str()) {
		if vital := identityLine.FindStringSubmatch(line); vital != nil && !seen[vital[1]] {
			seen[vital[1]] = true
			kept.WriteString(line)
		} else {
			kept.WriteString("\n")
		}
	}
	return document.ParseText(catalog.Position{File: file.Path, Line: 1}, document.YAML, []byte(kept.String())).Root
}

// textOf returns a member of a mapping as text, or "".
func textOf(n *document.Node, key string) string { return n.Get(key).Fact("").Get() }

func (r *resource) text(key string) string { return textOf(r.Matter, key) }

func (r *resource) title() string { return cmp.Or(r.text("name"), r.id) }

func (r *resource) position() catalog.Position {
	return cmp.Or(r.Matter.Get("id"), r.Matter.Get("name")).Position()
}

// items returns the items of a list. A lone value is a list of one.
func items(n *document.Node) []*document.Node {
	if n.Kind() > document.Null && n.Kind() != document.Array {
		return []*document.Node{n}
	}
	return slices.Collect(n.Elements())
}

// idOf returns the id that a pointer names, as a mapping or as plain text.
func idOf(pointer *document.Node) string { return cmp.Or(pointer.Get("id"), pointer).Fact("").Get() }

func idsOf(list *document.Node) (ids []string) {
	for _, pointer := range items(list) {
		if id := idOf(pointer); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

// enclosing returns the nearest resource of some collections that holds this one, or nil.
func (r *reader) enclosing(wanted ...collection) *resource {
	for folder := r.parent; folder != "."; folder = path.Dir(folder) {
		if slices.Contains(wanted, collectionOf(path.Dir(folder))) {
			if found := parse(openMarkdown(r.Files, folder+"/index")); found != nil {
				return found
			}
		}
	}
	return nil
}
