package source

import (
	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/config"
	"eventbook/catalog/source/tree"
)

// readSettings returns the sources and mappings that a root's configuration lists,
// with any credentials in them. It reports false if the file cannot be parsed.
func readSettings(root tree.Tree) (sources []catalog.Source, refs []catalog.RefMapping, ok bool) {
	files := configFiles{root}
	for _, name := range catalog.ConfigFiles() {
		if _, _, exists := tree.Resolve(root, name); !exists {
			continue
		}
		file := files.Open(name)
		if file == nil {
			return nil, nil, false
		}
		read, _ := config.Read(files, file)
		return read.Sources, read.Refs, file.Root != nil || len(file.Findings) == 0
	}
	return nil, nil, true
}

// configFiles lets a configuration follow a $ref by its path, before anything is loaded.
type configFiles struct{ root tree.Tree }

func (c configFiles) Open(name string) *document.File {
	resolved, _, exists := tree.Resolve(c.root, name)
	if !exists {
		return nil
	}
	content, _, err := c.root.Read(resolved)
	if err != nil {
		return nil
	}
	return document.Parse(name, content)
}

func (configFiles) Find(document.Symbol) []string { return nil }
