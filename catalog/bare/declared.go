package bare

import (
	"eventbook/catalog"
	"eventbook/catalog/jsonschema"
	"eventbook/catalog/schema"
)

// declared returns the types at the top level of the file.
func (r reader) declared() []catalog.Schema {
	if text := exported(r.file.Root); text != nil {
		return []catalog.Schema{schema.NewReader(r.files).Read(text, string(exportedFormat(r.file.Root)))}
	}
	var envelopes []catalog.Schema
	for _, envelope := range bridged(r.file.Root) {
		format := "application/vnd.oai.openapi;version=" + r.file.Root.Get("openapi").Fact("").Get()
		envelopes = append(envelopes, schema.NewReader(r.files).Read(envelope, format))
	}
	if envelopes != nil {
		return envelopes
	}
	return schema.Declared(r.files, r.file)
}

// definedEvents returns an entry for each event among the definitions of a JSON
// Schema that has no fields of its own, provided that there are several.
func (r reader) definedEvents() (entries []*entry) {
	if r.file.Root.Get("properties") != nil || r.file.Root.Ref() != nil {
		return nil
	}
	schemas := jsonschema.NewReader(r.files)
	for _, key := range []string{"$defs", "definitions"} {
		for definition := range r.file.Root.Get(key).Members() {
			if name, _ := cutVersion(definition.Key); eventLike(name) && (definition.Get("properties") != nil || definition.Get("allOf") != nil) {
				entries = append(entries, r.entry(schemas.Read(definition, jsonschema.AsyncAPI)))
			}
		}
	}
	if len(entries) < 2 {
		return nil
	}
	return entries
}
