package lint

import (
	"bytes"
	"regexp"
	"strings"

	"eventbook/catalog/document"
)

var (
	// aliased matches a key whose value is a YAML alias.
	aliased = regexp.MustCompile(`^[^\n{]*?: +(\*[^\s,\]}]+)`)
	// blank matches a key whose value is left empty.
	blank = regexp.MustCompile(`(?m)^(["']?[\w-]+["']? *:(?: *(?:""|''|null|~))?) *(?:[,}#]|$)`)
)

// rest returns the text from a node on, as far as its key and a short value can reach.
func (s *snippetFile) rest(n *document.Node) []byte {
	const reach = 256
	line, _, _ := bytes.Cut(s.from(int(n.Line), int(n.Column)), []byte("\n"))
	return line[:min(len(line), reach)]
}

// extend returns the snippet that adds members to a mapping, in the mapping's own style.
func (s *snippetFile) extend(into, members *document.Node) Snippet {
	snippet := Snippet{Edit: Add, At: into.Position(), Target: into.Key, Language: language(s.name)}
	if alias := aliased.FindSubmatch(s.rest(into)); alias != nil && into.Key != "" {
		snippet.Edit, snippet.Target = Replace, string(alias[1])
		snippet.Text = "{<<: " + snippet.Target + ", " + s.inline(members) + "}"
		return snippet
	}
	switch {
	case len(into.Items) == 0:
		snippet.Text = s.inline(members)
	case snippet.Language == "json" || s.isFlowStyle(into):
		snippet.Text = s.inline(members) + ","
	default:
		snippet.Text = yamlText(members, false)
	}
	return snippet
}

// fill returns the snippet that gives a value to a key that has none.
func (s *snippetFile) fill(existing, wanted *document.Node) []Snippet {
	written := blank.FindSubmatch(s.rest(existing))
	if written == nil || existing.Kind() >= document.Array || existing.Str() != "" {
		return nil
	}
	text := s.inline(&document.Node{Type: document.Object, Items: []document.Node{*wanted}})
	return []Snippet{{Edit: Replace, At: existing.Position(), Target: string(written[1]), Language: language(s.name), Text: text}}
}

// inline returns an object's members as they stand within braces.
func (s *snippetFile) inline(members *document.Node) string {
	if language(s.name) == "json" {
		text := strings.TrimSuffix(strings.TrimPrefix(jsonText(members.JSON()), "{\n  "), "\n}")
		return strings.ReplaceAll(text, "\n  ", "\n")
	}
	text := yamlText(members, true)
	return text[1 : len(text)-1]
}

// isFlowStyle reports whether a YAML mapping with members is written within braces.
func (s *snippetFile) isFlowStyle(n *document.Node) bool {
	start, first := s.from(int(n.Line), int(n.Column)), s.from(int(n.Items[0].Line), int(n.Items[0].Column))
	return len(first) < len(start) && bytes.HasSuffix(bytes.TrimSpace(start[:len(start)-len(first)]), []byte("{"))
}
