package salesforce

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/schema"
)

// MaxFields is the most fields that are read of one event. Salesforce itself allows fewer than 1,000.
const MaxFields = 5000

// jsonType is how a field's values are written.
type jsonType struct {
	names  []string
	format string
}

// fieldTypes holds every type that a platform event's field may have, in lower case.
// The Pub/Sub API delivers a date as milliseconds, and the other APIs as text.
var fieldTypes = map[string]jsonType{
	"text":         {names: []string{"string"}},
	"textarea":     {names: []string{"string"}},
	"longtextarea": {names: []string{"string"}},
	"number":       {names: []string{"number"}},
	"checkbox":     {names: []string{"boolean"}},
	"date":         {names: []string{"string", "integer"}, format: "date"},
	"datetime":     {names: []string{"string", "integer"}, format: "date-time"},
}

// payloadWriter spells out an event's fields as a JSON Schema.
type payloadWriter struct {
	findings *catalog.Findings
	// properties go by their names in lower case, since Salesforce ignores case.
	properties map[string]document.Node
	required   []string
}

// readPayload returns an event's fields: those in its object file, and those
// that any package adds to it.
func readPayload(files document.Files, object *document.Node, event string, findings *catalog.Findings) catalog.Schema {
	w := payloadWriter{findings: findings, properties: map[string]document.Node{}}
	owner := projectOf(files, object.File.Path)
	for _, field := range each(object.Get("fields")) {
		w.add(owner.qualify(field.Get("fullName").Str()), field)
	}
	var names []string
	for _, folder := range slices.Compact([]string{event, owner.qualify(event)}) {
		names = append(names, files.Find(document.Symbol{Kind: document.FolderName, Name: strings.ToLower(folder)})...)
	}
	slices.Sort(names)
	for name := range document.NearestFirst(object.File.Path, names) {
		if extended := eventExtendedBy(name); extended == "" || definitionOf(files, name, extended) != object.File.Path {
			continue
		}
		field := projectOf(files, name).qualify(stem(name, fieldEnding))
		if file := files.Open(name); file != nil && file.Root.Get("CustomField") != nil {
			w.add(field, file.Root.Get("CustomField"))
		} else if file != nil {
			w.addUnreadable(field, file)
		}
	}
	var properties []document.Node
	for _, key := range slices.Sorted(maps.Keys(w.properties)) {
		properties = append(properties, w.properties[key])
	}
	slices.Sort(w.required)
	compose := document.Composer{From: object}
	whole := compose.ObjectSchema(append(properties, standardFields(compose)...), w.required)
	return schema.NewReader(files).Read(whole, schema.Default)
}

// standardFields returns the fields that Salesforce adds to every event.
func standardFields(c document.Composer) []document.Node {
	moment := fieldTypes["datetime"]
	return []document.Node{
		c.Object("CreatedDate", c.Strings("type", moment.names...), c.Scalar("format", document.String, moment.format),
			c.Scalar("description", document.String, "When the event was published. Salesforce sets it.")),
		c.Object("CreatedById", c.Scalar("type", document.String, "string"),
			c.Scalar("description", document.String, "The user who published the event. Salesforce sets it.")),
	}
}

// add takes a field's definition. Of two with one name the first counts, which is the nearest to the object.
func (w *payloadWriter) add(name string, field *document.Node) {
	earlier, repeated := w.properties[strings.ToLower(name)]
	switch {
	case name == "":
		w.findings.Add(catalog.Errorf(catalog.RuleStructure, field.Position(), "This field has no fullName."))
	case repeated:
		w.findings.Add(catalog.Warningf(catalog.RuleCollision, field.Position(),
			"The field %s is also defined at %s, and that definition is shown.", name, earlier.Position()).
			WithFix("Keep the field in one package."))
	case len(w.properties) == MaxFields:
		w.findings.Add(catalog.Errorf(catalog.RuleLimit, field.Position(), "The event has more than the limit of %d fields.", MaxFields))
	default:
		required := isTrue(field.Get("required"))
		if required {
			w.required = append(w.required, name)
		}
		keywords := append(w.typeKeywords(field, required), annotations(field)...)
		w.properties[strings.ToLower(name)] = document.Composer{From: field}.Object(name, keywords...)
	}
}

// addUnreadable keeps the name of a field whose file is broken. A reference to
// that file marks the hole, as it does in any other schema.
func (w *payloadWriter) addUnreadable(name string, file *document.File) {
	c := document.Composer{From: &document.Node{File: file, Line: 1}}
	w.properties[strings.ToLower(name)] = c.Object(name, c.Scalar("$ref", document.String, path.Base(file.Path)+"#/CustomField"))
}

func (w *payloadWriter) typeKeywords(field *document.Node, required bool) (keywords []document.Node) {
	c, stated := document.Composer{From: field}, field.Get("type")
	written, known := fieldTypes[strings.ToLower(stated.Str())]
	if !known {
		w.findings.Add(catalog.Errorf(catalog.RuleSchema, cmp.Or(stated, field).Position(),
			"The type %q is not one that a platform event's field can have, so any value is taken.", stated.Str()).
			WithFix("Use Text, LongTextArea, Number, Checkbox, Date or DateTime."))
		return nil
	}
	names := written.names
	if !required {
		names = append(slices.Clip(names), "null")
	}
	keywords = append(keywords, c.Strings("type", names...))
	if written.format != "" {
		keywords = append(keywords, c.Scalar("format", document.String, written.format))
	}
	if length, err := strconv.ParseUint(field.Get("length").Str(), 10, 32); err == nil {
		keywords = append(keywords, c.Scalar("maxLength", document.Number, strconv.FormatUint(length, 10)))
	}
	return keywords
}

// annotations returns what a field says for people.
func annotations(field *document.Node) (keywords []document.Node) {
	c := document.Composer{From: field}
	if description := cmp.Or(field.Get("description").Str(), field.Get("inlineHelpText").Str(), field.Get("label").Str()); description != "" {
		keywords = append(keywords, c.Scalar("description", document.String, description))
	}
	if isTrue(field.Get("deprecated")) {
		keywords = append(keywords, c.Scalar("deprecated", document.Bool, "true"))
	}
	groups := strings.Split(strings.ToUpper(field.Get("complianceGroup").Str()), ";")
	if slices.Contains(groups, "PII") || slices.Contains(groups, "PERSONALINFO") {
		keywords = append(keywords, c.Object(contract.Key, c.Scalar("personalData", document.Bool, "true")))
	}
	return keywords
}
