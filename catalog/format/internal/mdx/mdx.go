// Package mdx turns MDX into plain Markdown. It runs no JavaScript: a component
// becomes its Markdown equivalent or its inner text. Text stays on its line
// wherever there is room, so that findings point at the author's file.
package mdx

import (
	"regexp"
	"strings"

	"eventbook/catalog/document"
)

// Page is what a conversion knows about the text's surroundings.
type Page struct {
	// OnSchema, if set, is called with the file of each component that shows a schema.
	OnSchema func(file string)
	// Matter is the front matter, which expressions may quote. It may be nil.
	Matter *document.Node
	// PlainMarkdown is for a .md file, in which braces and angle brackets are often plain text.
	PlainMarkdown bool
	// HasFile reports whether a file that a component embeds should be linked
	// to, because it exists and the page does not show it already. It may be nil.
	HasFile func(file string) bool
}

type converter struct {
	Page
	scanner
	out writer
	// fence is the marker of the open code fence.
	fence string
	// level is that of the author's last heading.
	level int
}

var (
	fenceMarker = regexp.MustCompile("^(?:[-*+] +|\\d+[.)] +|> *)*(`{3,}|~{3,})([^`]*)$")
	headingLine = regexp.MustCompile(`^(#{1,6})(\s|$)`)
	directive   = regexp.MustCompile(`^:{3,}\s*([A-Za-z]*)\s*(?:\[(.*)\]|([^{]*))`)
	importLine  = regexp.MustCompile(`^import\s+(?:[\w$*, ]*(?:\{[^{}]*\})?\s*from\s*)?["'][^"'\n]*["'];?`)
	exportLine  = regexp.MustCompile(`^export\s+(?:(?:const|let|var)\s+\S+\s*=|default\s|(?:async\s+)?function\s|\{)`)
)

// Markdown returns the plain Markdown of an MDX text without front matter.
func Markdown(text string, page Page) string {
	c := converter{Page: page, scanner: newScanner(text), level: 1}
	for c.rest != "" {
		c.convertLine()
	}
	return c.out.finish()
}

func (c *converter) convertLine() {
	line, _, _ := strings.Cut(c.rest, "\n")
	content := strings.TrimLeft(line, " \t")
	indent := c.out.dedent(line[:len(line)-len(content)], content == "")
	switch {
	case c.fence != "":
		if bare := strings.Trim(content, "> \t"); strings.HasPrefix(bare, c.fence) && strings.Trim(bare, c.fence[:1]) == "" {
			c.fence = ""
		}
		c.out.code(indent + content)
	case content == "":
		c.out.blank(c.line)
	case strings.ContainsAny(content, "`~") && fenceMarker.MatchString(content):
		c.fence = fenceMarker.FindStringSubmatch(content)[1]
		c.out.pad(c.line)
		c.out.code(indent + content)
	case c.PlainMarkdown && c.out.startsIndentedCode(indent):
		c.out.pad(c.line)
		c.out.code(indent + content)
	case strings.HasPrefix(content, ":::"):
		c.directive(content, indent)
	case c.skipModule():
		return
	default:
		c.skip(len(line) - len(content))
		if heading := headingLine.FindStringSubmatch(content); heading != nil {
			c.level = len(heading[1])
		}
		c.out.indent = indent
		c.inline()
		c.out.flush()
		line = ""
	}
	c.skip(len(line) + 1)
}

// skipModule passes over an import or an export.
func (c *converter) skipModule() bool {
	switch {
	case strings.HasPrefix(c.rest, "import"):
		statement := importLine.FindString(c.rest)
		c.skip(len(statement))
		return statement != ""
	case strings.HasPrefix(c.rest, "export") && exportLine.MatchString(c.rest):
		for c.rest != "" && !strings.HasPrefix(c.rest, "\n\n") {
			c.skip(max(1, c.expressionLength(c.rest)))
		}
		return true
	}
	return false
}

// directive reads a line such as ":::warning Title", or the ":::" that ends one.
func (c *converter) directive(content, indent string) {
	const name = ":::"
	parts := directive.FindStringSubmatch(content)
	if c.out.indent = indent; parts[1] == "" {
		c.out.pop(c.line, name)
	} else {
		c.alert(name, parts[1], strings.TrimSpace(parts[2]+parts[3]))
	}
}

// inline converts the rest of a line, and any further lines that a tag or an
// expression on it spans.
func (c *converter) inline() {
	for c.rest != "" && c.rest[0] != '\n' {
		taken := false
		switch c.rest[0] {
		case '<':
			taken = c.convertAngleBracket()
		case '{':
			taken = c.expression()
		case '[':
			taken = c.wikiLink()
		}
		if !taken {
			length := c.literalLength()
			c.out.write(c.line, c.rest[:length])
			c.skip(length)
		}
	}
}

func (c *converter) convertAngleBracket() bool {
	if strings.HasPrefix(c.rest, "<!--") {
		length := c.lengthThrough(c.rest, "-->")
		c.skip(length)
		return length > 0
	}
	t, ok := c.tag()
	if !ok {
		return false
	}
	if c.PlainMarkdown && t.isComponent() && !t.closing && !t.empty && len(t.attributes) == 0 && c.lengthThrough(c.rest, "</"+t.name) == 0 {
		// This is no component, but a text such as List<Parcel>.
		c.out.write(c.line, Escape(c.rest[:t.length]))
	} else {
		c.element(t)
	}
	c.skip(t.length)
	return true
}

func (c *converter) expression() bool {
	length := c.expressionLength(c.rest)
	if length == 0 {
		return false
	}
	source := strings.TrimSpace(c.rest[1 : length-1])
	value, known := c.evaluate(source)
	if !known && c.PlainMarkdown && !strings.HasPrefix(source, "/*") && !strings.HasPrefix(source, "frontmatter.") {
		return false
	}
	c.out.write(c.line, Escape(value))
	c.skip(length)
	return true
}
