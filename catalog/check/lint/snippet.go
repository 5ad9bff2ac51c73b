package lint

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"go.yaml.in/yaml/v4"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// Snippet is a text that closes an item of a checklist, and where it goes. What
// only the author can know is marked TODO, and other values are guesses.
type Snippet struct {
	Edit Edit
	At   catalog.Position
	// Target is the key that the text goes under, or the text that it replaces.
	// It is empty at the top level of a file or of its front matter.
	Target string
	// Language is yaml, json, markdown or protobuf.
	Language string
	// Text is not indented.
	Text string
}

// Edit is a way to apply a snippet.
type Edit string

// The edits.
const (
	Add     Edit = "add"     // Into the mapping at a position.
	Insert  Edit = "insert"  // Above a line.
	Replace Edit = "replace" // In place of the target, on or below a line.
	Append  Edit = "append"  // At the end of a file.
	Create  Edit = "create"  // As a new file.
)

// Where returns a sentence that says what to do with the text.
func (s Snippet) Where() string {
	switch {
	case s.Edit == Create:
		return fmt.Sprintf("Create %s.", s.At.File)
	case s.Edit == Append:
		return fmt.Sprintf("Add at the end of %s.", s.At.File)
	case s.Edit == Insert:
		return fmt.Sprintf("Add above line %d of %s.", s.At.Line, s.At.File)
	case s.Edit == Replace:
		return fmt.Sprintf("Write in place of %s, at line %d of %s.", s.Target, s.At.Line, s.At.File)
	case s.Target == "":
		return fmt.Sprintf("Add to the mapping that starts on line %d of %s.", s.At.Line, s.At.File)
	}
	return fmt.Sprintf("Add under %s, at line %d of %s.", s.Target, s.At.Line, s.At.File)
}

// orderedObject is a mapping that keeps its order. A value is a string, a list of
// strings, a catalog.JSON or another object.
type orderedObject []objectMember

type objectMember struct {
	key   string
	value any
}

// node returns the object as a document would hold it.
func (o orderedObject) node() *document.Node {
	return document.ParseText(catalog.Position{}, document.JSON, appendValue(nil, o)).Root
}

func appendValue(out []byte, value any) []byte {
	switch value := value.(type) {
	case string:
		out, _ = jsontext.AppendQuote(out, value)
	case catalog.JSON:
		out = append(out, value...)
	case []string:
		out = append(out, '[')
		for _, item := range value {
			out = append(appendValue(out, item), ',')
		}
		out = append(bytes.TrimSuffix(out, []byte(",")), ']')
	case orderedObject:
		out = append(out, '{')
		for _, m := range value {
			out = append(appendValue(append(appendValue(out, m.key), ':'), m.value), ',')
		}
		out = append(bytes.TrimSuffix(out, []byte(",")), '}')
	}
	return out
}

// jsonText returns a value as indented JSON.
func jsonText(value catalog.JSON) string {
	indented := jsontext.Value(value)
	if indented.Indent(jsontext.WithIndent("  ")) != nil {
		return string(value)
	}
	return string(indented)
}

// yamlText returns a value as YAML: in blocks, or on one line as within braces.
func yamlText(n *document.Node, flow bool) string {
	var out strings.Builder
	dumper, err := yaml.NewDumper(&out, yaml.WithIndent(2), yaml.WithLineWidth(-1), yaml.WithCompactSeqIndent(false))
	if err != nil || dumper.Dump(yamlNode(n, flow)) != nil || dumper.Close() != nil {
		return string(n.JSON())
	}
	return strings.TrimSpace(out.String())
}

func yamlNode(n *document.Node, flow bool) *yaml.Node {
	if n.Kind() == document.String {
		return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: n.Text}
	}
	if n.Kind() < document.Array {
		return &yaml.Node{Kind: yaml.ScalarNode, Value: string(n.JSON())}
	}
	out := &yaml.Node{Kind: yaml.SequenceNode}
	if n.Kind() == document.Object {
		out.Kind = yaml.MappingNode
	}
	for i := range n.Items {
		if out.Kind == yaml.MappingNode {
			out.Content = append(out.Content, yamlNode(&document.Node{Type: document.String, Text: n.Items[i].Key}, flow))
		}
		out.Content = append(out.Content, yamlNode(&n.Items[i], flow))
	}
	if flow || out.Kind == yaml.SequenceNode && len(n.Items) > 0 && n.Items[0].Kind() < document.Array {
		out.Style = yaml.FlowStyle
	}
	return out
}
