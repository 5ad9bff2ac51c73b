package markdown

import (
	"cmp"
	"html"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"eventbook/catalog"
	"eventbook/catalog/format/manual"
)

// link leads a link to its page, or leaves just its text when there is none.
func (p *markdownDocument) link(n *ast.Link) {
	destination := manual.Destination(n.Destination)
	if href := p.href(destination); href != "" {
		if file, _, _ := manual.Target(p.file, destination); strings.HasSuffix(destination, catalog.NamedLink) && p.Snapshot.Titles[file] != "" {
			name := ast.NewString([]byte(p.Snapshot.Titles[file]))
			// A raw string is escaped, and not read as Markdown.
			name.SetRaw(true)
			n.RemoveChildren(n)
			n.AppendChild(n, name)
		}
		n.Destination = []byte(href)
		return
	}
	for n.HasChildren() {
		n.Parent().InsertBefore(n.Parent(), n, n.FirstChild())
	}
	n.Parent().RemoveChild(n.Parent(), n)
}

// href returns the URL for a destination as an author wrote it, or "" when it
// is dead or unsafe.
func (p *markdownDocument) href(destination string) string {
	destination = strings.TrimSpace(destination)
	if isExternalLink(destination) {
		return destination
	}
	if fragment, ok := strings.CutPrefix(destination, "#"); ok {
		return fragmentIn(p.own, fragment)
	}
	file, fragment, ok := manual.Target(p.file, destination)
	if !ok {
		return ""
	}
	if page := cmp.Or(p.pageOfFile(file), p.pageAt(destination)); page != "" {
		return p.Base + page + p.fragmentOn(page, fragment)
	}
	return p.fileURL(file)
}

// isExternalLink reports whether a destination is a safe link to another site.
func isExternalLink(destination string) bool {
	u, err := url.Parse(destination)
	if err != nil {
		return false
	}
	switch u.Scheme {
	case "", "http", "https":
		return u.Host != ""
	case "mailto", "tel", "slack", "msteams":
		return true
	}
	return false
}

// pageOfFile returns the page of a file, or of the manual that a folder holds.
func (r *Renderer) pageOfFile(file string) string {
	if file == "" {
		return ""
	}
	pages := r.Snapshot.Pages
	return cmp.Or(pages[file], pages[file+".md"], pages[path.Join(file, "manual.md")],
		pages[path.Join(file, "README.md")], pages[path.Join(file, "index.md")], pages[path.Join(file, "index.mdx")])
}

func (r *Renderer) fileURL(file string) string {
	if file == "" || r.Snapshot.Files == nil || !r.Snapshot.Files.Used(file) {
		return ""
	}
	return r.Base + catalog.PagePath("files", file)
}

func (p *markdownDocument) image(n *ast.Image) string {
	var alt strings.Builder
	_ = ast.Walk(n, func(child ast.Node, entering bool) (ast.WalkStatus, error) {
		if text, ok := child.(*ast.Text); ok && entering {
			alt.WriteString(html.UnescapeString(string(util.UnescapePunctuations(text.Value(p.source)))))
		}
		return ast.WalkContinue, nil
	})
	destination := manual.Destination(n.Destination)
	if src := p.imageURL(destination); src != "" {
		return `<img src="` + html.EscapeString(src) + `" alt="` + html.EscapeString(alt.String()) + `" loading="lazy">`
	}
	linked := false
	for parent := n.Parent(); parent != nil; parent = parent.Parent() {
		linked = linked || parent.Kind() == ast.KindLink
	}
	return imagePlaceholder(destination, alt.String(), linked)
}

// imageURL returns where the portal serves an image, or "".
func (p *markdownDocument) imageURL(destination string) string {
	if file, _, ok := manual.Target(p.file, destination); ok {
		return p.fileURL(file)
	}
	return ""
}

// imagePlaceholder takes the place of an image that is missing or on another host,
// from which nothing may load.
func imagePlaceholder(destination, alt string, linked bool) string {
	if !isExternalLink(destination) {
		return html.EscapeString(alt)
	}
	text := html.EscapeString(cmp.Or(alt, destination))
	if linked {
		return text
	}
	return `<a href="` + html.EscapeString(destination) + `">` + text + ` (image)</a>`
}
