package manual

import (
	"bytes"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"

	"eventbook/catalog"
)

var hasScheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

// Target returns the file and decoded fragment that a link in fromFile leads
// to. It reports false for a URL. The file is fromFile for a bare fragment, "."
// for the root, and "" when it lies outside its source.
func Target(fromFile, destination string) (file, fragment string, ok bool) {
	destination = strings.TrimSpace(destination)
	address, fragment, _ := strings.Cut(destination, "#")
	address, _, _ = strings.Cut(address, "?")
	if slashed := strings.ReplaceAll(address, `\`, "/"); destination == "" || hasScheme.MatchString(address) || strings.HasPrefix(slashed, "//") {
		return "", "", false
	}
	if fragment = decoded(fragment); address == "" {
		return fromFile, fragment, true
	}
	return catalog.ResolvePath(fromFile, strings.ReplaceAll(decoded(address), `\`, "/")), fragment, true
}

func decoded(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// Destination returns the destination of a link or image node as Target reads
// it. The tree holds it with its Markdown escapes.
func Destination(written []byte) string { return string(unescaped(written)) }

type linkFinder struct {
	start  catalog.Position
	source []byte
	// breaks holds the offsets of the line feeds, from the first link on.
	breaks []int
	found  []catalog.ManualLink
}

// links returns the links and images that lead to files, in Markdown and HTML.
func links(start catalog.Position, root ast.Node, source []byte) []catalog.ManualLink {
	f := linkFinder{start: start, source: source}
	f.walk(root)
	return f.found
}

func (f *linkFinder) walk(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.Link:
			f.add(Destination(n.Destination), false, n.Pos())
		case *ast.Image:
			f.add(Destination(n.Destination), true, n.Pos())
		case *ast.RawHTML:
			f.html(n.Segments)
		case *ast.HTMLBlock:
			f.html(n.Lines())
		}
		f.walk(n)
	}
}

func (f *linkFinder) html(lines *text.Segments) {
	if lines.Len() == 0 {
		return
	}
	offset := lines.At(0).Start
	tokens := html.NewTokenizer(bytes.NewReader(lines.Value(f.source)))
	for tokens.Next() != html.ErrorToken {
		length := len(tokens.Raw())
		token := tokens.Token()
		for _, attribute := range token.Attr {
			if image := token.Data == "img" && attribute.Key == "src"; image || token.Data == "a" && attribute.Key == "href" {
				f.add(attribute.Val, image, offset)
			}
		}
		offset += length
	}
}

func (f *linkFinder) add(destination string, image bool, offset int) {
	file, fragment, ok := Target(f.start.File, destination)
	if !ok {
		return
	}
	if f.found == nil {
		for i, b := range f.source {
			if b == '\n' {
				f.breaks = append(f.breaks, i)
			}
		}
	}
	line, _ := slices.BinarySearch(f.breaks, offset)
	f.found = append(f.found, catalog.ManualLink{
		Target: destination, File: file, Fragment: fragment, Image: image,
		At: catalog.Position{File: f.start.File, Line: f.start.Line + line},
	})
}
