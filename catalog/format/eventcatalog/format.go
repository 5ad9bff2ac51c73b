package eventcatalog

import (
	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
)

// Format recognises and reads the Markdown files of an EventCatalog.
var Format = driver.Format{
	FileFormat: catalog.FileFormat{ID: "eventcatalog", Noun: "EventCatalog file", Kind: catalog.LinkedResource},
	Path: func(name string) driver.PathMatch {
		if isMarkdown(name) {
			return driver.Possible
		}
		return driver.Never
	},
	// Every resource has front matter.
	Keywords: []string{"---"},
	Is:       Is,
	Read: func(files document.Files, file *document.File, _ driver.Settings) []*catalog.Part {
		return []*catalog.Part{Read(files, file)}
	},
}
