package fieldtable

import (
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/support/textutil"
	"eventbook/web/markdown"
)

// Linker finds the rows that describe the keys of an example.
type Linker struct {
	root *Line
	// avro reports that a union's value may be wrapped in an object that names its type.
	avro bool
}

// PayloadLinker returns the linker for examples of the payload. The schema must be known.
func (p Payload) PayloadLinker(format catalog.Format) Linker {
	data := outlineOf(p.Root, p.Data).root
	if p.Envelope == nil {
		return Linker{data, format == catalog.Avro}
	}
	whole := outlineOf(p.Envelope, p.Attributes).root
	if p.Data.Top == 0 {
		whole.Children = append(whole.Children, data.Children...)
	} else {
		whole.Children = append(whole.Children, asDataField(data))
	}
	return Linker{whole, format == catalog.Avro}
}

// HeaderLinker returns the linker for examples of the headers.
func (p Payload) HeaderLinker(headers catalog.Schema) Linker {
	return Linker{root: outlineOf(catalog.RootField(headers), p.Headers).root}
}

// asDataField returns the root of a table as the data of a CloudEvent, which leads to the section.
func asDataField(root *Line) *Line {
	field := *root.Field
	field.Name = catalog.DataField
	return &Line{Row: &catalog.Row{Field: field, Path: field.Name}, Field: &field, ID: "fields", Children: root.Children}
}

// Anchors returns the anchor of a row for each key of an example that has one.
func (l Linker) Anchors(example catalog.JSON) map[jsontext.Pointer]string {
	if l.root == nil || len(example) > markdown.MaxHighlightJSON {
		return nil
	}
	value := document.ParseText(catalog.Position{}, document.JSON, []byte(example)).Root
	root := l.root
	if value.Get("specversion") != nil && len(fieldsNamed(root, "specversion", value, 0)) == 0 {
		// The example is a whole CloudEvent, and the schema describes its data.
		root = &Line{Field: root.Field, Children: []*Line{asDataField(root)}}
	}
	w := keyWalk{Linker: l, anchors: map[jsontext.Pointer]string{}}
	w.value(value, "", []*Line{root}, 0)
	return w.anchors
}

type keyWalk struct {
	Linker
	anchors map[jsontext.Pointer]string
}

// value links the keys within a value. Holders are the lines that describe it,
// and maps counts the keys of maps that were passed on the way from them.
func (w keyWalk) value(n *document.Node, at jsontext.Pointer, holders []*Line, maps int) {
	if n.Kind() == document.Array {
		for i := range n.Items {
			w.value(&n.Items[i], at.AppendToken(strconv.Itoa(i)), holders, maps)
		}
	}
	for member := range n.Members() {
		var fields []*Line
		for _, holder := range holders {
			fields = append(fields, fieldsNamed(holder.definition(), member.Key, n, maps)...)
		}
		pointer := at.AppendToken(member.Key)
		switch {
		case len(fields) > 0:
			w.anchors[pointer] = fields[0].ID
			w.value(member, pointer, withoutRepeats(fields), 0)
		case w.avro && len(n.Items) == 1 && !slices.ContainsFunc(holders, isMap):
			w.value(member, pointer, holders, maps)
		default:
			w.value(member, pointer, holders, maps+1)
		}
	}
}

func isMap(l *Line) bool { return l.Field.Type.Kind == catalog.KindMap }

// withoutRepeats keeps one line for each definition, so that the list cannot grow with an example's depth.
func withoutRepeats(lines []*Line) []*Line {
	seen := map[*Line]bool{}
	return slices.DeleteFunc(lines, func(line *Line) bool {
		repeated := seen[line.definition()]
		seen[line.definition()] = true
		return repeated
	})
}

// definition returns the line below which the fields of l are shown.
func (l *Line) definition() *Line {
	if l.SameAs != nil {
		return l.SameAs
	}
	if l.Row == nil || l.Row.Repeats == nil || len(l.Children) > 0 {
		return l
	}
	for outer := l.Parent; outer != nil; outer = outer.Parent {
		if Innermost(outer.Field.Type) == Innermost(l.Row.Repeats) {
			return outer
		}
	}
	return l
}

// fieldsNamed returns a holder's fields for a key of an object: its own, and then
// those of its alternatives, starting with the one that the object fits best.
func fieldsNamed(holder *Line, key string, object *document.Node, maps int) (fields []*Line) {
	type match struct {
		fields []*Line
		score  int
	}
	var matches []match
	for _, child := range holder.Children {
		if child.Row != nil {
			if child.hasKey(key) && child.mapsAbove() == maps {
				fields = append(fields, child)
			}
		} else if within := fieldsNamed(child.definition(), key, object, maps); len(within) > 0 {
			matches = append(matches, match{within, fit(child.definition(), object)})
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return b.score - a.score })
	for _, m := range matches {
		fields = append(fields, m.fields...)
	}
	return fields
}

// hasKey reports whether a key in JSON stands for the field. Protobuf spells its names in two ways.
func (l *Line) hasKey(key string) bool {
	return l.Row.Name == key || l.Row.Number != 0 && textutil.SameName(l.Row.Name, key)
}

// mapsAbove counts the maps between a field and the one that holds it.
func (l *Line) mapsAbove() int {
	above := strings.TrimSuffix(strings.TrimSuffix(l.Row.Path, l.Row.Name), ".")
	return strings.Count(above[len(strings.TrimRight(above, "[]{}")):], "{}")
}

// fit scores how well an object fits an alternative. A value that is not allowed outweighs any number of names.
func fit(heading *Line, object *document.Node) (score int) {
	for _, child := range heading.Children {
		if child.Row == nil {
			continue
		}
		value, allowed := object.Get(child.Row.Name), child.Field.Type.Enum
		switch {
		case value == nil && child.Row.Required:
			score--
		case value == nil:
		case len(allowed) > 0 && !slices.ContainsFunc(allowed, func(v catalog.Value) bool { return v.JSON == value.JSON() }):
			score -= catalog.MaxRows
		default:
			score++
		}
	}
	return score
}
