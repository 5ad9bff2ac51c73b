package bare

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// apiDocuments are the usual names of a description of an HTTP API.
var apiDocuments = []string{"openapi.yaml", "openapi.yml", "openapi.json", "swagger.yaml", "swagger.yml", "swagger.json"}

// servesOtherPurpose reports whether a schema file seems to be there for a
// tool, a test or an HTTP API. A monorepo has many more of those than events.
func (r reader) servesOtherPurpose() bool {
	if slices.ContainsFunc(r.pathInfo.folders, isToolFolder) {
		return true
	}
	if r.file.Root.Kind() != document.Object || r.file.Root.Get("fields") != nil {
		return false
	}
	stem, title := r.pathInfo.stem, r.file.Root.Get("title").Str()
	return strings.HasPrefix(stem, ".") || namesSettings(stem) || namesSettings(title) ||
		len(catalog.Words(stem)) > 1 && rpcMessage.MatchString(stem) || !eventLike(stem) && r.belowAPI()
}

// belowAPI reports whether the file lies in or below the folder of an OpenAPI document.
func (r reader) belowAPI() bool {
	return slices.ContainsFunc(apiDocuments, func(name string) bool {
		return slices.ContainsFunc(r.files.Find(document.Symbol{Kind: document.BaseName, Name: name}), func(api string) bool {
			return path.Dir(api) == "." && catalog.SourceOf(r.file.Path) == "" || strings.HasPrefix(r.file.Path, path.Dir(api)+"/")
		})
	})
}

func namesSettings(name string) bool {
	return slices.ContainsFunc(catalog.LowerWords(name), func(word string) bool {
		return strings.HasSuffix(word, "config") || isOneOf(word, "configuration", "settings", "options", "values", "manifest")
	})
}

func isToolFolder(folder string) bool {
	return strings.HasPrefix(folder, ".") || isOneOf(catalog.Slug(folder), "test", "tests", "testdata", "test-data", "fixtures", "mocks",
		"charts", "helm", "generators", "executors", "builders", "schematics", "forms", "tools", "scripts")
}
