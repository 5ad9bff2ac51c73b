package jsonschema

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/support/textutil"
)

// The drafts in which bundles are written.
const (
	draft7    = "http://json-schema.org/draft-07/schema#"
	draft2020 = "https://json-schema.org/draft/2020-12/schema"
)

// Bundle returns the schema as one file, in draft 7 if that can express it and
// else in 2020-12. Each schema that it refers to appears once, as a definition.
func (s *Schema) Bundle() (catalog.Download, error) { return downloadOf(s.bundle("")) }

// BundleJSON is the content of Bundle without its layout, for a program to read.
func (s *Schema) BundleJSON() []byte { return new(s.bundle("")).AppendJSON(nil) }

// bundle gives no definition the reserved name.
func (s *Schema) bundle(reservedName string) document.Node {
	root := s.unit()
	w := rewriter{useDraft2020: root.anyNeedsDraft2020(), reservedName: reservedName}
	w.bundled = sync.OnceValue(func() *bundledSchemas { return newBundledSchemas(s.files, root) })
	draft, _ := w.header()
	self := "#"
	if reservedName != "" && root.holdsItself() {
		// go-jsonschema follows no reference to the root, so that is a definition as well.
		self = ""
	}
	definitions := w.definitions(root, self)
	whole := definitions.Items[0]
	whole.Items = slices.Clone(whole.Items)
	if self != "" {
		definitions.Items = definitions.Items[1:]
	}
	whole.Items = slices.Insert(whole.Items, 0, draft)
	if len(definitions.Items) > 0 {
		whole.Items = append(whole.Items, definitions)
	}
	return whole
}

func downloadOf(whole document.Node) (catalog.Download, error) {
	content := jsontext.Value(whole.AppendJSON(nil))
	err := content.Indent(jsontext.WithIndent("  "))
	return catalog.Download{Extension: ".schema.json", MediaType: "application/schema+json", Content: append(content, '\n')}, err
}

func (u *unit) holdsItself() bool {
	return slices.ContainsFunc(u.reachable(), func(reached *unit) bool { return slices.Contains(slices.Collect(maps.Values(reached.targets)), u) })
}

func (u *unit) anyNeedsDraft2020() bool {
	return slices.ContainsFunc(u.reachable(), func(reached *unit) bool { return reached.needsDraft2020 })
}

// header returns the $schema of a bundle and its still empty definitions.
func (w rewriter) header() (draft, definitions document.Node) {
	if w.useDraft2020 {
		return textNode("$schema", draft2020), objectNode("$defs")
	}
	return textNode("$schema", draft7), objectNode("definitions")
}

// definitions rewrites a unit and all that it refers to, each once and the unit
// first. References to that one read self, unless that is empty.
func (w rewriter) definitions(first *unit, self string) document.Node {
	_, definitions := w.header()
	queue, taken := []*unit{first}, definitionNames{}
	nameOf := func(u *unit) string {
		name := taken.next(u)
		if w.reservedName != "" && textutil.SameName(name, w.reservedName) {
			// No other name has two dots.
			name += "..Type"
		}
		return name
	}
	names := map[*unit]string{first: nameOf(first)}
	w.refer = func(u *unit) string {
		if u == first && self != "" {
			return self
		} else if names[u] == "" {
			names[u], queue = nameOf(u), append(queue, u)
		}
		return "#/" + definitions.Key + "/" + names[u]
	}
	for i := 0; i < len(queue); i++ {
		definitions.Items = append(definitions.Items, withKey(names[queue[i]], w.schema(queue[i].root())))
	}
	return definitions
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
