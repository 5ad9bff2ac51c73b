package report

import (
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
)

type jsonResult struct {
	Findings []jsonFinding `json:"findings"`
	Waived   []jsonFinding `json:"waived"`
	Summary  jsonSummary   `json:"summary"`
	Files    *Files        `json:"files,omitzero"`
	// A check against a base adds the members of its review.
	*ReviewJSON
}

// Finding is a finding as JSON. The portal's API answers with it too.
type Finding struct {
	Rule     catalog.Rule     `json:"rule"`
	Severity catalog.Severity `json:"severity"`
	File     string           `json:"file"`
	Line     int              `json:"line"`
	Column   int              `json:"column,omitzero"`
	Message  string           `json:"message"`
	Fix      string           `json:"fix"`
}

// NewFinding returns the JSON view of a finding.
func NewFinding(f catalog.Finding) Finding {
	return Finding{Rule: f.Rule, Severity: f.Severity, File: f.File, Line: f.Line, Column: f.Column, Message: f.Message, Fix: f.Fix}
}

// jsonFinding adds what a check knows of whom a finding concerns.
type jsonFinding struct {
	Finding
	Events  []string `json:"events,omitempty"`
	Service string   `json:"service,omitempty"`
	Team    string   `json:"team,omitempty"`
	Reason  string   `json:"reason,omitempty"`
	Snippet string   `json:"snippet,omitempty"`
}

type jsonSummary struct {
	Events   int `json:"events"`
	Ready    int `json:"ready"`
	Score    int `json:"score"`
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Advice   int `json:"advice"`
	Waived   int `json:"waived"`
	// Existing counts what the base already has, and the counts above leave out.
	Existing jsonTally `json:"existing,omitzero"`
}

type jsonTally struct {
	Errors   int `json:"errors"`
	Warnings int `json:"warnings"`
	Advice   int `json:"advice"`
}

func (r Result) jsonView() jsonResult {
	total := r.Total
	var review *ReviewJSON
	if r.Changes != nil {
		review = r.review("").jsonView()
	}
	return jsonResult{
		ReviewJSON: review, Files: NewFiles(r.Inventory),
		Findings: jsonFindings(r.Findings, r.PortalURL), Waived: jsonFindings(r.Waived, ""),
		Summary: jsonSummary{total.Events, total.Ready, total.Percent(), total.Errors, total.Warnings, total.Advice, total.Waived, jsonTally(lint.TallyOf(r.Existing))},
	}
}

func jsonFindings(findings []lint.Finding, portalURL string) []jsonFinding {
	views := make([]jsonFinding, len(findings))
	for i, f := range findings {
		view := jsonFinding{Finding: NewFinding(f.Finding), Snippet: snippetURL(portalURL, &f)}
		for _, event := range f.Events {
			view.Events = append(view.Events, event.ID)
		}
		view.Events = slices.Compact(view.Events)
		if f.Service != nil {
			view.Service = f.Service.ID
		}
		if f.Team != nil {
			view.Team = f.Team.ID
		}
		if f.Waiver != nil {
			view.Reason = f.Waiver.Reason
		}
		views[i] = view
	}
	return views
}

func writeJSON(out io.Writer, view any) error {
	// A file's name need not be UTF-8.
	return json.MarshalEncode(jsontext.NewEncoder(out, jsontext.WithIndent("  "), jsontext.AllowInvalidUTF8(true)), view)
}
