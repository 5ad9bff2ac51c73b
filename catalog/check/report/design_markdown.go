package report

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/check/design"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/support/textutil"
)

const (
	// maxDesignMarkdown is the share of MaxMarkdown that the review of a design may take.
	maxDesignMarkdown = 24 << 10
	// roomForFindings is kept free of it, so that errors are listed however much else there is.
	roomForFindings = 4 << 10
	// maxExampleMarkdown is the size of the largest example that is shown.
	maxExampleMarkdown = 3 << 10
)

// designMarkdown returns the review of what is proposed, given how much of a comment is taken.
// Findings and questions are the last to be left out.
func (r Review) designMarkdown(taken int) string {
	d := r.Design
	if d.Empty() {
		return ""
	}
	questions := questionsMarkdown(d)
	room := min(maxDesignMarkdown, MaxMarkdown-roomForFindings-taken) - len(questions)
	var out strings.Builder
	fmt.Fprintf(&out, "\n### What is proposed\n\n**%s**\n", d.Summary())
	if len(d.Findings)+len(d.Waived) > 0 {
		out.WriteString("\n")
	}

	leftOut := 0
	addIfRoom := func(text string) {
		if leftOut == 0 && out.Len()+len(text) <= room {
			out.WriteString(text)
		} else {
			leftOut++
		}
	}
	for _, f := range d.Findings {
		addIfRoom(findingMarkdown(f, r.positionText(f.Position), ""))
	}
	for _, f := range d.Waived {
		addIfRoom(fmt.Sprintf("- Waived: %s\\\n  Reason: %s\n", markdownProse(f.Message), markdownProse(f.Waiver.Reason)))
	}
	if d.Guideline != "" {
		fmt.Fprintf(&out, "\nSee %s.\n", markdownLink("the house guideline", d.Guideline))
	}
	described := min(d.New, len(d.Proposals))
	for _, p := range d.Proposals[:described] {
		addIfRoom(r.proposalMarkdown(p))
	}
	// Reviewers know an existing event, and the list of changes says what differs.
	if changed := d.Proposals[described:]; len(changed) > 0 {
		fmt.Fprintf(&out, "\n<details><summary>%s</summary>\n", catalog.Count(len(changed), "changed contract"))
		for _, p := range changed {
			addIfRoom(r.proposalMarkdown(p))
		}
		out.WriteString("\n</details>\n")
	}
	if leftOut > 0 {
		fmt.Fprintf(&out, "\nThere is no room here for %d more of these findings and contracts, which the JSON format lists.\n", leftOut)
	}
	if omitted := d.Omitted(); omitted != "" {
		fmt.Fprintf(&out, "\n%s\n", omitted)
	}
	return out.String() + questions
}

func (r Review) proposalMarkdown(p *design.Proposal) string {
	var out strings.Builder
	fmt.Fprintf(&out, "\n#### %s (%s)", MarkdownCode(strings.TrimSpace(p.Event.Name()+" "+p.Event.Version())), p.Kind())
	if link := r.pageURL(p.Event); link != "" {
		fmt.Fprint(&out, " · ", markdownLink("Preview", link))
	}
	out.WriteString("\n\n")
	for _, fact := range p.Facts {
		fmt.Fprintf(&out, "- **%s:** %s", fact.Label, markdownProse(fact.Text))
		if fact.From != "" {
			fmt.Fprintf(&out, " (from %s)", markdownProse(fact.From))
		}
		out.WriteString("\n")
	}
	if len(p.Unstated) > 0 {
		fmt.Fprintf(&out, "- **Not stated:** %s\n", strings.Join(p.Unstated, ", "))
	}
	out.WriteString(fieldsMarkdown(&p.Contract) + exampleMarkdown(&p.Contract))
	return out.String()
}

func fieldsMarkdown(c *design.Contract) string {
	if len(c.Fields) == 0 {
		return "\nIt states no fields.\n"
	}
	var out strings.Builder
	out.WriteString("\n| Field | Type | Required | Description |\n| --- | --- | --- | --- |\n")
	for _, field := range c.Fields {
		name, required := tableCell(MarkdownCode(field.Path)), "no"
		if field.New {
			name += " **new or retyped**"
		}
		if field.Required {
			required = "yes"
		}
		fmt.Fprintf(&out, "| %s | %s | %s | %s |\n", name, tableCell(MarkdownCode(field.Type)), required, tableCell(markdownProse(field.Description)))
	}
	if c.MoreFields > 0 {
		fmt.Fprintf(&out, "\nIt has %s.\n", catalog.Count(c.MoreFields, "more field"))
	}
	return out.String()
}

// tableCell returns Markdown for a table, where a bar would end the cell even within a code span.
func tableCell(markdown string) string { return strings.ReplaceAll(markdown, "|", `\|`) }

func exampleMarkdown(c *design.Contract) string {
	if c.Example == nil {
		return ""
	}
	payload := jsontext.Value(c.Example.Payload)
	if payload.Indent(jsontext.WithIndent("  ")) != nil || len(payload) > maxExampleMarkdown {
		return "\nIts example is too long to show here.\n"
	}
	// No line of indented JSON starts with a backtick, so none can close the fence.
	var lines strings.Builder
	for line := range strings.SplitSeq(string(payload), "\n") {
		lines.WriteString(StripControl(line) + "\n")
	}
	return fmt.Sprintf("\n%s:\n\n```json\n%s```\n", c.ExampleCaption(), lines.String())
}

// questionsMarkdown folds the questions of a change that brings no new event, since they were open before it.
func questionsMarkdown(d *design.Review) string {
	if len(d.Questions) == 0 {
		return ""
	}
	// Names are kept short, since there is always room for the questions.
	name := func(event *catalog.Event) string { return MarkdownCode(textutil.Truncate(event.Name(), 60)) }
	var list strings.Builder
	for _, question := range d.Questions {
		fmt.Fprintf(&list, "- **%s** %s", question.Text, question.Answer)
		if len(d.Proposals) > 1 {
			fmt.Fprintf(&list, "\\\n  For %s.", textutil.ListFunc(question.Events, maxNamed, name))
		}
		list.WriteString("\n")
	}
	if d.New == 0 {
		return "\n<details><summary>Open questions</summary>\n\n" + list.String() + "\n</details>\n"
	}
	return "\n### Open questions\n\n" + list.String()
}

// findingMarkdown returns a finding as an item of a list. The link to its snippet may be "".
func findingMarkdown(f lint.Finding, position, snippet string) string {
	fix := markdownProse(f.Fix)
	if snippet != "" {
		fix += " " + markdownLink("Snippet", snippet)
	}
	lines := []string{fmt.Sprintf("- **%s** at %s", f.Rule, MarkdownCode(position)), markdownProse(f.Message), "Fix: " + fix}
	return strings.Join(lines, "\\\n  ") + "\n"
}

var linkEscapes = strings.NewReplacer("(", "%28", ")", "%29", "<", "%3C", ">", "%3E", " ", "%20", `\`, "%5C", "`", "%60")

func markdownLink(text, address string) string {
	return "[" + text + "](" + linkEscapes.Replace(StripControl(address)) + ")"
}
