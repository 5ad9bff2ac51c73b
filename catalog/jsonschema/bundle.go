package jsonschema

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// The drafts in which bundles are written.
const (
	draft7    = "http://json-schema.org/draft-07/schema#"
	draft2020 = "https://json-schema.org/draft/2020-12/schema"
)

// Bundle returns the schema as one file, in draft 7 if that can express it and
// else in 2020-12. Each schema that it refers to appears once, as a definition.
func (s *Schema) Bundle() (catalog.Download, error) {
	whole := s.bundled(rewriting{modern: s.modern()})
	content := jsontext.Value(whole.AppendJSON(nil))
	err := content.Indent(jsontext.WithIndent("  "))
	return catalog.Download{Extension: ".schema.json", MediaType: "application/schema+json", Content: append(content, '\n')}, err
}

func (s *Schema) modern() bool {
	return slices.ContainsFunc(s.unit.reach(), func(u *unit) bool { return u.modern })
}

func (s *Schema) bundled(w rewriting) document.Node {
	draft, definitions := draft7, object("definitions")
	if w.modern {
		draft, definitions = draft2020, object("$defs")
	}
	var queue []*unit
	references, taken := map[*unit]string{s.unit: "#"}, definitionNames{}
	w.refer = func(u *unit) string {
		if references[u] == "" {
			references[u] = "#/" + definitions.Key + "/" + taken.next(u)
			queue = append(queue, u)
		}
		return references[u]
	}
	root := w.schema(s.unit.root())
	if root.Type == document.Bool {
		return root
	}
	for i := 0; i < len(queue); i++ {
		name := references[queue[i]][len(definitions.Key)+len("#//"):]
		definitions.Items = append(definitions.Items, named(name, w.schema(queue[i].root())))
	}
	root.Items = slices.Insert(root.Items, 0, text("$schema", draft))
	if len(queue) > 0 {
		root.Items = append(root.Items, definitions)
	}
	return root
}

// definitionNames gives each unit a name of its own that needs no escaping.
type definitionNames map[string]int

func (taken definitionNames) next(u *unit) string {
	name := strings.Map(func(r rune) rune {
		if r == '~' || r == '.' || url.QueryEscape(string(r)) != string(r) {
			return -1
		}
		return r
	}, u.name)
	name = cmp.Or(name, "Type")
	if taken[name]++; taken[name] > 1 {
		return name + "." + strconv.Itoa(taken[name])
	}
	return name
}
