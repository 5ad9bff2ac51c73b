package eventcatalog

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
)

// siblingPath returns the path of a file that the resource names.
func (r *reader) siblingPath(name string) string {
	return catalog.ResolvePath(r.file.Path, "./"+strings.ReplaceAll(name, `\`, "/"))
}

// filesBelow lists the files in and below a folder beside the resource's file.
func (r *reader) filesBelow(folder string) []string {
	return r.Files.Find(document.Symbol{Kind: document.Folder, Name: r.siblingPath(folder)})
}

func isMarkdown(file string) bool { return driver.HasExtension(file, ".md", ".mdx") }

// openMarkdown opens a file, given without its extension.
func openMarkdown(files document.Files, name string) *document.File {
	if file := files.Open(name + ".mdx"); file != nil {
		return file
	}
	return files.Open(name + ".md")
}
