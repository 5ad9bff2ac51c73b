// Package report writes the result of a check for people, CI systems and other programs.
package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/design"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/textutil"
)

// Format is a way to write a result.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	Markdown Format = "markdown"
	GitHub   Format = "github"
	SARIF    Format = "sarif"
)

// ParseFormat reads the name of a format.
func ParseFormat(name string) (Format, error) {
	format := Format(strings.ToLower(name))
	if !slices.Contains([]Format{Text, JSON, Markdown, GitHub, SARIF}, format) {
		return "", fmt.Errorf("%q is not a format: choose text, json, markdown, github or sarif", name)
	}
	return format, nil
}

// Result is a check's report, with what is needed to show it.
type Result struct {
	*lint.Report
	// Files gives the source lines.
	Files tree.Tree
	// Loaded is the files of the checked snapshot, which know the credentials that references lead to.
	Loaded catalog.Files
	// Dir is the catalog's folder as the user named it, and Prefix is its path
	// from the root of the repository. Both have slashes.
	Dir, Prefix string
	Folders     Folders
	// Advice lists advice in the formats that otherwise only count it.
	Advice bool
	// Others names the sources that other repositories hold. What is wrong in
	// their files cannot be mended here, and so fails nothing.
	Others []string
	// Inventory accounts for the files, or is nil.
	Inventory *catalog.Inventory
	// Changes is the review against a base, or nil.
	Changes *change.Report
	// Design is the review of what those changes propose. Its findings are among the report's too.
	Design *design.Review
	// Lowered lists the rules that the change sets below error, which does not count for the change itself.
	Lowered []catalog.Rule
	// PortalURL is the address at which the portal shows what is checked, or "".
	PortalURL string
}

// Failed reports whether an error stands in this repository, or a change fails its review.
func (r Result) Failed() bool {
	return r.Changes != nil && r.Changes.Failed() ||
		slices.ContainsFunc(r.Findings, func(f lint.Finding) bool { return f.Severity == catalog.Error && !r.inOtherRepository(f.Position) })
}

// inOtherRepository reports whether a position lies in another repository.
func (r Result) inOtherRepository(at catalog.Position) bool {
	return slices.Contains(r.Others, catalog.SourceOf(at.File))
}

// ownFindings returns the findings that lie in this repository.
func (r Result) ownFindings(findings []lint.Finding) []lint.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f lint.Finding) bool { return r.inOtherRepository(f.Position) })
}

// review returns the changes as a check shows them. It leaves out the gaps that are
// among its findings, and those of other repositories that have no bearing on who is hit.
func (r Result) review(dir string) Review {
	existing := map[catalog.Position]bool{}
	for i := range r.Existing {
		existing[r.Existing[i].Position] = true
	}
	changes := *r.Changes
	changes.Gaps = slices.DeleteFunc(slices.Clone(changes.Gaps), func(g change.Gap) bool {
		if r.inOtherRepository(g.Position) {
			return g.After && !r.Changes.MayHideHits(g)
		}
		return g.After && !existing[g.Position]
	})
	return Review{Report: &changes, Dir: dir, Folders: r.Folders, Design: r.Design, PreviewURL: r.PortalURL, designFindingsListed: true}
}

// Write writes a result in a format.
func Write(w io.Writer, format Format, result Result) error {
	// The buffer keeps the first error, so that the formats need not check each line.
	out := bufio.NewWriterSize(w, 32<<10)
	var err error
	switch format {
	case JSON:
		err = writeJSON(out, result.jsonView())
	case SARIF:
		err = writeJSON(out, result.sarifView())
	case Markdown:
		result.writeMarkdown(out)
	case GitHub:
		result.writeGitHub(out)
	case Text:
		result.writeText(out)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// listedFindings returns the findings that are shown one by one.
func (r Result) listedFindings() []lint.Finding {
	return slices.DeleteFunc(r.ownFindings(r.Findings), func(f lint.Finding) bool { return f.Severity == catalog.Info && !r.Advice })
}

// inRepository returns a position with its path from the repository's root.
func (r Result) inRepository(at catalog.Position) catalog.Position {
	return r.Folders.resolve(r.Prefix, at)
}

// summary counts what was checked and found, in a sentence or two.
func (r Result) summary() string {
	own := lint.TallyOf(r.ownFindings(r.Findings))
	text := fmt.Sprintf("Checked %s: %s, %s, %s of advice", catalog.Count(r.Total.Events, "event"),
		catalog.Count(own.Errors, "error"), catalog.Count(own.Warnings, "warning"), catalog.Count(own.Advice, "piece"))
	if waived := len(r.ownFindings(r.Waived)); waived > 0 {
		text += fmt.Sprintf(", %d waived", waived)
	}
	sentences := []string{text}
	existing, ownExisting := lint.TallyOf(r.Existing), lint.TallyOf(r.ownFindings(r.Existing))
	if ownExisting != (lint.Tally{}) {
		sentences = append(sentences, "The base already has "+textutil.Enumerate(ownExisting.Counts(), 3)+", which --all-findings shows")
	}
	for _, rule := range r.Lowered {
		if len(lint.Filter{Rule: rule}.Apply(r.Findings)) > 0 {
			sentences = append(sentences, fmt.Sprintf("The rule %s stays an error until the change that lowers it is merged", rule))
		}
	}
	errors := r.Total.Errors - own.Errors + existing.Errors - ownExisting.Errors
	warnings := r.Total.Warnings - own.Warnings + existing.Warnings - ownExisting.Warnings
	if errors+warnings > 0 {
		sentences = append(sentences, fmt.Sprintf("Other repositories have %s and %s, which --all-sources lists", catalog.Count(errors, "error"), catalog.Count(warnings, "warning")))
	}
	return strings.Join(sentences, ". ") + "."
}

// adviceCount is the advice of one rule.
type adviceCount struct {
	lint.Rule
	count int
	// fix is the rule's own, unless the findings allow a more exact one.
	fix string
}

// countedAdvice counts the advice that is not listed, the most common first.
func (r Result) countedAdvice() (rules []adviceCount) {
	byRule := map[catalog.Rule][]lint.Finding{}
	for _, f := range r.Findings {
		if f.Severity == catalog.Info && !r.Advice && !r.inOtherRepository(f.Position) {
			byRule[f.Rule] = append(byRule[f.Rule], f)
		}
	}
	for _, rule := range lint.Rules() {
		switch found := byRule[rule.ID]; {
		case len(found) == 1 && found[0].OneEdit:
			rules = append(rules, adviceCount{rule, 1, found[0].Message + " " + found[0].Fix})
		case len(found) > 0:
			rules = append(rules, adviceCount{rule, len(found), rule.FixForAll(found)})
		}
	}
	slices.SortStableFunc(rules, func(a, b adviceCount) int { return b.count - a.count })
	return rules
}

// SeverityLabel returns a severity as people read it.
func SeverityLabel(severity catalog.Severity) string {
	if severity == catalog.Info {
		return "advice"
	}
	return string(severity)
}
