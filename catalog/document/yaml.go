package document

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"

	"eventbook/catalog"
)

// yamlReader converts the library's tree, which is several times larger than
// ours and checks neither aliases nor repeated keys.
type yamlReader struct {
	*builder
	anchors map[*yaml.Node]anchoredNode
	// size and aliased measure the document with its aliases expanded, and the aliases alone.
	size, aliased expandedSize
}

type expandedSize struct{ nodes, bytes, depth int }

type anchoredNode struct {
	node Node
	size expandedSize
}

// versionDirective matches the declaration of YAML 1.2, which the library
// refuses although it reads that version's scalars.
var versionDirective = regexp.MustCompile(`(?m)^(%YAML +1\.)2\b`)

func (b *builder) parseYAML(text []byte) {
	if bytes.Contains(text, []byte("%YAML")) {
		text = versionDirective.ReplaceAll(text, []byte("${1}1"))
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	r := yamlReader{builder: b, anchors: map[*yaml.Node]anchoredNode{}}
	for !b.failed {
		var parsed yaml.Node
		err := decoder.Decode(&parsed)
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			b.fail(b.yamlFinding(err, text))
			return
		}
		if len(parsed.Content) == 0 || parsed.Content[0].ShortTag() == "!!null" {
			continue
		}
		if b.file.Root != nil {
			b.file.Next = &File{Path: b.file.Path}
			b.file = b.file.Next
		}
		b.spareNodes = make([]Node, min(valuesIn(parsed.Content[0]), MaxNodes))
		if root := r.convert(parsed.Content[0], 0); !b.failed {
			b.file.Root = &root
		}
	}
}

func (b *builder) yamlFinding(err error, text []byte) catalog.Finding {
	at := catalog.Position{File: b.file.Path, Line: b.firstLine}
	var fault *yaml.LoadError
	if !errors.As(err, &fault) {
		return catalog.Errorf(catalog.RuleSyntax, at, "This is not valid YAML: %v.", err)
	}
	mark := fault.Mark
	// These faults are noticed lines after their cause.
	if strings.Contains(fault.ContextMsg, "simple key") || strings.Contains(fault.ContextMsg, "quoted scalar") {
		mark = fault.ContextMark
	}
	if mark.Line == 0 {
		mark.Line = 1 + bytes.Count(text[:min(mark.Index, len(text))], []byte("\n"))
	}
	at.Line, at.Column = at.Line+mark.Line-1, mark.Column
	if strings.Contains(fault.Message, "exceeded max depth") {
		return catalog.Errorf(catalog.RuleLimit, at, "Values are nested deeper than the limit of %d levels.", MaxDepth)
	}
	cause := strings.TrimSpace(fault.Message + " " + fault.ContextMsg)
	if opened := fault.ContextMark.Line; strings.Contains(fault.ContextMsg, "flow") && opened > 0 && opened != mark.Line {
		cause += fmt.Sprintf(" that opens on line %d", b.firstLine+opened-1)
	}
	return explainSyntaxError(catalog.Errorf(catalog.RuleSyntax, at, "This is not valid YAML: %s.", cause), text, mark.Line)
}

func (r *yamlReader) convert(from *yaml.Node, depth int) Node {
	n := r.node(from.Line, from.Column, depth)
	if r.failed {
		return n
	}
	before := r.size
	r.size = expandedSize{before.nodes + 1, before.bytes + len(from.Value), depth}
	switch from.Kind {
	case yaml.AliasNode:
		r.alias(&n, from, depth)
	case yaml.MappingNode:
		r.mapping(&n, from, depth)
	case yaml.SequenceNode:
		n.Type, n.Items = Array, r.allocate(len(from.Content))[:len(from.Content)]
		for i, item := range from.Content {
			n.Items[i] = r.convert(item, depth+1)
		}
	default:
		n.Type, n.Text = scalarKind(from), from.Value
	}
	if from.Anchor != "" {
		r.anchors[from] = anchoredNode{n, expandedSize{r.size.nodes - before.nodes, r.size.bytes - before.bytes, r.size.depth - depth}}
	}
	r.size.depth = max(r.size.depth, before.depth)
	return n
}

