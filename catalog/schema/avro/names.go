package avro

import (
	"maps"
	"slices"
	"strings"

	"eventbook/catalog/document"
)

// Names returns the full names of the types that a file declares, sorted.
func Names(file *document.File) []string {
	return slices.Sorted(maps.Keys(declaredIn(file)))
}

// declaration is the definition of a named type, with the namespace around it.
type declaration struct {
	node      *document.Node
	namespace string
}

// declarations holds definitions by their full names.
type declarations map[string]declaration

func declaredIn(file *document.File) declarations {
	if file == nil {
		return nil
	}
	return document.Derived(file, func(file *document.File) declarations {
		found := declarations{}
		found.collect(topLevel(file.Root))
		return found
	})
}

// topLevel returns the type or list of types in a schema file, a protocol or an IDL file.
func topLevel(root *document.Node) (types *document.Node, namespace string) {
	if isIDL(root) || root.Get("protocol") != nil && root.Get("types") != nil {
		return root.Get("types"), root.Get("namespace").Str()
	}
	return root, ""
}

func (d declarations) collect(n *document.Node, namespace string) {
	for item := range n.Elements() {
		d.collect(item, namespace)
	}
	if n.Kind() != document.Object {
		return
	}
	if kindOf(n).named() && n.Get("name").Str() != "" {
		name := definedName(n, namespace)
		if _, taken := d[name]; !taken {
			d[name] = declaration{n, namespace}
		}
		namespace = namespaceOf(name)
	}
	for _, key := range [...]string{"type", "items", "values"} {
		d.collect(n.Get(key), namespace)
	}
	for f := range n.Get("fields").Elements() {
		d.collect(f.Get("type"), namespace)
	}
}

// first returns the type of the first of some full names that is declared.
func (d declarations) first(names []string) (declaration, bool) {
	for _, name := range names {
		if found, ok := d[name]; ok {
			return found, true
		}
	}
	return declaration{}, false
}

// find looks a type up by its full name, or else by a short name that only it has.
func (d declarations) find(name string) (found declaration, ok bool) {
	if found, ok = d[name]; ok {
		return found, true
	}
	matches := 0
	for full, candidate := range d {
		if shortName(full) == name {
			found = candidate
			matches++
		}
	}
	return found, matches == 1
}

func kindOf(definition *document.Node) kind {
	word := definition.Get("type").Str()
	if word == "error" {
		return record
	}
	return kind(word)
}

func definedName(definition *document.Node, namespace string) string {
	if own := definition.Get("namespace"); own.Kind() > document.Null {
		namespace = own.Str()
	}
	return qualify(definition.Get("name").Str(), namespace)
}

func qualify(name, namespace string) string {
	if namespace == "" || strings.Contains(name, ".") {
		return strings.TrimPrefix(name, ".")
	}
	return namespace + "." + name
}

func namespaceOf(full string) string { return full[:max(0, strings.LastIndexByte(full, '.'))] }

func shortName(full string) string { return full[strings.LastIndexByte(full, '.')+1:] }

func validName(name string) bool {
	for i, c := range []byte(name) {
		letter := c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !letter && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return name != ""
}
