package report

import (
	"net/url"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
)

// These types are the part of SARIF 2.1.0 that a check fills in.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID      catalog.Rule `json:"id"`
		Short   sarifText    `json:"shortDescription"`
		Full    sarifText    `json:"fullDescription"`
		Help    sarifText    `json:"help"`
		Default struct {
			Level string `json:"level"`
		} `json:"defaultConfiguration"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID    catalog.Rule     `json:"ruleId"`
		Level     string           `json:"level"`
		Message   sarifText        `json:"message"`
		Locations [1]sarifLocation `json:"locations"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				Line   int `json:"startLine"`
				Column int `json:"startColumn,omitzero"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

// SARIF takes braces for a placeholder in any text (section 3.11.5), and brackets for a link in a message (3.11.6).
var (
	sarifBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	sarifBrackets = strings.NewReplacer("[", `\[`, "]", `\]`)
)

func sarifDescription(text string) sarifText { return sarifText{sarifBraces.Replace(text)} }

func sarifMessage(text string) sarifText { return sarifDescription(sarifBrackets.Replace(text)) }

// sarifView leaves out what is waived. SARIF has suppressions for that, but
// GitHub's code scanning ignores them and would open an alert for each.
func (r Result) sarifView() sarifLog {
	run := sarifRun{ColumnKind: "unicodeCodePoints"}
	run.Tool.Driver.Name = "Eventbook"
	for _, rule := range lint.Rules() {
		view := sarifRule{ID: rule.ID, Short: sarifText{strings.ReplaceAll(string(rule.ID), "-", " ")}, Full: sarifDescription(rule.Reason), Help: sarifDescription(rule.Fix)}
		view.Default.Level = sarifLevel(rule.Severity)
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, view)
	}
	for _, f := range slices.Concat(r.annotations(), r.ownFindings(r.Findings)) {
		result := sarifResult{RuleID: f.Rule, Level: sarifLevel(f.Severity), Message: sarifMessage(f.Message + " " + f.Fix)}
		place := &result.Locations[0].Physical
		place.Artifact.URI = (&url.URL{Path: r.inRepository(f.Position).File}).String()
		place.Region.Line, place.Region.Column = max(f.Line, 1), f.Column
		run.Results = append(run.Results, result)
	}
	return sarifLog{"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json", "2.1.0", []sarifRun{run}}
}

func sarifLevel(severity catalog.Severity) string {
	if severity == catalog.Info {
		return "note"
	}
	return string(severity)
}
