package protobuf

import (
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/internal/jsonvalue"
)

// graph is what joins sources. It does not change once its schemas are read.
type graph struct {
	// sources are the first file and all that it imports, directly or not.
	sources []*source
	// imports holds what each import statement of a source leads to, or nil.
	imports map[*source][]*source
	// targets holds the message or enum that each field names.
	targets map[*field]*definition
	// faults says why a field has no target, or what else is wrong with it.
	faults map[*field]catalog.Findings
}

// linker builds a graph. It resolves only the messages that are asked for, and
// keeps going where a compiler would stop, so that all that can be read is shown.
type linker struct {
	*graph
	files   document.Files
	visible map[*source][]*source
	linked  map[*definition]bool
	shown   map[*definition]*catalog.Type
}

func newLinker(files document.Files, s *source) *linker {
	l := &linker{
		graph: &graph{imports: map[*source][]*source{}, targets: map[*field]*definition{}, faults: map[*field]catalog.Findings{}},
		files: files, visible: map[*source][]*source{}, linked: map[*definition]bool{}, shown: map[*definition]*catalog.Type{},
	}
	l.load(s)
	return l
}

// link resolves the types of a message's fields, and of theirs in turn.
func (l *linker) link(d *definition) {
	if l.linked[d] {
		return
	}
	l.linked[d] = true
	for _, f := range d.fields {
		if target := l.lookUp(d, f.typeName); target != nil {
			l.targets[f] = target
			l.link(target)
		} else if f.typeName != "" {
			l.faults[f] = l.explainUnresolved(d.source, f)
			continue
		}
		if f.options.has("default") && l.defaultOf(f) == "" && !d.source.broken {
			l.faults[f] = catalog.Findings{catalog.Errorf(catalog.RuleSchema, f.at,
				"The default of the field %s is not a value of its type, %s.", f.name, l.typeOf(f))}
		}
	}
}

// lookUp searches from the innermost scope outwards.
func (l *linker) lookUp(from *definition, name string) *definition {
	if name == "" {
		return nil
	}
	name, absolute := strings.CutPrefix(name, ".")
	scope := from.fullName
	if absolute {
		scope = ""
	}
	for ; ; scope = parentScope(scope) {
		full := jsonvalue.JoinPath(scope, name)
		for _, s := range l.visibleFrom(from.source) {
			if d := s.definitions[full]; d != nil {
				return d
			}
		}
		if scope == "" {
			return nil
		}
	}
}

// kindOf returns a field's kind, now that enums can be told from messages.
func (g *graph) kindOf(f *field) protoreflect.Kind {
	switch target := g.targets[f]; {
	case target != nil && target.isEnum:
		return protoreflect.EnumKind
	case g.mapEntryOf(f) != nil:
		return protoreflect.MessageKind
	}
	return f.kind
}

// mapEntryOf returns the message that holds a key and a value of a map field, or nil.
func (g *graph) mapEntryOf(f *field) *definition {
	if target := g.targets[f]; target != nil && target.mapEntry && f.repeated && len(target.fields) == 2 {
		return target
	}
	return nil
}

// hasPresence reports whether a field that is not set can be told from one that holds its zero value.
func (g *graph) hasPresence(f *field) bool {
	kind := g.kindOf(f)
	return !f.repeated && (f.explicit || f.required || f.oneof != "" || kind == protoreflect.MessageKind || kind == protoreflect.GroupKind)
}

func (g *graph) unresolved(f *field) bool { return f.typeName != "" && g.targets[f] == nil }

// typeOf names a field's type in a message.
func (g *graph) typeOf(f *field) string {
	switch entry := g.mapEntryOf(f); {
	case entry != nil:
		return "map<" + g.typeOf(entry.fields[0]) + ", " + g.typeOf(entry.fields[1]) + ">"
	case f.typeName != "":
		return g.kindOf(f).String() + " " + simpleName(f.typeName)
	}
	return f.kind.String()
}

// reachable returns a definition and all that it uses, each once, nearest first.
func (g *graph) reachable(root *definition) []*definition {
	return g.reachableThrough(root, func(*definition) bool { return true })
}

// reachableThrough is as reach, but goes on only from the root and the definitions that pass.
func (g *graph) reachableThrough(root *definition, passes func(*definition) bool) []*definition {
	if root == nil {
		return nil
	}
	reached, seen := []*definition{root}, map[*definition]bool{root: true, nil: true}
	for i := 0; i < len(reached); i++ {
		if i > 0 && !passes(reached[i]) {
			continue
		}
		for _, f := range reached[i].fields {
			if target := g.targets[f]; !seen[target] {
				reached, seen[target] = append(reached, target), true
			}
		}
	}
	return reached
}
