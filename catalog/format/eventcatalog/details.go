package eventcatalog

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/internal/mdx"
)

// pointerKeys gives the kind of resource that each list of pointers names.
var pointerKeys = map[string]string{
	"systems": "system", "entities": "entity", "containers": "container", "writesTo": "container", "readsFrom": "container",
	"flows": "flow", "routes": "channel", "domains": "domain", "diagrams": "diagram", "data-products": "data-product",
	"relationships": "system", "supersedes": "adr", "supersededBy": "adr", "amends": "adr", "amendedBy": "adr", "related": "adr",
}

// details returns a table of the front matter that no page of ours shows by itself.
func (r *reader) details() string {
	var rows strings.Builder
	for member := range r.Matter.Members() {
		if !r.isDetail(member) {
			continue
		}
		if value := describe(member, kindOf(member.Key)); value != "" {
			fmt.Fprintf(&rows, "| %s | %s |\n", mdx.Escape(label(strings.TrimPrefix(member.Key, "x-"))), value)
		}
	}
	if rows.Len() == 0 {
		return ""
	}
	return "\n## Details\n\n| Detail | Value |\n| --- | --- |\n" + rows.String()
}

func kindOf(key string) string {
	switch key {
	case string(services):
		return "service"
	case "sends", "receives":
		return "message"
	}
	return pointerKeys[key]
}

// label spells a key as words: "writesTo" gives "Writes to".
func label(key string) string {
	words := cmp.Or(strings.ToLower(strings.Join(catalog.Words(key), " ")), "?")
	first, size := utf8.DecodeRuneInString(words)
	return string(unicode.ToUpper(first)) + words[size:]
}

// describe returns a value as one line of Markdown, in which pointers are links.
func describe(n *document.Node, kind string) string {
	if id := idOf(n); id != "" && (kind != "" || n.Get("type") != nil) {
		link := mdx.ResourceLink(cmp.Or(textOf(n, "type"), kind), id, "")
		if relation := textOf(n, "label"); relation != "" {
			return mdx.Escape(relation) + " " + link
		}
		return link
	}
	var parts []string
	for item := range n.Elements() {
		parts = append(parts, describe(item, kind))
	}
	for member := range n.Members() {
		parts = append(parts, mdx.Escape(strings.ToLower(label(member.Key)))+": "+describe(member, ""))
	}
	separator := ", "
	if n.Kind() == document.Array && len(n.Items) > 0 && len(n.Items[0].Items) > 2 {
		separator = "; "
	}
	return cmp.Or(strings.Join(parts, separator), mdx.Escape(n.Fact("").Get()))
}

// properties returns the table of an entity's properties.
func properties(matter *document.Node) string {
	var rows strings.Builder
	writeProperties(&rows, matter, "")
	if rows.Len() == 0 {
		return ""
	}
	return "\n## Properties\n\n| Name | Type | Required | Description |\n| --- | --- | --- | --- |\n" + rows.String()
}

func writeProperties(rows *strings.Builder, parent *document.Node, prefix string) {
	// The limit keeps a long name above many properties from being repeated without end.
	const maxPrefixLength = 500
	if len(prefix) > maxPrefixLength {
		prefix = "…."
	}
	for n := range parent.Get("properties").Elements() {
		name, required, description := prefix+textOf(n, "name"), "no", mdx.Escape(textOf(n, "description"))
		if n.Get("required").True() {
			required = "yes"
		}
		if values := describe(n.Get("enum"), ""); values != "" {
			description += " One of " + values + "."
		}
		if target := textOf(n, "references"); target != "" {
			description += " Refers to " + mdx.Escape(target) + "."
		}
		fmt.Fprintf(rows, "| %s | %s | %s | %s |\n", mdx.Escape(name), mdx.Escape(textOf(n, "type")), required, description)
		writeProperties(rows, n, name+".")
		writeProperties(rows, n.Get("items"), name+"[].")
	}
}
