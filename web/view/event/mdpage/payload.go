package mdpage

import (
	"cmp"
	"strconv"

	"eventbook/catalog"
	"eventbook/catalog/payload/example"
	"eventbook/web/eventview"
	"eventbook/web/markdown"
	"eventbook/web/markdown/mdwriter"
	"eventbook/web/view/event/fieldtable"
	"eventbook/web/wording"
)

func (t *eventWriter) writeFields() {
	t.doc.Heading(2, "Fields")
	switch root := t.Payload.Root; {
	case root != nil:
		t.doc.Paragraph(mdwriter.Text(t.Payload.Note(t.Event)) + `. "Always" counts within a field's parent.`)
		t.doc.Paragraph(withCode(eventview.WebhookNote(t.Message.Webhook)))
		t.doc.Prose(root.Type.Description)
		if t.Payload.Envelope != nil {
			t.writeHoles(t.Payload.Envelope.Type.Unread())
		}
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

func (t *eventWriter) writeEnvelope() {
	doc, envelope := &t.doc, t.Contract.Envelope
	doc.Heading(2, "Envelope")
	if !t.HasEnvelopeFacts() && t.Message.Headers == nil && t.Payload.KeyRoot == nil {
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
	t.writeBindings(0, t.MessageBindings())
	if len(t.Payload.Attributes.Rows) > 0 {
		doc.Heading(3, "Attributes")
		t.writeSchema(t.Payload.Envelope, t.Payload.Attributes)
	}
	if t.Message.Headers != nil {
		doc.Heading(3, "Headers")
		doc.Prose(t.Message.Headers.Root().Description)
		t.writeSchema(catalog.RootField(t.Message.Headers), t.Payload.Headers)
	}
	if root := t.Payload.KeyRoot; root != nil {
		doc.Heading(3, "Kafka key")
		doc.Prose(root.Description)
		t.writeSchema(root, t.Payload.Key)
	}
	if batch := t.Message.Webhook.Batch; batch != nil {
		doc.Heading(3, "Body of the request")
		doc.Prose(batch.Description)
		t.writeSchema(batch, fieldtable.Apart(batch, ""))
	}
}

func (t *eventWriter) writeResponses() {
	for i, response := range t.Message.Webhook.Responses {
		if i == 0 {
			t.doc.Heading(2, "Response")
		}
		t.doc.Heading(3, mdwriter.Text(response.Status))
		t.doc.Prose(response.Description)
		t.doc.Fact(0, "Content type", mdwriter.Code(response.ContentType), "")
		if response.Body != nil {
			root := catalog.RootField(response.Body)
			t.doc.Prose(root.Description)
			t.writeSchema(root, fieldtable.Apart(root, ""))
		}
		if response.Example != "" {
			t.doc.Block(eventview.WireText(response.Example, response.ContentType))
		}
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
