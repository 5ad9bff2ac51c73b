package eventcatalog

import (
	"cmp"
	"path"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/driver"
)

// examples reads the payloads in examples/. Markdown there becomes guides, and code is left alone.
func (r *reader) examples() (examples []catalog.Example) {
	var labels *document.Node
	if config := cmp.Or(r.Files.Open(r.siblingPath("examples/examples.config.yaml")), r.Files.Open(r.siblingPath("examples/examples.config.yml")),
		r.Files.Open(r.siblingPath("examples/examples.config.json"))); config != nil {
		labels = config.Root
	}
	for _, name := range r.filesBelow("examples") {
		relative := strings.TrimPrefix(name, r.siblingPath("examples")+"/")
		stem := strings.TrimSuffix(relative, path.Ext(name))
		if isMarkdown(name) {
			r.addCompanionGuide(r.Files.Open(name), "examples/"+stem, "example "+path.Base(stem))
		}
		if !driver.HasExtension(name, ".json", ".yaml", ".yml") || stem == "examples.config" {
			continue
		}
		file := r.Files.Open(name)
		if file == nil {
			continue
		}
		r.part.CoveredFiles = append(r.part.CoveredFiles, name)
		if r.part.Findings.Add(file.Findings...); file.Root != nil {
			label := labels.Get(relative)
			examples = append(examples, catalog.Example{
				Name: cmp.Or(textOf(label, "name"), textOf(label, "title"), stem), Summary: textOf(label, "summary"),
				Payload: file.Root.JSON(), At: file.Root.Position(),
			})
		}
	}
	return examples
}
