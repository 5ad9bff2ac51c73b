package lint

import (
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/support/parallel"
)

// review is the audit of one version of an event.
type review struct {
	audit
	*catalog.Event
	layout catalog.Layout
	// compiled is the message, for the rules that need its validators.
	compiled *catalog.Message
	// asked lists the rules that belong on the checklist even when they find nothing.
	asked []catalog.Rule
	// failing lists the examples that fail their schemas, which later rules leave alone.
	failing []catalog.Position
	// words holds the words of each row's name, once a guess has needed them.
	words [][]string
	// editor is nil unless snippets are wanted.
	editor *editor
}

// review runs every rule on an event.
func (s *scope) review(event *catalog.Event, ed *editor) *review {
	r := &review{audit: audit{scope: s, waivers: event.Contract.Waivers}, Event: event, layout: event.Layout(), editor: ed}
	r.compiled = event.Message.CompiledOnce()
	for _, finding := range event.Findings {
		r.adopt(finding)
	}
	r.each(func(rule *Rule) {
		if rule.event == nil {
			return
		}
		// One event that trips a rule up must not keep the others from being checked.
		if parallel.Guard(func() error { rule.event(r); return nil }) != nil {
			r.adopt(catalog.Errorf(catalog.RuleStructure, event.Message.At,
				"Eventbook failed while applying the rule %s to %s. That is a fault in Eventbook.", rule.ID, event.Name()))
		}
	})
	return r
}

// asks puts the running rule on the checklist if it applies, and reports whether it does.
func (r *review) asks(applies bool) bool {
	if applies {
		r.asked = append(r.asked, r.rule.ID)
	}
	return applies
}

// offer adds the snippets that would close a note, if any are wanted.
func (r *review) offer(n *note, snippets func(*editor) []Snippet) {
	if r.editor != nil {
		n.snippets = append(n.snippets, snippets(r.editor)...)
	}
}

// offerKey offers a key of x-contract, with its value.
func (r *review) offerKey(n *note, key string, value any) {
	r.offer(n, func(ed *editor) []Snippet { return ed.contract(object{{key, value}}) })
}

// offerValue offers another value for a stated one, unless it is "".
func (r *review) offerValue(n *note, at catalog.Position, old, value string) {
	if value != "" {
		r.offer(n, func(ed *editor) []Snippet { return ed.replace(at, old, value) })
	}
}

// copied reports whether all that is known of the event is a subscriber's copy.
// A command or a query is defined by its receiver.
func (r *review) copied() bool {
	return r.Message.Kind == catalog.KindEvent && len(r.Publishers) == 0 && len(r.Subscribers) > 0 && r.Message.Key == ""
}

// current reports whether anyone is meant to build to this definition, which
// makes advice on it worth reading.
func (r *review) current() bool {
	status := r.Status(r.scope.today)
	latest := r.Event == r.Latest() || status == catalog.Active && len(r.Publishers) > 0
	unread := r.Message.Payload == nil && partlyUnknown(r.Message)
	return latest && status != catalog.Retired && !r.copied() && !unread
}

// partlyUnknown reports whether some of a message or its schemas could not be read.
func partlyUnknown(message *catalog.Message) bool {
	findings := slices.Clip(message.Findings)
	for _, schema := range []catalog.Schema{message.Payload, message.Headers} {
		if schema != nil {
			findings = append(findings, schema.Findings()...)
		}
	}
	return slices.ContainsFunc(findings, catalog.Finding.Hides)
}

// promising reports whether the message is one whose publisher makes promises.
func (r *review) promising() bool { return r.current() && r.isEvent() }

// isEvent tells events from commands, queries and replies, whether they are
// marked as such or only named so.
func (r *review) isEvent() bool {
	words := catalog.LowerWords(r.Name())
	named := len(words) > 0 && slices.Contains([]string{"command", "cmd", "query", "request", "response", "reply"}, words[len(words)-1])
	replies := func(p catalog.Party) bool { return len(p.Use.RepliesTo) > 0 }
	return r.Message.Kind == catalog.KindEvent && !named && !slices.ContainsFunc(r.Publishers, replies) && !slices.ContainsFunc(r.Subscribers, replies)
}

// label names the event in a message, with its version if it has several.
func (r *review) label() string {
	if len(r.Versions) > 1 {
		return r.Name() + " " + r.Version()
	}
	return r.Name()
}

// rows returns the fields of the payload and then the headers.
func (r *review) rows() []*catalog.Row {
	rows := make([]*catalog.Row, 0, len(r.layout.Fields.Rows)+len(r.layout.Headers.Rows))
	for _, table := range []catalog.Table{r.layout.Fields, r.layout.Headers} {
		for i := range table.Rows {
			rows = append(rows, &table.Rows[i])
		}
	}
	return rows
}

// rowAt returns where a field is defined, or else where the message is.
func (r *review) rowAt(row *catalog.Row) catalog.Position {
	if row.At.File == "" {
		return r.Message.At
	}
	return row.At
}

// squashed returns a name without case and separators, to compare spellings.
func squashed(name string) string { return strings.Join(catalog.LowerWords(name), "") }
