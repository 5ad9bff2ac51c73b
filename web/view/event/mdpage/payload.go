package mdpage

import (
	"cmp"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/payload/example"
	"eventbook/web/eventview"
	"eventbook/web/markdown"
	"eventbook/web/markdown/mdwriter"
	"eventbook/web/view"
	"eventbook/web/view/event/fieldtable"
	"eventbook/web/wording"
)

func (t *eventWriter) writeFields() {
	t.doc.Heading(2, "Fields")
	switch root := t.Payload.Root; {
	case root != nil:
		t.doc.Paragraph(mdwriter.Text(t.Payload.Note(t.Event)) + `. "Always" counts within a field's parent.`)
		t.doc.Prose(root.Type.Description)
		t.writeSchema(root, t.Payload.Data)
	case t.Message.Payload != nil:
		t.doc.Paragraph("The schema describes the envelope, but not its data.")
	case t.Message.UnreadFormat != "":
		t.doc.Paragraph("The payload's schema is in a format that Eventbook does not read: " + mdwriter.Code(t.Message.UnreadFormat) + ".")
	case t.UnreadPayloadFinding() != nil:
		t.doc.Paragraph("The fields are not known. " + mdwriter.Text(t.UnreadPayloadFinding().Message))
	default:
		t.doc.Paragraph("The payload is not stated.")
	}
}

func (t *eventWriter) writeSchema(root *catalog.Field, fields fieldtable.Fields) {
	if root.Type.Kind != catalog.KindObject || len(fields.Rows) == 0 {
		t.doc.Item(0, "The whole ("+typeText(root.Type, root.MayBeNull())+")", fieldtable.RootNote(root.Type, len(fields.Rows) > 0))
		t.writeValuesAndVariants(1, root)
	}
	t.writeTable(fields)
}

// writeTable makes a list of the rows, because a cell of a Markdown table
// cannot hold a description with paragraphs. Each row has its whole path.
func (t *eventWriter) writeTable(fields fieldtable.Fields) {
	for _, line := range fields.Lines() {
		for _, alternative := range line.Opens {
			t.doc.Item(0, alternative.Title()+" ("+typeText(alternative.Type, false)+")", alternative.Type.Description)
		}
		words := append([]string{typeText(line.Type, line.MayBeNull())}, t.fieldMarks(line.Row)...)
		words = append(words, fields.Roles[line.ID]...)
		t.doc.Item(0, mdwriter.Code(cmp.Or(line.Path, `""`))+" ("+strings.Join(words, ", ")+")", line.Description)
		t.writeValuesAndVariants(1, &line.Field)
		if line.Repeats != nil {
			t.doc.Fact(1, "Recursive, holds again", mdwriter.Code(line.Repeats.Label()), "")
		}
		t.doc.Fact(1, "Has the same fields as", mdwriter.Code(line.SameAs), "")
		t.writeDeprecation(1, line.Deprecation(), mdwriter.Code(line.Deprecation().ReplacedBy.Get()))
	}
	if fields.Cut {
		t.doc.Paragraph("The list stops here. The schema has the rest.")
	}
}

func typeText(t *catalog.Type, nullable bool) string {
	return mdwriter.Text(strings.Join(append([]string{t.Label()}, fieldtable.Qualifiers(t, nullable)...), ", "))
}

func (t *eventWriter) fieldMarks(row *catalog.Row) []string {
	marks := []string{"optional"}
	if row.Required {
		marks[0] = "always"
	}
	for _, alternative := range row.Within {
		marks = append(marks, "in alternative "+strconv.Itoa(alternative.Index+1))
	}
	if row.Number != 0 {
		marks = append(marks, "number "+strconv.Itoa(int(row.Number)))
	}
	if row.Group != "" {
		marks = append(marks, "oneof "+mdwriter.Code(row.Group))
	}
	if row.Personal() {
		marks = append(marks, "personal data")
	}
	if status := row.Contract.StatusOn(t.Today); status != catalog.Active {
		marks = append(marks, string(status))
	}
	return marks
}

func (t *eventWriter) writeValuesAndVariants(depth int, field *catalog.Field) {
	t.writeValues(depth, field)
	for _, variant := range fieldtable.PlainVariants(field.Type) {
		t.doc.Item(depth, "May be "+typeText(variant, false), variant.Description)
		t.writeValues(depth+1, &catalog.Field{Type: variant})
	}
}