// valuesIn counts the items and members below a node, without following aliases.
func valuesIn(n *yaml.Node) int {
	count := len(n.Content)
	if n.Kind == yaml.MappingNode {
		count /= 2
	}
	for _, child := range n.Content {
		count += valuesIn(child)
	}
	return count
}

func scalarKind(from *yaml.Node) Kind {
	switch from.ShortTag() {
	case "!!null":
		return Null
	case "!!bool":
		if strings.EqualFold(from.Value, "true") || strings.EqualFold(from.Value, "false") {
			return Bool
		}
	case "!!int", "!!float":
		if _, ok := jsonNumber(from.Value); ok {
			return Number
		}
	}
	return String
}

// alias shares the anchored node, but counts it as if it were copied.
func (r *yamlReader) alias(n *Node, from *yaml.Node, depth int) {
	target, finished := r.anchors[from.Alias]
	if !finished {
		if from.Alias != nil && from.Alias.Kind == yaml.ScalarNode {
			n.Type, n.Text = scalarKind(from.Alias), from.Alias.Value
			return
		}
		r.fail(catalog.Errorf(catalog.RuleSyntax, n.Position(), "The alias *%s stands within its own anchor.", from.Value).
			WithFix("Use $ref for a type that contains itself."))
		return
	}
	r.file.aliased = r.file.aliased || target.node.Items != nil
	n.Type, n.Text, n.Items = target.node.Type, target.node.Text, target.node.Items
	r.size = expandedSize{r.size.nodes + target.size.nodes, r.size.bytes + target.size.bytes, depth + target.size.depth}
	r.aliased = expandedSize{nodes: r.aliased.nodes + target.size.nodes, bytes: r.aliased.bytes + target.size.bytes}
	if r.aliased.nodes > MaxAliasNodes || r.aliased.bytes > MaxAliasBytes || r.size.depth > MaxDepth {
		r.fail(catalog.Errorf(catalog.RuleLimit, n.Position(),
			"The file's aliases expand past the limit of %d values, %d MiB or %d levels.",
			MaxAliasNodes, MaxAliasBytes>>20, MaxDepth).WithFix("Share large parts with $ref."))
	}
}

func (r *yamlReader) mapping(n *Node, from *yaml.Node, depth int) {
	n.Type, n.Items = Object, r.allocate(len(from.Content)/2)
	var merged []Node
	for i := 0; i+1 < len(from.Content); i += 2 {
		key := from.Content[i]
		member := r.convert(from.Content[i+1], depth+1)
		if key.Value == "<<" && key.Style == 0 {
			if member.Type != Null && member.Type < Array {
				r.file.Findings.Add(catalog.Errorf(catalog.RuleSyntax, member.Position(),
					"The merge key << needs a mapping, not %s.", member.Type).WithFix("Write an alias, as in <<: *name."))
			}
			merged = append(merged, mergedMembers(&member)...)
			continue
		}
		member.Line, member.Column = int32(key.Line+r.firstLine-1), int32(key.Column)
		if key.Alias != nil {
			key = key.Alias
		}
		if key.Kind != yaml.ScalarNode {
			r.file.Findings.Add(catalog.Errorf(catalog.RuleSyntax, member.Position(),
				"A list or a mapping stands where a key must, so it is not read.").
				WithFix("Put quotes around a text that starts with a brace or a bracket."))
			continue
		}
		member.Key = key.Value
		r.size.bytes += len(key.Value)
		n.Items = append(n.Items, member)
	}
	if merged != nil {
		n.Items = append(withoutKeysOf(merged, n.Items), n.Items...)
	}
	r.finishObject(n)
}

// mergedMembers returns the members that a merge key brings in.
func mergedMembers(value *Node) []Node {
	if value.Type == Object {
		return value.Items
	}
	var members []Node
	for source := range value.Elements() {
		if source.Type == Object {
			members = append(members, source.Items...)
		}
	}
	return members
}

// withoutKeysOf returns the first member of each key that own does not have.
func withoutKeysOf(members, own []Node) []Node {
	taken := make(map[string]bool, len(own))
	for i := range own {
		taken[own[i].Key] = true
	}
	var kept []Node
	for _, member := range members {
		if !taken[member.Key] {
			taken[member.Key] = true
			kept = append(kept, member)
		}
	}
	return kept
}
