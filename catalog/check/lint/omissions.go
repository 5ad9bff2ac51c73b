package lint

import (
	"cmp"
	"path"

	"eventbook/catalog"
	"eventbook/catalog/format/manual"
)

// reportOmission records that the event lacks the key of x-contract that the running rule asks for.
func (r *eventCheck) reportOmission(format string) *rawFinding {
	return r.report(r.Message.At, format, r.label()).withTodo(placeOfContract(r.Event), r.rule.omission, r.rule.omission.todo)
}

// withTodo says what to write at a place, and marks the finding as one that sayOnce may merge with others.
func (n *rawFinding) withTodo(place string, o *omission, todo string) *rawFinding {
	n.Fix, n.isOmission, n.setting = place+", "+todo, true, ""
	if o.inheritable {
		n.setting = todo
	}
	return n
}

// asOmission marks a finding that sayOnce may merge with others, and that only its own event can mend.
func (r *eventCheck) asOmission(n *rawFinding) *rawFinding {
	n.isOmission = true
	if fixFor := r.rule.omission.fixFor; fixFor != nil {
		n.Fix = fixFor(r.Event)
	}
	return n
}

// placeOfContract opens a sentence that says what to write in an event's contract. It names the place that the snippets do.
func placeOfContract(event *catalog.Event) string {
	switch {
	case event.Message.FileFormat.Kind == catalog.ServiceDocument:
		return "Under the message's `x-contract`"
	case manual.IsMarkdown(event.Message.At.File):
		return "Under `x-contract` in the page's front matter"
	case event.Manual != nil:
		return "In the front matter of `" + event.Manual.At.File + "`"
	}
	return "In the front matter of a new file `" + newManualOf(event) + "`"
}

// placeForEach is placeOfContract for several events in the format of one.
func placeForEach(event *catalog.Event) string {
	switch {
	case event.Message.FileFormat.Kind == catalog.ServiceDocument:
		return "Under the `x-contract` of each message"
	case manual.IsMarkdown(event.Message.At.File):
		return "Under `x-contract` in the front matter of each page"
	}
	return "In the front matter of each event's manual, such as `" + newManualOf(event) + "`"
}

// newManualOf returns where an event's manual would be found.
func newManualOf(event *catalog.Event) string {
	return path.Join(path.Dir(event.Message.At.File), fileName(event)+".md")
}

// fixForEach returns the rule's fix for several events in the format of one. The setting may be "".
func (rule *Rule) fixForEach(event *catalog.Event, setting string) string {
	switch {
	case rule.omission == nil:
		return rule.Fix
	case rule.omission.todo != "":
		return placeForEach(event) + ", " + cmp.Or(setting, rule.omission.todo)
	case rule.omission.fixFor != nil:
		return cmp.Or(rule.omission.fixFor(event), rule.Fix)
	}
	return rule.Fix
}

// FixForAll returns one fix for many findings of the rule. It names the place that
// their events' format has, if they all have the same.
func (rule *Rule) FixForAll(findings []Finding) string {
	var sample *catalog.Event
	for i := range findings {
		if len(findings[i].Events) == 0 {
			return rule.Fix
		}
		event := findings[i].Events[0]
		if sample = cmp.Or(sample, event); event.Message.FileFormat != sample.Message.FileFormat {
			return rule.Fix
		}
	}
	if sample == nil || sample.Message.FileFormat.Kind == catalog.ServiceDocument {
		return rule.Fix
	}
	return rule.fixForEach(sample, "")
}

// ContractPlace opens a sentence that says which key of x-contract to give some events, as in "Under `x-contract`".
func ContractPlace(events []*catalog.Event) string {
	for _, event := range events {
		if event.Message.FileFormat.Kind == catalog.ServiceDocument || manual.IsMarkdown(event.Message.At.File) {
			return "Under `x-contract`"
		}
	}
	return "In the front matter of the event's manual"
}
