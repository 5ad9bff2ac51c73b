package mdpage

import (
	"cmp"
	"strconv"
	"strings"

	"eventbook/catalog"
	"eventbook/web/markdown/mdwriter"
	"eventbook/web/view"
	"eventbook/web/view/event/fieldtable"
	"eventbook/web/wording"
)

// writeSchema makes a list of the rows, because a cell of a Markdown table
// cannot hold a description with paragraphs. Each row has its whole path.
func (t *eventWriter) writeSchema(whole *catalog.Field, fields fieldtable.Fields) {
	root := fields.Lines(whole)
	details, plain := root.Details(), fieldtable.IsPlainObject(whole.Type, fields)
	if plain {
		t.writeHoles(details.Unread)
	} else {
		t.doc.Item(0, "The whole ("+typeText(whole)+")", fieldtable.RootNote(whole.Type, len(fields.Rows) > 0))
		t.writeDetails(1, details)
	}
	for line := range root.Descendants() {
		if line.Row != nil {
			t.writeField(line)
		} else {
			t.doc.Item(0, innerText(line.Alternative), line.Field.Description)
			t.writeDetails(1, line.Details())
		}
	}
	if details = fieldtable.ForTheWhole(details); plain && !details.IsEmpty() {
		t.doc.Paragraph(fieldtable.TitleForTheWhole(details) + ":")
		t.writeDetails(0, details)
	}
	if fields.Cut {
		t.doc.Paragraph("The list stops here. The schema has the rest.")
	}
}

func (t *eventWriter) writeHoles(references []string) {
	if len(references) > 0 {
		t.doc.Paragraph("Some fields or rules may be missing. A part of the schema is defined in what could not be read: " + mdwriter.Codes(references) + ".")
	}
}

func (t *eventWriter) writeField(line *fieldtable.Line) {
	row := line.Row
	words := append([]string{typeText(line.Field), line.Presence()}, t.fieldMarks(row)...)
	words = append(words, line.Roles...)
	t.doc.Item(0, mdwriter.Code(cmp.Or(row.Path, `""`))+" ("+strings.Join(words, ", ")+")", row.Description)
	if sentence := line.RequiredWhen(); sentence != "" {
		t.doc.Item(1, withCode(sentence), "")
	}
	t.writeDetails(1, line.Details())
	if row.Repeats != nil {
		t.doc.Fact(1, "Recursive, holds again", mdwriter.Code(row.Repeats.Label()), "")
	}
	t.doc.Fact(1, "Has the same fields as", mdwriter.Code(row.SameAs), "")
	t.writeDeprecation(1, line.Deprecation(), mdwriter.Code(line.Deprecation().ReplacedBy.Get()))
}

func typeText(field *catalog.Field) string {
	return mdwriter.Text(strings.Join(append([]string{field.Type.Label()}, fieldtable.Qualifiers(field.Type, field.MayBeNull())...), ", "))
}

// innerText names the items, the values or an alternative of a type.
func innerText(inner catalog.InnerType) string {
	var words []string
	if fieldtable.ShowsLabel(inner) {
		words = append(words, typeText(inner.Field()))
	}
	if inner.Personal() {
		words = append(words, "personal data")
	}
	if inner.Deprecated() {
		words = append(words, "deprecated")
	}
	if len(words) == 0 {
		return withCode(inner.Title())
	}
	return withCode(inner.Title()) + " (" + strings.Join(words, ", ") + ")"
}

func (t *eventWriter) fieldMarks(row *catalog.Row) (marks []string) {
	for _, alternative := range row.Within {
		if alternative.Of > 0 {
			marks = append(marks, "in alternative "+strconv.Itoa(alternative.Index+1))
		} else {
			marks = append(marks, "under “"+withCode(alternative.Case)+"”")
		}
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

func (t *eventWriter) writeDetails(depth int, details catalog.Details) {
	t.doc.Fact(depth, "Of its type", "", details.TypeDescription)
	t.doc.Fact(depth, "Defined in what could not be read", mdwriter.Codes(details.Unread), "")
	if fieldtable.HasMeanings(details.Values) {
		for _, value := range details.Values {
			t.doc.Item(depth, "Value "+mdwriter.Code(fieldtable.ValueText(value)), value.Meaning)
		}
	} else {
		t.doc.Fact(depth, "Allowed", mdwriter.Codes(fieldtable.ValueTexts(details.Values)), "")
	}
	var limits []string
	for _, limit := range fieldtable.Bounds(details.Constraints) {
		limits = append(limits, wording.Join(" ", mdwriter.Text(limit.Name), mdwriter.Code(limit.Value)))
	}
	t.doc.Fact(depth, "Limits", strings.Join(limits, ", "), "")
	t.doc.Fact(depth, "Default", mdwriter.Code(string(details.Default)), "")
	for _, value := range view.First(details.Examples, fieldtable.MaxFieldExamples) {
		t.doc.Fact(depth, "Example", mdwriter.Code(string(value)), "")
	}
	if more := fieldtable.MoreExamples(details); more != "" {
		t.doc.Item(depth, wording.Capitalize(more), "")
	}
	t.writeAnnotations(depth, details.Annotations)
	for _, inner := range details.Inner {
		t.doc.Item(depth, innerText(inner.InnerType), inner.Description)
		t.writeDetails(depth+1, inner.Details)
	}
	for _, restriction := range details.Restrictions {
		t.doc.Item(depth, wording.Join(" ", withCode(restriction.Text), mdwriter.Code(string(restriction.Source))), "")
		for _, option := range restriction.Options {
			t.doc.Item(depth+1, withCode(option), "")
		}
	}
}

func (t *eventWriter) writeAnnotations(depth int, annotations []catalog.Annotation) {
	for _, annotation := range annotations {
		if prose := wording.AnnotationProse(annotation); prose != "" {
			t.doc.Fact(depth, mdwriter.Code(annotation.Key), "", prose)
		} else {
			t.doc.Fact(depth, mdwriter.Code(annotation.Key), mdwriter.Code(annotation.Value.Text()), "")
		}
	}
}

// withCode returns as Markdown a plain text in which code stands between backticks.
func withCode(text string) string {
	var out strings.Builder
	for i, part := range strings.Split(text, "`") {
		if i%2 == 1 {
			out.WriteString(mdwriter.Code(part))
			continue
		}
		// Text drops the spaces that set it apart from the code.
		words := strings.TrimSpace(part)
		before, after, _ := strings.Cut(part, words)
		out.WriteString(before + mdwriter.Text(words) + after)
	}
	return out.String()
}
