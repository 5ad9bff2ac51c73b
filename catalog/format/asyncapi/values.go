package asyncapi

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// contractBlock reads x-contract once, since many messages may share it by a trait.
func (r *reader) contractBlock(n *document.Node) catalog.Contract {
	if n = r.follow(n); n == nil {
		return catalog.Contract{}
	}
	block, known := r.blocks[n]
	if !known {
		block = r.contracts().Block(n)
		r.blocks[n] = block
	}
	return block
}

// text returns a scalar, or the content of the text file that it refers to.
func (r *reader) text(n *document.Node) string {
	return strings.TrimSpace(r.secrets.Hide(r.follow(n)).Str())
}

// summaryAndDescription returns the summary and the description of something that shows only one text.
func (r *reader) summaryAndDescription(n *document.Node) string {
	summary, description := r.text(n.Get("summary")), r.text(n.Get("description"))
	if summary == "" || description == "" || strings.HasPrefix(description, summary) {
		return cmp.Or(description, summary)
	}
	return summary + "\n\n" + description
}

func (r *reader) tags(list *document.Node) (names []string) {
	for tag := range r.follow(list).Elements() {
		tag = r.follow(tag)
		if name := r.text(cmp.Or(tag.Get("name"), tag)); name != "" {
			names = append(names, name)
		}
	}
	return names
}

func (r *reader) links(externalDocs *document.Node) []catalog.Link {
	externalDocs = r.follow(externalDocs)
	address := r.text(externalDocs.Get("url"))
	if address == "" {
		return nil
	}
	return []catalog.Link{{Title: cmp.Or(r.text(externalDocs.Get("description")), address), URL: address}}
}

// distinct keeps the first of equal items, in place.
func distinct[T comparable](items []T) []T {
	if len(items) < 2 {
		return items
	}
	seen := map[T]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
