package avro

import (
	"path"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// isIDL reports whether a node is the whole of a file in Avro IDL.
func isIDL(n *document.Node) bool {
	return n != nil && n == n.File.Root && document.SyntaxOf(n.File.Path) == document.AvroIDL
}

// mainSchema returns the type that a file in Avro IDL stands for: the one after
// its keyword schema, or else its only named type.
func (r *reader) mainSchema(root *document.Node) *avroType {
	types, namespace := topLevel(root)
	if main := root.Get("schema"); main != nil {
		return r.read(main, namespace)
	}
	if len(types.Items) == 1 {
		return r.read(&types.Items[0], namespace)
	}
	r.findings.Add(catalog.Errorf(catalog.RuleReference, root.Position(), "The file declares %d types, and does not say which is meant.", len(types.Items)).
		WithFix("Name the type in the reference, as in %s#Name.", path.Base(root.File.Path)))
	return r.unreadable(path.Base(root.File.Path))
}

// imported looks for a type in the files that an IDL file imports, directly or
// through others. It also returns the first import that cannot be read.
func (r *reader) imported(from *document.File, names []string) (found declaration, missing *document.Node) {
	seen := map[string]bool{from.Path: true}
	for queue := []*document.File{from}; len(queue) > 0; queue = queue[1:] {
		if declared, ok := declaredIn(queue[0]).first(names); ok {
			return declared, nil
		}
		if !isIDL(queue[0].Root) {
			continue
		}
		for location := range queue[0].Root.Get("imports").Elements() {
			switch file := r.openImport(location); {
			case (file == nil || file.Root == nil) && missing == nil:
				missing = location
			case file != nil && !seen[file.Path]:
				seen[file.Path] = true
				queue = append(queue, file)
			}
		}
	}
	return declaration{}, missing
}

// openImport opens an import as Avro's tools do: beside the importing file, or else on the classpath.
// Between the two, it follows refs to where a build takes the file from.
func (r *reader) openImport(location *document.Node) *document.File {
	from, written := location.File.Path, strings.TrimPrefix(location.Text, "classpath:")
	if file := document.OpenAnyCase(r.files, catalog.ResolvePath(from, written)); file != nil {
		return file
	}
	mapping := document.Symbol{Kind: document.URL, Name: document.RelativeAddress(written), From: catalog.SourceOf(from)}
	if mapped := r.files.Find(mapping); len(mapped) > 0 {
		return r.files.Open(mapped[0])
	}
	return document.OnClasspath(r.files, from, written)
}

// missingImport explains a type that may be declared in an import which cannot be read.
func missingImport(use, location *document.Node) catalog.Finding {
	return catalog.Errorf(catalog.RuleReference, use.Position(),
		"The type %q is not known: the import %q at %s cannot be read.", use.Text, location.Text, location.Position()).
		WithFix("Correct the import's path, or add the file to the catalog.")
}
