package report

import (
	"fmt"
	"io"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
)

const (
	// MaxMarkdown is the size in bytes after which no more findings are listed.
	// GitHub takes a comment of 65,536 characters.
	MaxMarkdown = 48 << 10
	// maxSpan is the most characters of one text that are shown.
	maxSpan = 500
)

func (r Result) writeMarkdown(out io.Writer) {
	verdict := "passed"
	if r.Failed() {
		verdict = "failed"
	} else if warnings := r.Design.Tally().Warnings; warnings > 0 {
		verdict += ", with " + catalog.Count(warnings, "warning") + " on the design"
	}
	fmt.Fprintf(out, "## Contract check %s\n\n%s\n", verdict, r.summary())
	// The findings on the design stand beside what is proposed.
	listed := slices.DeleteFunc(r.listedFindings(), func(f lint.Finding) bool { return lint.IsDesignRule(f.Rule) })
	room, left := MaxMarkdown, 0
	if r.Changes != nil {
		changes := r.review(r.Prefix).markdown()
		room -= len(changes)
		fmt.Fprint(out, "\n", changes)
	}
	for _, section := range []struct {
		title    string
		severity catalog.Severity
	}{{"Errors", catalog.Error}, {"Warnings", catalog.Warning}, {"Advice", catalog.Info}} {
		heading := "\n### " + section.title + "\n\n"
		for _, f := range listed {
			if f.Severity != section.severity {
				continue
			}
			if room < 0 {
				left++
				continue
			}
			entry := heading + findingMarkdown(f, r.inRepository(f.Position).String(), snippetURL(r.PortalURL, &f))
			heading, room = "", room-len(entry)
			fmt.Fprint(out, entry)
		}
	}
	if left > 0 {
		fmt.Fprintf(out, "\nThis leaves out %s, which `eventbook check` lists.\n", catalog.Count(left, "finding"))
	}
	r.writeInventoryMarkdown(out)
	if advice := r.countedAdvice(); len(advice) > 0 {
		fmt.Fprint(out, "\n<details><summary>Advice</summary>\n\n| Rule | Findings | Fix |\n| --- | ---: | --- |\n")
		for _, rule := range advice {
			fmt.Fprintf(out, "| `%s` | %d | %s |\n", rule.ID, rule.count, tableCell(markdownProse(rule.fix)))
		}
		fmt.Fprint(out, "\n</details>\n")
	}
}
