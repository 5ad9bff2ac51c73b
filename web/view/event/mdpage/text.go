package mdpage

import (
	"strings"

	"eventbook/catalog"
	"eventbook/web/eventview"
	"eventbook/web/markdown"
	"eventbook/web/markdown/mdwriter"
	"eventbook/web/view"
	"eventbook/web/wording"
)

// readLinksFrom has the links of the prose that follows read from a file, and led to the portal.
func readLinksFrom(p *view.Portal, doc *mdwriter.Document, file string) {
	prose := &markdown.Renderer{Snapshot: p.Snapshot}
	doc.Relink = func(text string) string { return prose.Relink(text, file, p.Absolute) }
}

// writeManual writes a manual, which may be nil.
func writeManual(p *view.Portal, doc *mdwriter.Document, manual *catalog.Manual) {
	if manual != nil {
		readLinksFrom(p, doc, manual.At.File)
		doc.Prose(manual.Body)
	}
}

// writeNotices writes each notice as a quotation of its own.
func writeNotices(p *view.Portal, doc *mdwriter.Document, notices eventview.Notices) {
	for _, notice := range notices {
		doc.Paragraph("> " + inline(p, notice.Text))
	}
}

// writeTerms writes promises, or the terms of a consumer contract, as items of a list.
func (t *eventWriter) writeTerms(depth int, terms []eventview.Term) {
	for _, term := range terms {
		if len(term.Clauses) == 1 {
			t.writeClause(depth, term.Label, term.Clauses[0])
			continue
		}
		t.doc.Item(depth, term.Label+", by channel", "")
		for _, clause := range term.Clauses {
			t.writeClause(depth+1, "On "+mdwriter.Codes(clause.Channels), clause)
		}
	}
}

func (t *eventWriter) writeClause(depth int, label string, clause eventview.Clause) {
	value := inline(t.Portal, clause.Value)
	if !clause.Stated() {
		value = "not stated"
	}
	var remarks []string
	for _, remark := range clause.Remarks {
		remarks = append(remarks, remark.Value)
	}
	t.doc.Item(depth, wording.Join(": ", label, value), strings.Join(remarks, "\n\n"))
	for _, item := range clause.Items {
		t.doc.Item(depth+1, mdwriter.Code(item), "")
	}
}

// inline returns a text as one line of Markdown.
func inline(p *view.Portal, text eventview.Text) string {
	var line strings.Builder
	for _, span := range text {
		switch span.Style {
		case eventview.Strong:
			line.WriteString("**" + mdwriter.Text(span.Text) + "**")
		case eventview.Code, eventview.Field:
			line.WriteString(mdwriter.Code(span.Text))
		case eventview.Link:
			line.WriteString(mdwriter.Link(span.Text, p.Absolute(span.Path)))
		case eventview.Aside, eventview.Tag:
			line.WriteString("(" + mdwriter.Text(span.Text) + ")")
		case eventview.Prose:
			line.WriteString(mdwriter.Text(wording.Excerpt(span.Text)))
		default:
			line.WriteString(mdwriter.SpacedText(span.Text))
		}
	}
	return line.String()
}
