package lint

import (
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
)

// eventCheck is the check of one version of an event.
type eventCheck struct {
	ruleRun
	*catalog.Event
	// Contract is the event's, without the keys that hold only a placeholder. Those are in placeholders.
	Contract     catalog.Contract
	placeholders []catalog.Statement
	layout       catalog.FieldIndex
	// compiled is the message, for the rules that need its validators.
	compiled *catalog.Message
	// applicable lists the rules that belong on the checklist even when they find nothing.
	applicable []catalog.Rule
	// failing lists the examples that fail their schemas, which later rules leave alone.
	failing []catalog.Position
	// words holds the words of each row's name, once a guess has needed them.
	words [][]string
	// editor is nil unless snippets are wanted.
	editor *snippetEditor
}

// checkEvent runs every rule on an event.
func (s *checkContext) checkEvent(event *catalog.Event, ed *snippetEditor) *eventCheck {
	r := &eventCheck{ruleRun: ruleRun{scope: s, waivers: event.Contract.Waivers}, Event: event, layout: event.FieldIndex(), editor: ed}
	r.Contract, r.placeholders = withoutPlaceholders(event.Contract)
	r.compiled = event.Message.CompiledOnce()
	for _, finding := range event.Findings {
		r.add(finding)
	}
	r.runRules(func(rule *Rule) {
		if rule.event == nil {
			return
		}
		// One event that trips a rule up must not keep the others from being checked.
		if parallel.CatchPanic(func() error { rule.event(r); return nil }) != nil {
			r.add(catalog.Errorf(catalog.RuleStructure, event.Message.At,
				"Eventbook failed while applying the rule %s to %s. That is a fault in Eventbook.", rule.ID, event.Name()))
		}
	})
	return r
}

// appliesIf puts the running rule on the checklist if it applies, and reports whether it does.
func (r *eventCheck) appliesIf(applies bool) bool {
	if applies {
		r.applicable = append(r.applicable, r.rule.ID)
	}
	return applies
}

// offerSnippets adds the snippets that would close a finding, if any are wanted.
func (r *eventCheck) offerSnippets(n *rawFinding, snippets func(*snippetEditor) []Snippet) {
	n.hasSnippet = true
	if r.editor != nil {
		n.snippets = append(n.snippets, snippets(r.editor)...)
	}
}

// offerKey offers a key of x-contract, with its value.
func (r *eventCheck) offerKey(n *rawFinding, key string, value any) {
	r.offerSnippets(n, func(ed *snippetEditor) []Snippet { return ed.addToContract(orderedObject{{key, value}}) })
}

// offerValue offers another value for a stated one, unless it is "".
func (r *eventCheck) offerValue(n *rawFinding, at catalog.Position, old, value string) {
	if value != "" {
		r.offerSnippets(n, func(ed *snippetEditor) []Snippet { return ed.replace(at, old, value) })
	}
}

// isCurrent reports whether anyone is meant to build to this definition, which
// makes advice on it worth reading.
func (r *eventCheck) isCurrent() bool {
	status := r.Status(r.scope.today)
	latest := r.Event == r.Latest() || status == catalog.Active && len(r.Publishers()) > 0
	unread := r.Message.Payload == nil && partlyUnknown(r.Message)
	return latest && status != catalog.Retired && !r.IsSubscribersCopy() && !unread
}

// partlyUnknown reports whether some of a message or its schemas could not be read.
func partlyUnknown(message *catalog.Message) bool {
	findings := slices.Clip(message.Findings)
	for _, schema := range []catalog.Schema{message.Payload, message.Headers} {
		if schema != nil {
			findings = append(findings, schema.Findings()...)
		}
	}
	return slices.ContainsFunc(findings, catalog.Finding.HidesDefinition)
}

// makesPromises reports whether the message is one whose publisher makes promises.
func (r *eventCheck) makesPromises() bool { return r.isCurrent() && r.isEvent() }

// isEvent tells events from commands, queries and replies, whether they are
// marked as such or only named so.
func (r *eventCheck) isEvent() bool {
	words := catalog.LowerWords(r.Name())
	named := len(words) > 0 && slices.Contains([]string{"command", "cmd", "query", "request", "response", "reply"}, words[len(words)-1])
	replies := func(p catalog.Party) bool { return len(p.Use.RepliesTo) > 0 }
	return r.Message.Kind == catalog.KindEvent && !named && !slices.ContainsFunc(r.Publishers(), replies) && !slices.ContainsFunc(r.Subscribers(), replies)
}

// label names the event in a message, with its version if it has several.
func (r *eventCheck) label() string {
	if len(r.Versions()) > 1 {
		return r.Name() + " " + r.Version()
	}
	return r.Name()
}

// rows returns the fields of the payload and then the headers.
func (r *eventCheck) rows() []*catalog.Row {
	rows := make([]*catalog.Row, 0, len(r.layout.Fields.Rows)+len(r.layout.Headers.Rows))
	for _, table := range []catalog.Table{r.layout.Fields, r.layout.Headers} {
		for i := range table.Rows {
			rows = append(rows, &table.Rows[i])
		}
	}
	return rows
}

// rowAt returns where a field is defined, or else where the message is.
func (r *eventCheck) rowAt(row *catalog.Row) catalog.Position {
	if row.At.File == "" {
		return r.Message.At
	}
	return row.At
}
