package bare

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/schema/avro"
	"eventbook/catalog/schema/protobuf"
)

// reference is one type's use of another.
type reference struct {
	// symbol is the full name of an Avro or a Protobuf type, or the path of a JSON Schema's file or definition.
	symbol string
	// extends reports that the user builds on the type, through allOf, and does not hold it in a field.
	extends bool
}

// referencesOf returns the other types that a type uses directly.
func (r reader) referencesOf(t *declaredType) (references []reference) {
	var symbols []string
	switch s := t.message.Payload.(type) {
	case *protobuf.Schema:
		symbols = s.Uses()
	case *avro.Schema:
		symbols = r.avroUses(s)
	default:
		return r.jsonReferences()
	}
	for _, symbol := range symbols {
		references = append(references, reference{symbol: symbol})
	}
	return references
}

// avroUses returns the full names of the records that a schema holds. One that
// it defines in place counts too: tools write each record to a file of its own
// as well, and that is the same type.
func (r reader) avroUses(s *avro.Schema) (names []string) {
	root := s.Root()
	// What a record holds that has a file of its own is noted where that is declared.
	descends := func(t *catalog.Type) bool {
		declaredElsewhere := r.siblings[t.Name] || len(t.Fields) > 0 && t.Fields[0].At.File != r.file.Path
		return t == root || t.Kind != catalog.KindObject || !declaredElsewhere
	}
	for t := range root.ReachableThrough(descends) {
		if t != root && t.Kind == catalog.KindObject {
			names = append(names, r.avroFullNames(s, t)...)
		}
	}
	return names
}

// avroNames holds the full names that a file declares, by their short names.
type avroNames map[string][]string

// avroFullNames returns what a record, which is displayed by its short name, is called in full.
func (r reader) avroFullNames(s *avro.Schema, record *catalog.Type) (names []string) {
	files := s.Files()
	if len(record.Fields) > 0 {
		files = []string{record.Fields[0].At.File}
	}
	for _, name := range files {
		if file := r.files.Open(name); file != nil {
			names = append(names, document.Derived(file, indexAvroNames)[record.Name]...)
		}
	}
	return names
}

func indexAvroNames(file *document.File) avroNames {
	index := avroNames{}
	for _, full := range avro.Names(file) {
		index[shortName(full)] = append(index[shortName(full)], full)
	}
	return index
}

func shortName(full string) string { return full[strings.LastIndex(full, ".")+1:] }

// jsonReferences returns the root schemas and the definitions of other files that
// the file refers to. Borrowing one of a file's definitions says nothing about its root.
func (r reader) jsonReferences() (references []reference) {
	bases := map[*document.Node]bool{}
	markBases(r.file.Root, bases)
	for ref := range r.file.Root.ExternalRefs() {
		root, fragment := document.Locate(r.files, ref, new(catalog.Findings))
		borrowed := strings.HasPrefix(fragment, "/definitions/") || strings.HasPrefix(fragment, "/$defs/")
		switch {
		case root == nil || root != root.File.Root:
		case borrowed:
			references = append(references, reference{symbol: root.File.Path + "#" + strings.Split(fragment, "/")[2], extends: bases[ref]})
		default:
			references = append(references, reference{symbol: root.File.Path, extends: bases[ref]})
		}
	}
	return references
}

// markBases marks the references by which a schema extends others.
func markBases(schema *document.Node, bases map[*document.Node]bool) {
	bases[schema.Ref()] = true
	for part := range schema.Get("allOf").Elements() {
		markBases(part, bases)
	}
}

// grpcSymbols returns the messages that belong to a file's gRPC API: those that its calls take
// and return, and the rest of a file that declares a service, unless they may well be events.
func (r reader) grpcSymbols(types []*declaredType) []string {
	calls := protobuf.CallsIn(r.files, r.file)
	symbols := slices.Clone(calls.Unary)
	if !calls.HasService {
		return symbols
	}
	aboutEvents, streamed := speaksOfEvents(r.file.Path), map[string]bool{}
	for _, symbol := range calls.Streamed {
		streamed[symbol] = true
	}
	for _, t := range types {
		mayBeEvent := aboutEvents || t.namedAsEvent || streamed[t.symbol]
		// A stream of calls chooses between requests, unless its alternatives are plainly events.
		if t.envelope == nil && !mayBeEvent || isCallName(t.message.Name) && (t.envelope == nil || !t.envelope.certain) {
			symbols = append(symbols, t.symbol)
		}
	}
	return symbols
}

// avroCallSymbols returns the records that a protocol's calls take, return and throw.
// What a one-way call takes may well be an event.
func (r reader) avroCallSymbols(types []*declaredType) (symbols []string) {
	named := map[string]bool{}
	var mark func(n *document.Node)
	mark = func(n *document.Node) {
		named[shortName(n.Str())] = true
		for inner := range n.Elements() {
			mark(inner)
		}
		for inner := range n.Members() {
			if isOneOf(inner.Key, "request", "response", "errors", "type", "items", "values") {
				mark(inner)
			}
		}
	}
	for call := range r.file.Root.Get("messages").Members() {
		if !call.Get("one-way").True() {
			mark(call)
		}
	}
	for _, t := range types {
		if named[shortName(t.symbol)] && !t.namedAsEvent {
			symbols = append(symbols, t.symbol)
		}
	}
	return symbols
}

// isHTTPAPI reports whether a file is an OpenAPI or a Swagger document, and no export of EventBridge.
func isHTTPAPI(root *document.Node) bool {
	return (root.Get("openapi") != nil || root.Get("swagger") != nil) && root.Get("info") != nil && eventBridgeEnvelopes(root) == nil
}
