package mdwriter

import (
	"bytes"
	"strings"
)

// Document is Markdown in the making. Its methods take Markdown, such as Text
// and Code return, and write nothing when there is nothing to say.
type Document struct {
	// Relink, unless nil, rewrites the links of an author's Markdown.
	Relink func(text string) string

	out bytes.Buffer
	// level is that of the latest heading.
	level int
	// listing reports that the latest block is an item of a list.
	listing bool
}

// Bytes returns all that has been written.
func (d *Document) Bytes() []byte { return d.out.Bytes() }

// Heading starts a section.
func (d *Document) Heading(level int, line string) {
	d.level = level
	d.Paragraph(strings.Repeat("#", level) + " " + line)
}

// Paragraph writes a block of the document's own.
func (d *Document) Paragraph(block string) {
	if block == "" {
		return
	}
	if d.out.Len() > 0 {
		d.out.WriteByte('\n')
	}
	d.out.WriteString(block + "\n")
	d.listing = false
}

// Prose writes an author's Markdown, with its headings below the latest one.
func (d *Document) Prose(text string) { d.Paragraph(d.nested(text)) }

func (d *Document) nested(prose string) string {
	if d.Relink != nil {
		prose = d.Relink(prose)
	}
	return nestProse(prose, d.level+1)
}

// Block writes a text as a block of code.
func (d *Document) Block(language, text string) {
	longest, run := 2, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	d.Paragraph(fence + language + "\n" + strings.TrimRight(text, "\r\n") + "\n" + fence)
}

// Item writes an item of a list, at a depth that counts from 0: a line of the
// document's own, followed by an author's Markdown if there is any.
func (d *Document) Item(depth int, line, prose string) {
	if !d.listing && d.out.Len() > 0 {
		d.out.WriteByte('\n')
	}
	d.listing = true
	indent := strings.Repeat("  ", depth)
	switch prose = d.nested(prose); {
	case strings.Contains(prose, "\n"):
		// Indented, the blocks belong to the item and end with it.
		line += ":\n" + strings.ReplaceAll("\n"+prose, "\n", "\n  "+indent) + "\n"
	case prose != "":
		line += ": " + prose
	}
	d.out.WriteString(indent + "- " + line + "\n")
}

// Fact writes a term with its value and an author's remark, unless it has neither.
func (d *Document) Fact(depth int, term, value, prose string) {
	if value != "" {
		d.Item(depth, term+": "+value, prose)
	} else if strings.TrimSpace(prose) != "" {
		d.Item(depth, term, prose)
	}
}
