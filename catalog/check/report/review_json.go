package report

import (
	"github.com/go-json-experiment/json/jsontext"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
)

// ReviewJSON is the shape of a review that is written as JSON.
type ReviewJSON struct {
	Backward *bool        `json:"backward"`
	Forward  *bool        `json:"forward"`
	Changes  []jsonChange `json:"changes"`
	Verdicts []jsonEvent  `json:"verdicts"`
	Gaps     []jsonGap    `json:"gaps"`
	Counts   jsonCounts   `json:"counts"`
	Design   *jsonDesign  `json:"design,omitzero"`
}

type jsonChange struct {
	Event       string           `json:"event"`
	Version     string           `json:"version,omitempty"`
	Schema      string           `json:"schema,omitempty"`
	Part        change.Part      `json:"part"`
	Path        string           `json:"path"`
	Class       change.Class     `json:"class"`
	Kind        change.Kind      `json:"kind"`
	Message     string           `json:"message"`
	Before      string           `json:"before,omitempty"`
	After       string           `json:"after,omitempty"`
	File        string           `json:"file"`
	Line        int              `json:"line"`
	Subscribers []string         `json:"subscribers"`
	Hits        []jsonHit        `json:"hits,omitempty"`
	Fails       bool             `json:"fails"`
	Exemption   change.Exemption `json:"exemption,omitempty"`
	Why         string           `json:"why,omitempty"`
}

type jsonHit struct {
	Service string           `json:"service"`
	Title   string           `json:"title"`
	Why     change.HitReason `json:"why"`
	Owner   jsonOwner        `json:"owner,omitzero"`
}

type jsonOwner struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Email string `json:"email,omitempty"`
	URL   string `json:"url,omitempty"`
	Chat  string `json:"chat,omitempty"`
}

type jsonEvent struct {
	Event    string      `json:"event"`
	Version  string      `json:"version,omitempty"`
	Schema   string      `json:"schema,omitempty"`
	Backward jsonVerdict `json:"backward"`
	Forward  jsonVerdict `json:"forward"`
}

type jsonVerdict struct {
	Compatible *bool          `json:"compatible"`
	Declared   *bool          `json:"declared"`
	Reasons    []jsonReason   `json:"reasons,omitempty"`
	Witness    jsontext.Value `json:"witness,omitzero"`
}

type jsonReason struct {
	Path    string `json:"path"`
	Message string `json:"message"`
}

type jsonGap struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Message string `json:"message"`
	Old     bool   `json:"old"`
	New     bool   `json:"new"`
}

type jsonCounts struct {
	Meaning  int `json:"meaning"`
	Breaking int `json:"breaking"`
	Safe     int `json:"safe"`
	Failing  int `json:"failing"`
}

func (r Review) jsonView() *ReviewJSON {
	view := &ReviewJSON{Backward: answerAsBool(r.Backward.Answer), Forward: answerAsBool(r.Forward.Answer), Counts: jsonCounts(r.Counts)}
	view.Design = r.designJSON()
	for _, event := range r.Events {
		for i := range event.Changes {
			view.Changes = append(view.Changes, jsonChangeOf(&event.Changes[i]))
		}
		if first := event.Changes[0]; event.Judged {
			view.Verdicts = append(view.Verdicts, jsonEvent{first.Event, first.Version, first.Schema, jsonVerdictOf(event.Backward), jsonVerdictOf(event.Forward)})
		}
	}
	for _, gap := range r.Gaps {
		view.Gaps = append(view.Gaps, jsonGap{gap.File, gap.Line, gap.Message, gap.Before, gap.After})
	}
	return view
}

func answerAsBool(answer catalog.Answer) *bool {
	if answer == catalog.Unknown {
		return nil
	}
	return new(answer == catalog.Yes)
}

func jsonChangeOf(c *change.Change) jsonChange {
	view := jsonChange{
		Event: c.Event, Version: c.Version, Schema: c.Schema, Part: c.Part, Path: c.Path, Class: c.Class, Kind: c.Kind, Message: c.Message,
		Before: c.Before, After: c.After, File: c.At.File, Line: c.At.Line, Fails: c.Fails, Exemption: c.Exemption, Why: c.Why,
	}
	for _, hit := range c.Subscribers {
		owner := jsonOwner{hit.OwnerID, hit.Owner.Name, hit.Owner.Email, hit.Owner.URL, hit.Owner.Chat}
		view.Subscribers, view.Hits = append(view.Subscribers, hit.Service), append(view.Hits, jsonHit{hit.Service, hit.Title, hit.Why, owner})
	}
	return view
}

func jsonVerdictOf(verdict change.Verdict) jsonVerdict {
	view := jsonVerdict{Compatible: answerAsBool(verdict.Answer), Declared: answerAsBool(verdict.Declared)}
	if witness := jsontext.Value(verdict.Counterexample); witness.IsValid() {
		view.Witness = witness
	}
	for _, reason := range verdict.Reasons {
		view.Reasons = append(view.Reasons, jsonReason{Path: reason.Path, Message: reason.Message})
	}
	return view
}
