package eventcatalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/bare"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/internal/mdx"
	"eventbook/catalog/schema"
)

var schemaExtensions = []string{".json", ".avsc", ".avro", ".proto", ".yaml", ".yml", ".jsonschema", ".avpr"}

// payload reads the schema that the message names, or else a schema.* beside it,
// or else the one that its page displays. The rest of the message must have been read, but for its manual.
func (r *reader) payload(m *catalog.Message) {
	named := r.schemaPointer()
	name, _, _ := strings.Cut(strings.TrimPrefix(named.Get(), "file://"), "#")
	if named == nil {
		name = r.unnamedSchema()
	}
	if named == nil && name == "" {
		if name = r.displayedSchema(); name != "" {
			former := *m
			former.Manual, m.FormerReading = r.uncheckedManual(), &former
		}
	}
	switch {
	case name == "":
		r.reportSchemaBeside(m)
	case strings.Contains(name, "://"):
		r.part.Findings.Add(catalog.Warningf(catalog.RuleRemote, named.At, "The schema %q is a URL, which Eventbook never fetches.", name).
			WithFix("Put a copy beside this file, and name it in schemaPath."))
	case path.Ext(name) != "" && !driver.HasExtension(name, schemaExtensions...):
		m.UnreadFormat = strings.ToUpper(path.Ext(name)[1:])
		r.part.Findings.Add(catalog.Warningf(catalog.RuleUnsupported, named.At,
			"The schema %s is not JSON Schema, Avro or Protobuf, so its fields are not shown.", name))
	default:
		at := m.At
		if named != nil {
			at = named.At
		}
		// Going through a reference gives the same findings as a $ref would.
		ref := &document.Node{Type: document.String, Text: name, File: r.file, Line: int32(at.Line), Column: int32(at.Column)}
		if root := document.Resolve(r.Files, ref, &r.part.Findings); root != nil {
			r.schemaFile, m.Payload = root.File.Path, r.schemaIn(root.File, named.Get())
		}
	}
}

// schemaPointer returns the default of the schemas, or else schemaPath, or else the first of them.
func (r *reader) schemaPointer() *catalog.Text {
	var chosen *document.Node
	for _, pointer := range items(r.Matter.Get("schemas")) {
		file := cmp.Or(pointer.Get("file"), pointer.Get("path"), pointer.Get("ref"))
		if pointer.Get("default").True() && file != nil {
			return r.Text(file)
		}
		chosen = cmp.Or(chosen, file)
	}
	return cmp.Or(r.Text(r.Matter.Get("schemaPath")), r.Text(chosen))
}

func (r *reader) unnamedSchema() string {
	nearby := r.filesBelow(".")
	for _, extension := range schemaExtensions {
		if slices.Contains(nearby, r.siblingPath("schema"+extension)) {
			return "schema" + extension
		}
	}
	return ""
}

// reportSchemaBeside tells a message without a payload of a schema in its folder. EventCatalog does not show that either.
func (r *reader) reportSchemaBeside(m *catalog.Message) {
	for _, file := range r.filesBelow(".") {
		if name := path.Base(file); file == r.siblingPath(name) && driver.HasExtension(name, ".avsc", ".avro", ".proto", ".schema.json") {
			r.part.Findings.Add(catalog.Warningf(catalog.RuleUnsupported, m.At,
				"The schema %s lies beside this page, but the page does not name it, so its fields are not shown.", name).
				WithFix("Add `schemaPath: %s` to the front matter.", name))
			return
		}
	}
}

// displayedSchema returns the first file that the page shows with SchemaViewer or
// Schema, or "". Those components also show headers, keys, responses and examples, which do not count.
func (r *reader) displayedSchema() (found string) {
	if !strings.Contains(r.Body, "<Schema") {
		return ""
	}
	mdx.Markdown(r.Body, mdx.Page{Matter: r.Matter, OnSchema: func(name string) {
		if found != "" || !mayNamePayload(name) {
			return
		}
		if file := document.OpenAnyCase(r.Files, r.siblingPath(name)); file != nil && driver.HasExtension(name, schemaExtensions...) {
			// A broken file is taken too, so that its error is reported.
			if file.Root == nil || bare.Is(file) {
				found = name
			}
		}
	}})
	return found
}

// mayNamePayload rules out the files of headers and keys, and the answers to a request, as in response-404.json.
func mayNamePayload(file string) bool {
	words := catalog.LowerWords(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	return len(words) > 0 && words[0] != "response" && !slices.Contains([]string{"header", "headers", "key"}, words[len(words)-1])
}

// schemaIn returns the schema of a file. Of several types, it is the one that
// the pointer's fragment or the message's own name stands for.
func (r *reader) schemaIn(file *document.File, pointer string) catalog.Schema {
	_, fragment, _ := strings.Cut(pointer, "#")
	root, schemas := file.Root, schema.NewReader(r.Files)
	switch within := root.Pointer(fragment); {
	case within != nil && fragment != "":
		return schemas.Read(within, "")
	case root.Get("schemaFormat") != nil && root.Get("schema") != nil:
		return schemas.Read(root.Get("schema"), root.Get("schemaFormat").Str())
	case root.Get("openapi") != nil || root.Get("asyncapi") != nil:
		return r.componentOf(root, schemas)
	}
	declared := schema.Declared(r.Files, file)
	if len(declared) == 1 {
		return declared[0]
	}
	for _, name := range append([]string{fragment}, r.typeNames()...) {
		for _, candidate := range declared {
			if nameMatches(candidate.Root().Name, name) {
				return candidate
			}
		}
	}
	return schemas.Read(root, "")
}

// componentOf returns the message's schema within an OpenAPI or AsyncAPI document, or nil.
func (r *reader) componentOf(api *document.Node, schemas *schema.Reader) catalog.Schema {
	components := api.Get("components")
	// Amazon EventBridge's registry calls the envelope of every event AWSEvent.
	for _, name := range append([]string{"AWSEvent"}, r.typeNames()...) {
		for message := range components.Get("messages").Members() {
			if payload := message.Get("payload"); payload != nil && nameMatches(message.Key, name) {
				return schemas.Read(cmp.Or(payload.Get("schema"), payload), cmp.Or(payload.Get("schemaFormat"), message.Get("schemaFormat")).Str())
			}
		}
		for component := range components.Get("schemas").Members() {
			if nameMatches(component.Key, name) {
				return schemas.Read(component, "")
			}
		}
	}
	r.part.Findings.Add(catalog.Warningf(catalog.RuleReference, r.position(),
		"%s describes a whole API and has no component called %s, so no fields are shown.", path.Base(api.File.Path), r.id).
		WithFix("Name the schema in schemaPath, as in %s#/components/schemas/Name.", path.Base(api.File.Path)))
	return nil
}

// typeNames returns what the type of the message may be called, the likeliest first.
func (r *reader) typeNames() []string { return []string{r.id, r.title(), r.id + "Event"} }

// nameMatches compares a type's name, without its namespace, whatever the spelling of its words.
func nameMatches(fullName, name string) bool {
	slug := catalog.Slug(name)
	return slug != "" && (slug == catalog.Slug(fullName) || slug == catalog.Slug(fullName[strings.LastIndex(fullName, ".")+1:]))
}
