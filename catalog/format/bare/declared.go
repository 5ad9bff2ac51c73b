package bare

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema"
	"eventbook/catalog/schema/jsonschema"
)

// declared returns the types at the top level of the file.
func (r reader) declared() []catalog.Schema {
	if text := exportedSchemaText(r.file.Root); text != nil {
		return []catalog.Schema{schema.NewReader(r.files).Read(text, string(exportedFormat(r.file.Root)))}
	}
	var envelopes []catalog.Schema
	for _, envelope := range eventBridgeEnvelopes(r.file.Root) {
		format := "application/vnd.oai.openapi;version=" + r.file.Root.Get("openapi").Fact("").Get()
		envelopes = append(envelopes, schema.NewReader(r.files).Read(envelope, format))
	}
	if envelopes != nil {
		return envelopes
	}
	return schema.Declared(r.files, r.file)
}

// definedEvents returns an entry for each event among the definitions of a JSON
// Schema that has no fields of its own, provided that several are named as events.
// Where the root offers a choice, that says which definitions are messages.
func (r reader) definedEvents() (entries []*declaredType) {
	root := r.file.Root
	if root.Get("properties") != nil || root.Ref() != nil {
		return nil
	}
	definitions := localAlternatives(root, map[*document.Node]bool{})
	chosen := len(definitions) > 0
	if !chosen {
		definitions = slices.AppendSeq(slices.Collect(root.Get("$defs").Members()), root.Get("definitions").Members())
	}
	named := slices.DeleteFunc(slices.Clone(definitions), func(n *document.Node) bool {
		name, _ := cutVersion(n.Key)
		return !eventLike(name) || n.Get("properties") == nil && n.Get("allOf") == nil
	})
	if len(named) < 2 {
		return nil
	}
	if !chosen {
		definitions = named
	}
	schemas := jsonschema.NewReader(r.files)
	for _, definition := range definitions {
		e := r.readType(schemas.Read(definition, jsonschema.AsyncAPI))
		e.marked = e.marked || chosen
		entries = append(entries, e)
	}
	return entries
}

// localAlternatives returns the definitions of its own file that a schema offers as
// alternatives, itself or through definitions that only group others.
func localAlternatives(n *document.Node, seen map[*document.Node]bool) (definitions []*document.Node) {
	for alternative := range cmp.Or(n.Get("oneOf"), n.Get("anyOf")).Elements() {
		pointer, local := strings.CutPrefix(alternative.Ref().Str(), "#")
		target := n.File.Root.Pointer(pointer)
		if !local || target == nil || seen[target] {
			continue
		}
		seen[target] = true
		if grouped := localAlternatives(target, seen); grouped != nil && target.Get("properties") == nil {
			definitions = append(definitions, grouped...)
		} else {
			definitions = append(definitions, target)
		}
	}
	return definitions
}
