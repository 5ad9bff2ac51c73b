package avro

import (
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// locate follows references. A fragment is a JSON Pointer or the name of a type.
func (r *reader) locate(at declaration) (declaration, bool) {
	first := at.node.Ref()
	for range document.MaxRefChain {
		ref := at.node.Ref()
		if ref == nil {
			return at, at.node != nil
		}
		at = r.followReference(ref, at.namespace)
	}
	r.findings.Add(catalog.Errorf(catalog.RuleReference, first.Position(), "The reference %q goes round in a circle.", first.Text))
	return at, false
}

func (r *reader) followReference(ref *document.Node, namespace string) declaration {
	root, fragment := document.Locate(r.files, ref, &r.findings)
	if root == nil {
		return declaration{}
	}
	r.used[root.File.Path] = true
	target := root.Pointer(fragment)
	if target == root {
		return declaration{root, namespace}
	}
	declared := declaredIn(root.File)
	if named, ok := declared.find(strings.TrimPrefix(fragment, "/")); ok && target.Kind() != document.Object {
		return named
	}
	// A type that is pointed to keeps the namespace that it has in its own file.
	if named, ok := declared.find(target.Get("name").Str()); ok && named.node == target {
		return named
	}
	return declaration{document.Resolve(r.files, ref, &r.findings), namespace}
}

// unquote parses a schema that is held as JSON in a string.
func (r *reader) unquote(n *document.Node) *document.Node {
	source := strings.TrimSpace(n.Str())
	if n.Kind() != document.String || source == "" || !strings.ContainsAny(source[:1], `{["`) {
		return n
	}
	file := n.Unquoted()
	r.findings.Add(file.Findings...)
	return file.Root
}

// byName returns the type that a name stands for: a primitive, one that this
// schema or file defines or imports, or else that of the nearest file to declare it.
func (r *reader) byName(n *document.Node, namespace string) *avroType {
	if t := primitiveTypes[kind(n.Text)]; t != nil {
		return t
	}
	names := slices.Compact([]string{qualify(n.Text, namespace), qualify(n.Text, "")})
	for _, name := range names {
		if t := r.named[name]; t != nil {
			return t
		}
		if found, ok := declaredIn(n.File)[name]; ok {
			r.checkDefinedFirst(n, found.node)
			return r.read(found.node, found.namespace)
		}
	}
	imported, missing := r.imported(n.File, names)
	switch {
	case imported.node != nil:
		r.used[imported.node.File.Path] = true
		return r.read(imported.node, imported.namespace)
	case missing != nil:
		// A namesake elsewhere may be another version of the type, so it does not stand in.
		r.named[names[0]] = r.unreadable(n.Text)
		r.findings.Add(missingImport(n, missing))
		return r.named[names[0]]
	}
	for _, name := range names {
		paths := r.files.Find(document.Symbol{Kind: document.AvroName, Name: name})
		for path := range document.NearestFirst(n.File.Path, paths) {
			if found, ok := declaredIn(r.files.Open(path))[name]; ok {
				r.used[path] = true
				return r.read(found.node, found.namespace)
			}
		}
	}
	r.named[names[0]] = r.unreadable(n.Text)
	if causes := r.syntaxErrorsHiding(names); len(causes) > 0 {
		r.findings.Add(causes...)
	} else {
		r.findings.Add(r.undefined(n))
	}
	return r.named[names[0]]
}

// syntaxErrorsHiding returns the findings of a file that seems to declare one of some names, but cannot be parsed.
func (r *reader) syntaxErrorsHiding(names []string) catalog.Findings {
	for _, name := range names {
		for _, path := range r.files.Find(document.Symbol{Kind: document.AvroName, Name: name}) {
			if file := r.files.Open(path); file != nil && file.Root == nil {
				r.used[path] = true
				return file.Findings
			}
		}
	}
	return nil
}

// typeNameSuggestions are other languages' names for Avro's types.
var typeNameSuggestions = map[string]string{
	"integer": `"int" or "long"`, "number": `"double"`, "bool": `"boolean"`, "object": `a record or a map`,
}

func (r *reader) undefined(n *document.Node) catalog.Finding {
	if k := kind(n.Text); k.named() || k == array || k == mapKind {
		return catalog.Errorf(catalog.RuleSchema, n.Position(), "The type %q needs a definition of its own, and cannot stand as a bare word.", n.Text).
			WithFix(`Nest it: "type": {"type": %q, ...}`, n.Text)
	}
	finding := catalog.Errorf(catalog.RuleReference, n.Position(), "The type %q is not one of Avro's, and no file defines it.", n.Text)
	if word := typeNameSuggestions[n.Text]; word != "" {
		return finding.WithFix("Use %s.", word)
	}
	if base, ok := logicalBaseTypes[n.Text]; ok {
		return finding.WithFix(`Write {"type": %q, "logicalType": %q}.`, base[0], n.Text)
	}
	const maxSuggestions = 200
	var known []string
	for k := range maps.Keys(primitives) {
		known = append(known, string(k))
	}
	if len(r.named) <= maxSuggestions {
		for name, t := range r.named {
			if t.kind != unresolved {
				known = append(known, name, shortName(name))
			}
		}
	}
	slices.Sort(known)
	if near := catalog.NearestName(n.Text, known); near != "" && near != n.Text {
		return finding.WithFix("Did you mean %q?", near)
	}
	return finding.WithFix("Define it, or write its full name with the namespace.")
}
