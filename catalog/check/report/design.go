package report

import (
	"fmt"
	"io"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/check/design"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/support/textutil"
)

// pageURL returns the link to an event's page at the head of the change, or "" if the portal's address is not known.
func (r Review) pageURL(event *catalog.Event) string {
	switch {
	case r.PreviewURL == "":
		return ""
	case event != event.Latest():
		return r.PreviewURL + event.VersionPath()
	}
	return r.PreviewURL + event.Path()
}

// writeDesignText names what is proposed and what is open. A terminal has the files at hand, so it spells out no contract.
func (r Review) writeDesignText(out io.Writer) {
	if r.Design.Empty() {
		return
	}
	if !r.designFindingsListed {
		for _, f := range r.Design.Findings {
			fmt.Fprintf(out, "%s: %s: %s [%s]\n", StripControl(r.positionText(f.Position)), SeverityLabel(f.Severity), StripControl(f.Message), f.Rule)
			fmt.Fprintf(out, "  fix: %s\n\n", StripControl(f.Fix))
		}
	}
	if len(r.Design.Questions) > 0 {
		fmt.Fprintln(out, "Open questions:")
		for _, question := range r.Design.Questions {
			fmt.Fprintf(out, "  %s (%s)\n", question.Text, StripControl(textutil.ListFunc(question.Events, maxNamed, (*catalog.Event).Name)))
		}
		fmt.Fprintln(out)
	}
	if omitted := r.Design.Omitted(); omitted != "" {
		fmt.Fprint(out, omitted, "\n\n")
	}
}

type jsonDesign struct {
	Proposals   []jsonProposal `json:"proposals"`
	Undescribed int            `json:"undescribed"`
	Unsearched  int            `json:"unsearched"`
	Findings    []jsonFinding  `json:"findings"`
	Waived      []jsonFinding  `json:"waived"`
	Questions   []jsonQuestion `json:"questions"`
	Guideline   string         `json:"guideline,omitempty"`
}

type jsonProposal struct {
	Event      string         `json:"event"`
	Name       string         `json:"name"`
	Version    string         `json:"version,omitempty"`
	Kind       string         `json:"kind"`
	URL        string         `json:"url,omitempty"`
	Facts      []jsonFact     `json:"facts"`
	Unstated   []string       `json:"unstated"`
	Fields     []jsonField    `json:"fields"`
	MoreFields int            `json:"moreFields,omitzero"`
	Example    jsontext.Value `json:"example,omitzero"`
	Generated  bool           `json:"exampleGenerated,omitzero"`
	Similar    []jsonMatch    `json:"similar"`
}

type jsonFact struct {
	Label string `json:"label"`
	Text  string `json:"text"`
	From  string `json:"from,omitempty"`
}

type jsonField struct {
	Path        string `json:"path"`
	Type        string `json:"type"`
	Description string `json:"description,omitempty"`
	Required    bool   `json:"required"`
	New         bool   `json:"new,omitzero"`
}

type jsonMatch struct {
	Event  string    `json:"event"`
	Reason string    `json:"reason"`
	Owner  jsonOwner `json:"owner,omitzero"`
}

type jsonQuestion struct {
	ID       string   `json:"id"`
	Question string   `json:"question"`
	Answer   string   `json:"answer"`
	Events   []string `json:"events"`
}

func (r Review) designJSON() *jsonDesign {
	d := r.Design
	if d.Empty() {
		return nil
	}
	view := &jsonDesign{
		Undescribed: d.Undescribed, Unsearched: d.Unsearched, Guideline: d.Guideline,
		Findings: jsonFindings(d.Findings, ""), Waived: jsonFindings(d.Waived, ""),
	}
	for _, p := range d.Proposals {
		view.Proposals = append(view.Proposals, r.proposalJSON(p))
	}
	for _, question := range d.Questions {
		asked := jsonQuestion{ID: question.ID, Question: question.Text, Answer: question.Answer}
		for _, event := range question.Events {
			asked.Events = append(asked.Events, event.ID)
		}
		view.Questions = append(view.Questions, asked)
	}
	return view
}

func (r Review) proposalJSON(p *design.Proposal) jsonProposal {
	view := jsonProposal{
		Event: p.Event.ID, Name: p.Event.Name(), Version: p.Event.Version(), Kind: strings.ReplaceAll(p.Kind(), " ", "-"),
		URL: r.pageURL(p.Event), Unstated: p.Unstated, MoreFields: p.MoreFields,
	}
	for _, fact := range p.Facts {
		view.Facts = append(view.Facts, jsonFact(fact))
	}
	for _, field := range p.Fields {
		view.Fields = append(view.Fields, jsonField(field))
	}
	if p.Example != nil && jsontext.Value(p.Example.Payload).IsValid() {
		view.Example, view.Generated = jsontext.Value(p.Example.Payload), p.Example.Generated
	}
	for _, match := range p.Similar {
		similar := jsonMatch{Event: match.Event.ID, Reason: match.Reason}
		if team := match.Event.Owner; team != nil {
			similar.Owner = jsonOwner{team.ID, team.Name, team.Email, team.URL, team.Chat}
		}
		view.Similar = append(view.Similar, similar)
	}
	return view
}

// snippetURL returns the link to a finding's snippet in a portal, whose address may be "".
func snippetURL(portal string, f *lint.Finding) string {
	if path := f.SnippetPath(); portal != "" && path != "" {
		return portal + path
	}
	return ""
}
