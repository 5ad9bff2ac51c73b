package bare

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema/jsonschema"
)

// jsonEnvelope gathers the alternatives of one choice in a JSON Schema.
type jsonEnvelope struct {
	reader
	alternatives
	schemas *jsonschema.Reader
	seen    map[*document.Node]bool
}

func (r reader) jsonAlternatives(c choice) alternatives {
	e := &jsonEnvelope{reader: r, seen: map[*document.Node]bool{}}
	root := r.follow(r.file.Root)
	if root == nil || root.File != r.file {
		return alternatives{}
	}
	if c.index {
		for field := range root.Get("properties").Members() {
			e.addOption(withoutWrapper(field))
		}
		return e.alternatives
	}
	if c.field != "" {
		for option := range optionsOf(r.follow(root.Get("properties").Get(c.field))).Elements() {
			e.addOption(option)
		}
		return e.alternatives
	}
	for option := range optionsOf(root).Elements() {
		if option.Ref() != nil {
			e.addOption(option)
		} else {
			e.addCase(root, option)
		}
	}
	// CloudEvents envelopes often choose their data with a list of if and then.
	for part := range root.Get("allOf").Elements() {
		if data := carriedBy(part.Get("then")); data != nil {
			e.addOption(data)
		}
	}
	for _, definition := range definitionsOf(root) {
		if len(e.symbols)+len(e.inner) == 0 {
			e.addCarriedFiles(optionsOf(definition))
		}
	}
	return e.alternatives
}

// addCarriedFiles adds the files that the alternatives of a choice carry in a field
// such as data, at any depth. One that several carry, as a header is, is no event.
func (e *jsonEnvelope) addCarriedFiles(options *document.Node) {
	var carried []string
	count := map[string]int{}
	for option := range options.Elements() {
		for _, part := range slices.AppendSeq([]*document.Node{option}, option.Get("allOf").Elements()) {
			for field := range part.Get("properties").Members() {
				if !isCarrier(field.Key) {
					continue
				}
				for ref := range field.ExternalRefs() {
					if root, fragment := document.Locate(e.files, ref, new(catalog.Findings)); root != nil && root == root.File.Root && fragment == "" {
						carried = append(carried, root.File.Path)
						count[root.File.Path]++
					}
				}
			}
		}
	}
	e.symbols = slices.DeleteFunc(carried, func(file string) bool { return count[file] > 1 })
}

func (r reader) follow(n *document.Node) *document.Node {
	return document.Follow(r.files, n, new(catalog.Findings))
}

func optionsOf(schema *document.Node) *document.Node {
	return cmp.Or(schema.Get("oneOf"), schema.Get("anyOf"))
}

// withoutWrapper returns the one part of an allOf, which older drafts need to describe a reference, or else the schema.
func withoutWrapper(schema *document.Node) *document.Node {
	if parts := schema.Get("allOf"); parts != nil && len(parts.Items) == 1 && schema.Get("properties") == nil {
		return &parts.Items[0]
	}
	return schema
}

// carriedBy returns the reference in a schema's data or payload field, or nil.
func carriedBy(schema *document.Node) *document.Node {
	for field := range schema.Get("properties").Members() {
		if isCarrier(field.Key) && field.Ref() != nil {
			return field
		}
	}
	return nil
}

// addOption adds an alternative that stands for a whole event.
func (e *jsonEnvelope) addOption(option *document.Node) {
	target := e.follow(option)
	if target != nil && e.seen[target] || option.Get("type").Str() == "null" {
		return
	}
	e.seen[target] = true
	switch {
	case target == nil || option.Ref() == nil:
		e.missed++
	case target.File != e.file:
		e.addExternal(option, target)
	case optionsOf(target) != nil && target.Get("properties") == nil && !slices.ContainsFunc(optionsOf(target).Items, isInline):
		// This definition only groups others.
		for grouped := range optionsOf(target).Elements() {
			e.addOption(grouped)
		}
	default:
		e.read(target)
	}
}

func isInline(option document.Node) bool { return option.Ref() == nil }

// addExternal adds an alternative in another file.
func (e *jsonEnvelope) addExternal(option, target *document.Node) {
	root, fragment := document.Locate(e.files, option.Ref(), new(catalog.Findings))
	switch {
	case root == root.File.Root && fragment == "":
		e.symbols = append(e.symbols, root.File.Path)
	case isEventDefinition(target):
		e.symbols = append(e.symbols, definitionSymbol(target))
	default:
		e.missed++
	}
}

// addCase adds an alternative that is written in place, and that narrows the
// envelope's own fields. With an event type of its own it is an event. Without,
// the event is the schema that it gives the envelope's data.
func (e *jsonEnvelope) addCase(root, option *document.Node) {
	if typeConstant(e.schemaReader().Read(option, jsonschema.AsyncAPI).Root()) != nil {
		e.read(narrowed(root, option))
	} else if data := carriedBy(option); data != nil {
		e.addOption(data)
	} else {
		e.missed++
	}
}

func (e *jsonEnvelope) read(n *document.Node) {
	s := e.schemaReader().Read(n, jsonschema.AsyncAPI)
	if s.Root().Kind == catalog.KindUnion {
		e.inner = append(e.inner, s)
		return
	}
	e.addInner(s)
}

func (e *jsonEnvelope) schemaReader() *jsonschema.Reader {
	if e.schemas == nil {
		e.schemas = jsonschema.NewReader(e.files)
	}
	return e.schemas
}

// narrowed returns an envelope with one of its alternatives in place of the choice.
func narrowed(root, option *document.Node) *document.Node {
	merged := &document.Node{Type: document.Object, File: root.File, Line: option.Line, Column: option.Column}
	parts := *merged
	parts.Key, parts.Type = "allOf", document.Array
	for keyword := range option.Members() {
		if describesOneEvent(keyword.Key) {
			merged.Items = append(merged.Items, *keyword)
		}
	}
	for keyword := range root.Members() {
		switch {
		case keyword.Key == "allOf":
			parts.Items = slices.Clone(keyword.Items)
		case !describesOneEvent(keyword.Key) && !isOneOf(keyword.Key, "oneOf", "anyOf", "discriminator", "$id", "$defs", "definitions"):
			merged.Items = append(merged.Items, *keyword)
		}
	}
	parts.Items = append(parts.Items, *option)
	merged.Items = append(merged.Items, parts)
	return merged
}

// describesOneEvent reports whether a keyword of an envelope does not hold for its alternatives.
func describesOneEvent(keyword string) bool {
	return isOneOf(keyword, "title", "description", "examples", "deprecated", "x-contract")
}