func (t *eventWriter) writeValues(depth int, field *catalog.Field) {
	if inner := fieldtable.Innermost(field.Type); inner.Kind == catalog.KindUnresolved {
		t.doc.Fact(depth, "Defined in what could not be read", mdwriter.Code(inner.Name), "")
	}
	if values := field.Values(); fieldtable.HasMeanings(values) {
		for _, value := range values {
			t.doc.Item(depth, "Value "+mdwriter.Code(fieldtable.ValueText(value.JSON)), value.Meaning)
		}
	} else {
		t.doc.Fact(depth, "Allowed", mdwriter.Codes(fieldtable.ValueTexts(values)), "")
	}
	var limits []string
	for _, limit := range fieldtable.Bounds(field.Type) {
		limits = append(limits, wording.Join(" ", mdwriter.Text(limit.Name), mdwriter.Code(limit.Value)))
	}
	t.doc.Fact(depth, "Limits", strings.Join(limits, ", "), "")
	t.doc.Fact(depth, "Default", mdwriter.Code(string(field.Default)), "")
	for _, value := range view.First(field.Type.Examples, fieldtable.MaxFieldExamples) {
		t.doc.Fact(depth, "Example", mdwriter.Code(string(value)), "")
	}
}

func (t *eventWriter) writeEnvelope() {
	doc, envelope := &t.doc, t.Contract.Envelope
	doc.Heading(2, "Envelope")
	if !t.HasEnvelopeFacts() && t.Message.Headers == nil {
		doc.Paragraph("Not stated: envelope, headers, correlation id.")
	}
	doc.Fact(0, "Format", mdwriter.Text(eventview.EnvelopeName(envelope)), "")
	doc.Fact(0, "Mode", factText(envelope.Mode, func(mode string) string { return mdwriter.Text(eventview.ModeText(mode)) }), "")
	doc.Fact(0, "Type", factText(envelope.Type, mdwriter.Code), "")
	doc.Fact(0, "Source", factText(envelope.Source, mdwriter.Code), "")
	doc.Fact(0, "Data schema", factText(envelope.DataSchema, mdwriter.Code), "")
	doc.Fact(0, "Id copied from", factText(envelope.IDFrom, mdwriter.Code), "")
	doc.Fact(0, "Content type", mdwriter.Code(t.Message.ContentType), "")
	if correlation := t.Message.Correlation; correlation != nil {
		doc.Fact(0, "Correlation id", mdwriter.Code(correlation.Location), correlation.Description)
	}
	t.writeBindings(0, t.Message.Bindings)
	if len(t.Payload.Attributes.Rows) > 0 {
		doc.Heading(3, "Attributes")
		t.writeTable(t.Payload.Attributes)
	}
	if t.Message.Headers != nil {
		doc.Heading(3, "Headers")
		t.writeSchema(fieldtable.RootField(t.Message.Headers), t.Payload.Headers)
	}
}

func (t *eventWriter) writeExamples() {
	doc := &t.doc
	doc.Heading(2, "Examples")
	if len(t.CheckedExamples) == 0 {
		doc.Paragraph("No example is stated.")
	}
	for i, checked := range t.CheckedExamples {
		doc.Heading(3, mdwriter.Text(cmp.Or(checked.Name, "Example "+strconv.Itoa(i+1))))
		doc.Paragraph(wording.Join(" ", exampleVerdict(checked), mdwriter.Text(checked.Summary)))
		if checked.Headers != "" {
			doc.Paragraph("Headers:")
			doc.Block("json", markdown.Indented(checked.Headers))
			t.writeViolations(checked.HeaderViolations)
		}
		if checked.Payload != "" {
			doc.Paragraph("Payload:")
			doc.Block(eventview.WireText(checked.Payload, t.Message.ContentType))
			t.writeViolations(checked.PayloadViolations)
		}
	}
}

func exampleVerdict(checked example.Checked) string {
	verdict := wording.Join(" ", eventview.ExampleVerdict(checked)+".", mdwriter.Text(eventview.WhyNotChecked(checked)))
	if checked.Generated {
		return "Made from the schema; its values are not real. " + verdict
	}
	return verdict
}

func (t *eventWriter) writeViolations(violations []catalog.Violation) {
	for _, violation := range violations {
		t.doc.Item(0, cmp.Or(mdwriter.Code(violation.Path), "The whole")+": "+mdwriter.Text(violation.Message), "")
	}
}
