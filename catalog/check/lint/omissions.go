package lint

import (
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
func (n *rawFinding) asOmission() *rawFinding {
	n.isOmission = true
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
