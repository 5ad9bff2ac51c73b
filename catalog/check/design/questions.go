package design

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
)

// Question is a decision that is still open for some of the proposed events.
type Question struct {
	// ID is stable, as in "retention".
	ID string
	// Text asks the question. Answer says where its answer is written, with code between backticks.
	Text, Answer string
	Events       []*catalog.Event
}

// decision is something that an architect must settle before the first subscriber builds.
type decision struct {
	id, text string
	// setting says which key of x-contract records the decision. Where none does, answer says what to do.
	setting, answer string
	// rule, if set, leaves the decision open while the event's checklist has that item open.
	// A placeholder then answers nothing, and a waiver closes the question.
	rule catalog.Rule
	// isOpen decides for a decision that no rule asks for.
	isOpen func(p *Proposal, today catalog.Date) bool
}

var decisions = []decision{{
	id: "owner", rule: "no-owner",
	text:    "Which team owns the contract, and answers a subscriber's questions?",
	setting: "set `owner`.",
}, {
	id: "meaning", rule: "no-meaning",
	text:    "What is certain once it is published, and what is not?",
	setting: "set `meaning`.",
}, {
	id: "fields", rule: "undescribed-fields",
	text:   "What does each field mean, and when is it empty?",
	answer: "Give each field a description.",
}, {
	id: "values", rule: "undescribed-values",
	text:   "What does each of a field's fixed values mean?",
	answer: "Explain each under `values` in the field's `x-contract`, or in Protobuf with a comment.",
}, {
	id: "publishedWhen", rule: "no-publication-moment",
	text:    "When is it published: before or after the change is committed?",
	setting: "set `publishedWhen`.",
}, {
	id: "retention", rule: "no-retention",
	text:    "How long is it kept?",
	setting: "set `retention`.",
}, {
	id: "identity", rule: "no-identity",
	text:    "How does a subscriber recognise a repeat?",
	setting: "set `identity`.",
}, {
	id:      "publisher",
	text:    "Which service publishes it, and does the contract live with that service?",
	setting: "set `publisher`, unless that service's AsyncAPI document sends it.",
	isOpen:  func(p *Proposal, _ catalog.Date) bool { return len(p.Event.Publishers) == 0 },
}, {
	id:      "channel",
	text:    "On which channel does it travel?",
	setting: "set `channel`, unless an AsyncAPI document gives it one.",
	isOpen:  func(p *Proposal, _ catalog.Date) bool { return len(p.Event.Channels) == 0 },
}, {
	id:      "envelope",
	text:    "If it leaves through a bridge, does it carry a common envelope such as CloudEvents?",
	setting: "set `envelope` to `cloudevents` or to `none`.",
	isOpen:  func(p *Proposal, _ catalog.Date) bool { return p.isOwn() && p.Event.Contract.Envelope.Format == nil },
}, {
	id:      "envelopeId",
	text:    "How is the event's own id carried in the envelope?",
	setting: "set `envelope.idFrom`.",
	isOpen: func(p *Proposal, _ catalog.Date) bool {
		c := &p.Event.Contract
		hasOwnID := c.Identity.Fields != nil && !slices.Contains(c.Identity.Fields.Value, "id")
		return c.Envelope.Format.Get() == catalog.CloudEvents && c.Envelope.IDFrom == nil && hasOwnID
	},
}, {
	id:      "compatibility",
	text:    "Which changes are safe, and which need a new version?",
	setting: "set `compatibility`.",
	isOpen:  func(p *Proposal, _ catalog.Date) bool { return p.isOwn() && p.Event.Contract.Compatibility == nil },
}, {
	id: "deprecation", rule: "incomplete-deprecation",
	text:    "When is it retired, and what are its subscribers told to move to?",
	setting: "set `deprecation.sunset` and `deprecation.replacedBy`.",
}, {
	id:      "status",
	text:    "Is the design settled, so that subscribers may build to it?",
	setting: "set `status` to `draft` until it is settled, and then to `active`.",
	isOpen: func(p *Proposal, today catalog.Date) bool {
		return p.isOwn() && (p.Event.Status(today) == catalog.Draft || p.Before == nil && p.Event.Contract.Status == nil)
	},
}}

// isOwn tells a contract that its author decides on from a subscriber's copy of somebody else's.
func (p *Proposal) isOwn() bool { return !p.Event.IsSubscribersCopy() }

// openDecision is one decision that one event leaves open.
type openDecision struct {
	id    string
	event *catalog.Event
}

func (p *Proposal) openDecisions(snapshot *catalog.Snapshot, today catalog.Date) (open []openDecision) {
	checklist := lint.Event(snapshot, p.Event, today).Items
	for _, d := range decisions {
		onChecklist := slices.ContainsFunc(checklist, func(item lint.Item) bool { return item.Rule == d.rule && !item.Done })
		if onChecklist || d.isOpen != nil && d.isOpen(p, today) {
			open = append(open, openDecision{d.id, p.Event})
		}
	}
	return open
}

// questionsOf asks each question once, for all the events that leave it open.
func questionsOf(open []openDecision) (questions []Question) {
	for _, d := range decisions {
		question := Question{ID: d.id, Text: d.text, Answer: d.answer}
		for _, o := range open {
			if o.id == d.id {
				question.Events = append(question.Events, o.event)
			}
		}
		if d.setting != "" {
			question.Answer = lint.ContractPlace(question.Events) + ", " + d.setting
		}
		if len(question.Events) > 0 {
			questions = append(questions, question)
		}
	}
	return questions
}
