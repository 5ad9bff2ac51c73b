// Package backstage reads the entities of Backstage's software catalog: who owns
// a contract, which system it belongs to, and which components provide and consume it.
package backstage

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
)

// MaxEntities is the most entities that are read of one file.
const MaxEntities = 50_000

// Format recognises files of entities by their content, since they have many names besides catalog-info.yaml.
var Format = driver.Format{
	FileFormat: catalog.FileFormat{ID: "backstage", Noun: "Backstage file", Kind: catalog.ServiceDocument},
	Path:       driver.AnyData,
	Keywords:   []string{apiGroup},
	Header:     regexp.MustCompile(`(?m)^apiVersion:[\s\x{a0}]*["']?backstage\.io/.*\n(?:.*\n)*?metadata:(?:\s*\{?\s*|.*\n(?:[ #].*\n)*?  )name:\s*["']?\w`),
	Is:         holdsEntity,
	WhyNot:     whyNot,
	Read:       read,
}

const apiGroup = "backstage.io/"

// kindOf returns the kind of an entity in lower case, or "" for any other document.
func kindOf(root *document.Node) string {
	if !isEntity(root) {
		return ""
	}
	return strings.ToLower(root.Get("kind").Str())
}

func isEntity(root *document.Node) bool {
	name := root.Get("metadata").Get("name").Str()
	// The skeleton of a software template describes nothing yet.
	return strings.HasPrefix(root.Get("apiVersion").Str(), apiGroup) && name != "" && !strings.Contains(name, "{{")
}

// reportKind warns of an entity that is passed over for its kind, although it has the keys of one that is read.
func reportKind(root *document.Node, findings *catalog.Findings) {
	for _, each := range []struct{ key, kind string }{{"definition", "API"}, {"providesApis", "Component"}, {"consumesApis", "Component"}} {
		if isEntity(root) && root.Get("spec").Get(each.key) != nil {
			findings.Add(catalog.Warningf(catalog.RuleIgnoredKey, cmp.Or(root.Get("kind"), root).Position(),
				"This entity has %s, but is not read, since its kind is not %s.", each.key, each.kind).WithFix("Write `kind: %s`.", each.kind))
			return
		}
	}
}

func holdsEntity(file *document.File) bool {
	for ; file != nil; file = file.Next {
		if kind := kindOf(file.Root); kind == "api" || kind == "component" || kind == "group" {
			return true
		}
	}
	return false
}

func whyNot(file *document.File) string {
	root := file.Root
	if root.Get("spec").Get("definition") == nil || !strings.HasPrefix(root.Get("apiVersion").Str(), apiGroup) || root.Get("kind").Str() == "API" {
		return ""
	}
	return "It is an entity of Backstage with a definition, but its kind is not API."
}

// read returns a part for the file's entities, and one more for each definition that stands in it.
func read(files document.Files, file *document.File, settings driver.Settings) []*catalog.Part {
	main := &catalog.Part{File: file.Path}
	parts := []*catalog.Part{main}
	for next, count := file, 1; next != nil; next, count = next.Next, count+1 {
		if count > MaxEntities {
			main.Findings.Add(catalog.Errorf(catalog.RuleLimit, next.Root.Position(), "The file holds more than the limit of %d entities.", MaxEntities))
			break
		}
		main.Findings.Add(next.Findings...)
		switch root := next.Root; kindOf(root) {
		case "component":
			main.Entities = append(main.Entities, readComponent(root))
		case "group":
			group := readEntity(root)
			group.Group = true
			main.Entities, main.Teams = append(main.Entities, group), append(main.Teams, readGroup(root))
		case "api":
			api := readEntity(root)
			api.API = true
			if inline := readDefinition(files, root, settings, api, &main.Findings); inline != nil {
				inline.Entities, parts = []*catalog.Entity{api}, append(parts, inline)
			} else {
				main.Entities = append(main.Entities, api)
			}
		default:
			reportKind(root, &main.Findings)
		}
	}
	return parts
}

// lifecycles holds the well-known values of spec.lifecycle that say more than that something is in use.
var lifecycles = map[string]catalog.Status{"experimental": catalog.Draft, "deprecated": catalog.Deprecated}

func readEntity(root *document.Node) *catalog.Entity {
	metadata, spec := root.Get("metadata"), root.Get("spec")
	name := metadata.Get("name").Str()
	entity := &catalog.Entity{
		Ref: fullRef(name, kindOf(root), root), Name: name, At: metadata.Get("name").Position(),
		Title: cmp.Or(metadata.Get("title").Str(), name), Description: strings.TrimSpace(metadata.Get("description").Str()),
	}
	if owner := nameIn(spec.Get("owner")); owner != nil {
		entity.Contract.Owner = &catalog.Fact[catalog.Owner]{Value: catalog.Owner{Team: owner.Value}, At: owner.At, From: owner.From}
	}
	entity.Contract.Domain = nameIn(spec.Get("system"))
	lifecycle := spec.Get("lifecycle")
	if status, known := lifecycles[strings.ToLower(strings.TrimSpace(lifecycle.Str()))]; known {
		entity.Contract.Status = &catalog.Fact[catalog.Status]{Value: status, At: lifecycle.Position(), From: catalog.FromBackstage}
	}
	return entity
}

func readComponent(root *document.Node) *catalog.Entity {
	component := readEntity(root)
	component.Provides, component.Consumes = apiRefs(root, "providesApis"), apiRefs(root, "consumesApis")
	return component
}

func readGroup(root *document.Node) *catalog.TeamDefinition {
	metadata, profile := root.Get("metadata"), root.Get("spec").Get("profile")
	return &catalog.TeamDefinition{
		Key: metadata.Get("name").Str(), At: metadata.Get("name").Position(), Description: metadata.Get("description").Str(),
		Contact:  catalog.Contact{Name: cmp.Or(profile.Get("displayName").Str(), metadata.Get("title").Str()), Email: profile.Get("email").Str()},
		Unlisted: true,
	}
}

func apiRefs(root *document.Node, key string) (refs []catalog.Text) {
	list := root.Get("spec").Get(key)
	for _, ref := range list.Strings() {
		refs = append(refs, catalog.Text{Value: fullRef(ref, "api", root), At: list.Position(), From: catalog.FromBackstage})
	}
	return refs
}

// fullRef completes a reference of the form [kind:][namespace/]name that stands in an entity.
func fullRef(ref, kind string, entity *document.Node) string {
	ref = strings.TrimSpace(ref)
	if stated, rest, found := strings.Cut(ref, ":"); found {
		kind, ref = stated, rest
	}
	if !strings.Contains(ref, "/") {
		ref = cmp.Or(entity.Get("metadata").Get("namespace").Str(), "default") + "/" + ref
	}
	return strings.ToLower(kind + ":" + ref)
}

// nameIn returns the name in a reference, without its kind and namespace, or nil.
func nameIn(ref *document.Node) *catalog.Text {
	name := ref.Fact(catalog.FromBackstage)
	if name != nil {
		name.Value = path.Base(name.Value[strings.Index(name.Value, ":")+1:])
	}
	return name
}
