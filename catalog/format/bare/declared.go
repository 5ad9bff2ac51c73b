package bare

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/schema"
	"eventbook/catalog/schema/jsonschema"
	"eventbook/catalog/support/textutil"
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

// definedEvents returns the events among the definitions of a JSON Schema that
// has no fields of its own and offers no choice. If it does not have several, the
// definition after which the file is named may be one.
func (r reader) definedEvents() (types []*declaredType) {
	root := r.file.Root
	if root.Get("properties") != nil || root.Ref() != nil || optionsOf(root) != nil {
		return nil
	}
	definitions := definitionsOf(root)
	events := slices.DeleteFunc(slices.Clone(definitions), func(n *document.Node) bool { return !isEventDefinition(n) })
	schemas := jsonschema.NewReader(r.files)
	if len(events) > 1 {
		for _, definition := range events {
			types = append(types, r.readInner(schemas.Read(definition, jsonschema.AsyncAPI)))
		}
		return types
	}
	if i := slices.IndexFunc(definitions, r.namesFile); i >= 0 && root.Get("allOf") == nil {
		t := r.readInner(schemas.Read(definitions[i], jsonschema.AsyncAPI))
		t.onlyAsEvent = true
		return []*declaredType{t}
	}
	return nil
}

func definitionsOf(root *document.Node) []*document.Node {
	return slices.AppendSeq(slices.Collect(root.Get("$defs").Members()), root.Get("definitions").Members())
}

// namesFile reports whether a definition is an object that is called as its file is, perhaps after its folder.
func (r reader) namesFile(definition *document.Node) bool {
	name, _ := cutVersion(definition.Key)
	name, stem := textutil.Fold(name), textutil.Fold(r.pathInfo.stem)
	return (definition.Get("properties") != nil || definition.Get("allOf") != nil) &&
		(name == stem || name == textutil.Fold(r.pathInfo.folder())+stem)
}

// isEventDefinition reports whether a definition has x-contract, fixes an event
// type, or is named as an event. The others are the parts of those.
func isEventDefinition(n *document.Node) bool {
	if n.Get("properties") == nil && n.Get("allOf") == nil {
		return false
	}
	name, _ := cutVersion(n.Key)
	return eventLike(name) || n.Get(contract.Key) != nil || fixesEventType(n)
}

func fixesEventType(definition *document.Node) bool {
	for field := range definition.Get("properties").Members() {
		if value := field.Get("const").Str(); value != "" && namesEventType(&catalog.Type{}, field.Key, value) {
			return true
		}
	}
	return false
}
