package markdown

import (
	"maps"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"eventbook/catalog/format/manual"
)

// Relink returns an author's Markdown with its relative links led to the portal's pages, for a
// text that is read as Markdown and away from its file. A link to nothing is left with no destination.
// Link returns the URL of a path that starts with Base.
func (r *Renderer) Relink(text, fromFile string, link func(path string) string) string {
	if !strings.Contains(text, "](") && !strings.Contains(text, "]:") {
		return text
	}
	doc := r.parse(text, fromFile, 0)
	// Links that share a definition share the place of their destination.
	written, replacements := map[int][]byte{}, map[int]string{}
	replace := func(destination []byte, resolve func(string) string) {
		at, target := offsetIn(doc.source, destination), manual.Destination(destination)
		if _, _, relative := manual.Target(fromFile, target); at < 0 || !relative || strings.HasPrefix(target, "#") {
			return
		}
		written[at], replacements[at] = destination, ""
		if path := resolve(target); path != "" {
			replacements[at] = strings.NewReplacer("(", "%28", ")", "%29", " ", "%20").Replace(link(path))
		}
		if bracketed := at > 0 && text[at-1] == '<'; replacements[at] == "" && !bracketed {
			replacements[at] = "<>"
		}
	}
	_ = ast.Walk(doc.root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if n, ok := node.(*ast.Link); ok && entering {
			replace(n.Destination, doc.href)
		} else if n, ok := node.(*ast.Image); ok && entering {
			replace(n.Destination, doc.imageURL)
		}
		return ast.WalkContinue, nil
	})
	var out strings.Builder
	done := 0
	for _, at := range slices.Sorted(maps.Keys(written)) {
		out.WriteString(text[done:at] + replacements[at])
		done = at + len(written[at])
	}
	return out.String() + text[done:]
}

// offsetIn returns where a slice of a source starts, or -1 for any other slice.
// Goldmark gives no position for a destination, but does not copy it either.
func offsetIn(source, part []byte) int {
	at := cap(source) - cap(part)
	if len(part) == 0 || at < 0 || at >= len(source) || &source[at] != &part[0] {
		return -1
	}
	return at
}
