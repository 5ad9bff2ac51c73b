package jsonschema

import (
	"slices"
	"strings"
	"sync"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// wholeFile holds the readings of a file that refers to no other. They depend
// on nothing but that file, so all documents that refer to it can share them,
// and a type that every event carries is read, kept and compiled once.
type wholeFile struct {
	mu   sync.Mutex
	read map[Dialect]*Schema
}

// shared returns the schema of a node that only refers to such a file, or nil.
func (r *Reader) shared(n *document.Node, dialect Dialect) *Schema {
	if n.Ref() == nil || len(n.Items) > 1 {
		return nil
	}
	var findings catalog.Findings
	root := document.Resolve(r.files, n.Ref(), &findings)
	if len(findings) > 0 || root.Kind() != document.Object || root != root.File.Root || root.Ref() != nil {
		return nil
	}
	whole := document.Derived(root.File, func(file *document.File) *wholeFile {
		if dependsOnOtherFiles(*file.Root) {
			return nil
		}
		return &wholeFile{read: map[Dialect]*Schema{}}
	})
	if whole == nil {
		return nil
	}
	whole.mu.Lock()
	defer whole.mu.Unlock()
	if dialect = dialect.declaredBy(n.File.Root); whole.read[dialect] == nil {
		whole.read[dialect] = NewReader(nil).read(root, dialect)
	}
	return whole.read[dialect]
}

// dependsOnOtherFiles reports whether a schema refers to another file, or has a
// discriminator, whose subtypes may be in the document that uses it.
func dependsOnOtherFiles(n document.Node) bool {
	if n.Key == "discriminator" {
		return true
	}
	if n.Type == document.String {
		return keywordTypeOf(n.Key) == referenceKeyword && !strings.HasPrefix(n.Text, "#")
	}
	return slices.ContainsFunc(n.Items, dependsOnOtherFiles)
}
