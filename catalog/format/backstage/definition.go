package backstage

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/asyncapi"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/openapi"
)

// placeholders are the keys by which Backstage and its plugins take a definition from another file.
var placeholders = []string{"$text", "$yaml", "$json", "$asyncapi", "$openapi"}

// eventAPIType matches the values of spec.type that promise events. Backstage allows any.
var eventAPIType = regexp.MustCompile(`(?i)async|avro|kafka|event`)

// readDefinition finds an API's definition. It returns the part of one that
// stands in place and describes events. For one in another file it sets api.Definition.
func readDefinition(files document.Files, root *document.Node, settings driver.Settings, api *catalog.Entity, findings *catalog.Findings) *catalog.Part {
	definition := root.Get("spec").Get("definition")
	// Most APIs are not about events, so that nothing is amiss if theirs cannot be read.
	aboutEvents := eventAPIType.MatchString(root.Get("spec").Get("type").Str())
	for _, key := range placeholders {
		if location := definition.Get(key); location != nil {
			if api.Definition = locate(files, root, location); api.Definition == "" && aboutEvents {
				findings.Add(notFound(api, location))
			}
			return nil
		}
	}
	if definition.Kind() == document.String {
		inline := definition.Embedded()
		for _, format := range []*driver.Format{&asyncapi.Format, &openapi.Format} {
			if inline.Root != nil && format.Is(inline) {
				api.Inline = true
				return format.Read(files, inline, settings)[0]
			}
		}
		if aboutEvents && len(inline.Findings) > 0 {
			findings.Add(inline.Findings...)
			return nil
		}
	}
	if aboutEvents {
		findings.Add(catalog.Warningf(catalog.RuleStructure, cmp.Or(definition, root).Position(),
			"The definition of the API %s is no AsyncAPI document, so its events are not shown.", api.Name).
			WithFix("Write an AsyncAPI document as text under definition, or name a file in any format with $text."))
	}
	return nil
}

func notFound(api *catalog.Entity, location *document.Node) catalog.Finding {
	if strings.Contains(location.Str(), "://") {
		return catalog.Warningf(catalog.RuleRemote, location.Position(),
			"The definition of the API %s is at a URL that leads to no file of this catalog, so its events are not shown.", api.Name).
			WithFix("Add its repository as a source, and map the URL to it under refs in %s.", catalog.ConfigFile)
	}
	return catalog.Errorf(catalog.RuleReference, location.Position(),
		"The definition of the API %s is %q, which does not exist, or git ignores it.", api.Name, location.Str())
}

// locate returns the file that a path or a URL stands for, or "".
func locate(files document.Files, entity, location *document.Node) string {
	from, written := location.File.Path, strings.TrimSpace(location.Str())
	address, err := url.Parse(written)
	if err != nil || !address.IsAbs() {
		// The file is looked up by its name, so that one which is no contract is never read.
		for file := range document.NearestFirst(from, files.Find(document.Symbol{Kind: document.BaseName, Name: strings.ToLower(path.Base(written))})) {
			if strings.EqualFold(file, catalog.ResolvePath(from, written)) {
				return file
			}
		}
		return ""
	}
	if mapped := files.Find(document.Symbol{Kind: document.URL, Name: written, From: catalog.SourceOf(from)}); len(mapped) > 0 {
		return mapped[0]
	}
	if forge, ok := document.ParseForgeURL(address); ok && mayBeOwnRepository(entity, forge.Repository) {
		return forge.File(files, from)
	}
	return ""
}

// mayBeOwnRepository reports false if an entity says that it lies in another repository than the one named.
func mayBeOwnRepository(entity *document.Node, repository string) bool {
	for annotation := range entity.Get("metadata").Get("annotations").Members() {
		namesRepository := strings.HasSuffix(annotation.Key, "/project-slug") || annotation.Key == "dev.azure.com/project-repo"
		if namesRepository && !strings.EqualFold(annotation.Str(), repository) {
			return false
		}
	}
	return true
}
