package lint

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/format/manual"
)

// snippetEditor works out where in an event's files a snippet goes, and how it is
// written there. Its methods return nothing for a file that cannot be read.
type snippetEditor struct {
	files   catalog.Files
	event   *catalog.Event
	sources map[string]*snippetFile
	nodes   map[catalog.Position]*document.Node
}

// parsedFiles are those of a load, which the model cannot name: it knows no documents.
type parsedFiles interface {
	Parsed(path string) (*document.File, [][]byte)
}

func newSnippetEditor(snapshot *catalog.Snapshot, event *catalog.Event) *snippetEditor {
	return &snippetEditor{files: snapshot.Files, event: event, sources: map[string]*snippetFile{}, nodes: map[catalog.Position]*document.Node{}}
}

func (ed *snippetEditor) source(name string) *snippetFile {
	if ed.sources[name] == nil {
		// A file that has gone or changed since the load is as good as an empty one.
		s := &snippetFile{name: name}
		if files, ok := ed.files.(parsedFiles); ok {
			s.parsed, s.tails = files.Parsed(name)
		}
		ed.sources[name] = s
	}
	return ed.sources[name]
}

func (ed *snippetEditor) mappingAt(at catalog.Position) *document.Node {
	if _, known := ed.nodes[at]; !known {
		ed.nodes[at] = ed.source(at.File).mappingAt(at)
	}
	return ed.nodes[at]
}

// inServiceDocument reports whether a document such as AsyncAPI defines the event.
func (ed *snippetEditor) inServiceDocument() bool {
	return ed.event.Message.FileFormat.Kind == catalog.ServiceDocument
}

// add returns the snippets that add keys to the mapping at a position.
func (ed *snippetEditor) add(at catalog.Position, keys orderedObject) []Snippet {
	return ed.merge(ed.mappingAt(at), keys.node())
}

// merge leaves out the keys that a mapping has, and adds below them instead.
func (ed *snippetEditor) merge(into, wanted *document.Node) (snippets []Snippet) {
	// Keys beside a reference to a block would be ignored.
	if into.Kind() != document.Object || into.Ref() != nil && into.Key == contract.Key {
		return nil
	}
	file := ed.source(into.File.Path)
	fresh := &document.Node{Type: document.Object}
	for member := range wanted.Members() {
		switch existing := into.Get(member.Key); {
		case existing == nil:
			fresh.Items = append(fresh.Items, *member)
		case existing.Kind() == document.Object:
			snippets = append(snippets, ed.merge(existing, member)...)
		default:
			snippets = append(snippets, file.fill(existing, member)...)
		}
	}
	if len(fresh.Items) == 0 {
		return snippets
	}
	return append(snippets, file.extend(into, fresh))
}

// replace returns the snippet that puts one word in place of another.
func (ed *snippetEditor) replace(at catalog.Position, old, value string) []Snippet {
	return []Snippet{{Edit: Replace, At: at, Target: old, Language: language(at.File), Text: value}}
}

// addToContract returns the snippets that add keys to the event's contract: on its
// message, in its EventCatalog page, or in the manual of a bare schema.
func (ed *snippetEditor) addToContract(keys orderedObject) []Snippet {
	message := ed.event.Message
	switch {
	case ed.inServiceDocument():
		return ed.addToContractAt(message.At, keys)
	case manual.IsMarkdown(message.At.File):
		return ed.addToFrontMatter(message.At.File, orderedObject{{contract.Key, keys}})
	}
	return ed.addToManual(keys)
}

// addToContractAt adds keys to the x-contract of the mapping at a position.
func (ed *snippetEditor) addToContractAt(at catalog.Position, keys orderedObject) []Snippet {
	return ed.add(at, orderedObject{{contract.Key, keys}})
}

// addToManual adds keys to the front matter of the event's manual, which may be new.
func (ed *snippetEditor) addToManual(keys orderedObject) []Snippet {
	if manual := ed.event.Manual; manual != nil {
		return ed.addToFrontMatter(manual.At.File, keys)
	}
	return []Snippet{{Edit: Create, At: catalog.Position{File: newManualOf(ed.event)}, Language: "yaml", Text: frontMatter(keys)}}
}

func (ed *snippetEditor) addToFrontMatter(file string, keys orderedObject) []Snippet {
	if matter := ed.source(file).rootNode(); matter != nil {
		return ed.merge(matter, keys.node())
	}
	return []Snippet{{Edit: Insert, At: catalog.Position{File: file, Line: 1}, Language: "yaml", Text: frontMatter(keys)}}
}

func frontMatter(keys orderedObject) string { return "---\n" + yamlText(keys.node(), false) + "\n---" }

// fileName returns a name for a file or folder by which it is found for the event.
func fileName(event *catalog.Event) string {
	if strings.ContainsAny(event.Name(), `/\:*?"<>|{} `) || strings.HasPrefix(event.Name(), ".") {
		return catalog.Slug(event.Name())
	}
	return event.Name()
}

// holdsFieldKeys reports whether the payload is written in YAML or JSON, where a field can have an x-contract.
func holdsFieldKeys(event *catalog.Event) bool {
	return event.Format() != catalog.Protobuf && event.Message.Payload != nil && document.SyntaxOf(event.Message.Payload.Position().File) != document.Text
}

// addToField adds keys to a field's x-contract or, where a schema cannot hold one,
// to the event's manual.
func (ed *snippetEditor) addToField(row *catalog.Row, keys orderedObject) []Snippet {
	if !holdsFieldKeys(ed.event) || ed.event.FieldKeys[row.Path] != nil {
		return ed.addToManual(orderedObject{{"fields", orderedObject{{row.Path, keys}}}})
	}
	return ed.addToContractAt(row.At, keys)
}

// addDescription returns the snippet that gives a field a description.
func (ed *snippetEditor) addDescription(row *catalog.Row, text string) []Snippet {
	switch ed.event.Format() {
	case catalog.Protobuf:
		return []Snippet{{Edit: Insert, At: row.At, Language: "protobuf", Text: "// " + text}}
	case catalog.Avro:
		return ed.add(row.At, orderedObject{{"doc", text}})
	default:
		return ed.add(row.At, orderedObject{{"description", text}})
	}
}
