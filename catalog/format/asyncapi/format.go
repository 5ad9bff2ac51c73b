package asyncapi

import (
	"path"
	"regexp"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
)

// Format recognises and reads AsyncAPI documents. One YAML file may hold several.
var Format = driver.Format{
	FileFormat: catalog.FileFormat{ID: "asyncapi", Noun: "AsyncAPI document", Kind: catalog.ServiceDocument},
	Path:       matchPath,
	Keywords:   []string{"asyncapi", "AsyncAPI"},
	Header:     regexp.MustCompile(`(?im)^\s*\{?\s*["'“]?asyncapi["'”]?\s*:\s*["'“]?\d`),
	Is:         holdsDocument,
	Read:       readDocuments,
}

func matchPath(name string) driver.PathMatch {
	base := strings.ToLower(path.Base(name))
	if driver.IsData(name) && (strings.HasPrefix(base, "asyncapi.") || strings.Contains(base, ".asyncapi.")) {
		return driver.Named
	}
	return driver.AnyData(name)
}

func holdsDocument(file *document.File) bool {
	for ; file != nil; file = file.Next {
		if Is(file) {
			return true
		}
	}
	return false
}

func readDocuments(files document.Files, file *document.File, settings driver.Settings) (parts []*catalog.Part) {
	var findings catalog.Findings
	for ; file != nil; file = file.Next {
		findings.Add(file.Findings...)
		if Is(file) {
			parts = append(parts, Read(files, file, Options{PublishMeansSend: settings.PublishMeansSend}))
		}
	}
	parts[0].Findings.Add(findings...)
	return parts
}
