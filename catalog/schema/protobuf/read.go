package protobuf

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Read reads a message from source that is written in place, or from a file
// that is referred to, where a fragment may name the message. It never returns
// nil: what is wrong is in the result's Findings.
func Read(files document.Files, n *document.Node) *Schema {
	var findings catalog.Findings
	text, ref, fragment := locate(files, n, &findings)
	if text.Kind() != document.String {
		if text != nil {
			findings.Add(catalog.Errorf(catalog.RuleSchema, text.Position(),
				"A Protobuf schema must be the text of a .proto, or a reference to one, not %s.", text.Kind()))
		}
		return unreadable(n, &graph{}, findings)
	}
	s := sourceOf(text)
	l := newLinker(files, s)
	root := l.chooseRoot(s, fragment)
	if root != nil {
		return l.schema(root, findings)
	}
	switch {
	case s.broken:
	case fragment != "":
		findings.Add(noSuchMessage(s, ref, fragment))
	default:
		findings.Add(catalog.Errorf(catalog.RuleSchema, n.Position(), "The Protobuf source declares no message."))
	}
	return unreadable(n, l.graph, append(findings, s.findings...))
}

// Declared returns every top-level message of a file, in order. One that only
// groups other messages gives those. A file that is too broken to show any
// gives one schema with no name, which holds the finding.
func Declared(files document.Files, file *document.File) []*Schema {
	if file.Root.Kind() != document.String {
		return nil
	}
	s := sourceOf(file.Root)
	l := newLinker(files, s)
	if s.broken && len(s.messages) == 0 {
		return []*Schema{unreadable(file.Root, l.graph, s.findings)}
	}
	schemas := make([]*Schema, 0, len(s.messages))
	for _, message := range s.messages {
		group := []*definition{message}
		if len(message.fields) == 0 && len(message.nested) > 0 {
			group = message.nested
		}
		for _, member := range group {
			schemas = append(schemas, l.schema(member, nil))
		}
	}
	return schemas
}

// locate follows references to a text. The last one's fragment names a message.
func locate(files document.Files, n *document.Node, findings *catalog.Findings) (text, ref *document.Node, fragment string) {
	text = n
	for range document.MaxRefChain {
		if ref = text.Ref(); ref == nil {
			return text, nil, ""
		}
		root, fragment := document.Locate(files, ref, findings)
		if root == nil || root.Kind() == document.String {
			return root, ref, strings.Trim(strings.ReplaceAll(fragment, "/", "."), ".")
		}
		text = document.Resolve(files, ref, findings)
	}
	return document.Follow(files, n, findings), nil, ""
}

// chooseRoot returns the message that a fragment names. Without one, it is the
// message marked @RootNode, or else the first that no other uses, or else the first.
func (l *linker) chooseRoot(s *source, fragment string) *definition {
	if fragment != "" {
		if d := l.lookUp(&definition{source: s, fullName: s.pkg}, fragment); d != nil && !d.isEnum {
			return d
		}
		return nil
	}
	if i := slices.IndexFunc(s.messages, func(d *definition) bool { return d.markedRoot }); i >= 0 {
		return s.messages[i]
	}
	used := map[*definition]bool{}
	for _, d := range s.definitions {
		for _, f := range d.fields {
			if target := l.lookUp(d, f.typeName); target != nil && !strings.HasPrefix(d.fullName+".", target.fullName+".") {
				used[target] = true
			}
		}
	}
	if len(s.messages) == 0 {
		return nil
	}
	return s.messages[max(0, slices.IndexFunc(s.messages, func(d *definition) bool { return !used[d] }))]
}

func noSuchMessage(s *source, ref *document.Node, name string) catalog.Finding {
	finding := catalog.Errorf(catalog.RuleReference, ref.Position(), "The reference %q leads nowhere: there is no message %s.", ref.Text, name)
	var names []string
	for _, message := range s.messages {
		names = append(names, message.name())
	}
	if near := catalog.NearestName(simpleName(name), names); near != "" {
		return finding.WithFix("Did you mean %s?", near)
	}
	return finding
}

func unreadable(n *document.Node, g *graph, findings catalog.Findings) *Schema {
	return &Schema{
		graph: g, at: n.Position(), findings: findings.Sorted(), broken: true,
		display: &catalog.Type{Kind: catalog.KindUnresolved, Name: n.Ref().Str()},
	}
}

func (l *linker) schema(root *definition, findings catalog.Findings) *Schema {
	l.link(root)
	s := &Schema{graph: l.graph, root: root, at: root.at, display: l.display(root)}
	// Walking all that each message reaches would be quadratic in a chain of them.
	if len(l.faults) == 0 && !slices.ContainsFunc(l.sources, func(s *source) bool { return s.broken || len(s.findings) > 0 }) {
		s.findings = findings.Sorted()
		return s
	}
	reported := map[*source]bool{}
	for _, d := range l.reachable(root) {
		if !reported[d.source] {
			reported[d.source] = true
			findings.Add(d.source.findings...)
			s.broken = s.broken || d.source.broken
		}
		for _, f := range d.fields {
			findings.Add(l.faults[f]...)
			s.broken = s.broken || l.unresolved(f)
		}
	}
	s.findings = findings.Sorted()
	return s
}

// MessageAt returns the message that Confluent's serializers mean by a list of
// indexes: its place in the file, and then within each enclosing message. It may be nil.
func MessageAt(files document.Files, file *document.File, indexes []int) *Schema {
	if file.Root.Kind() != document.String || len(indexes) == 0 {
		return nil
	}
	s := sourceOf(file.Root)
	var found *definition
	messages := s.messages
	for _, index := range indexes {
		if index >= len(messages) {
			return nil
		}
		found = messages[index]
		messages = slices.DeleteFunc(slices.Clone(found.nested), func(d *definition) bool { return d.mapEntry })
	}
	return newLinker(files, s).schema(found, nil)
}
