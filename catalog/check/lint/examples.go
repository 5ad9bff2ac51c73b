package lint

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/payload/example"
	"eventbook/catalog/schema/generate"
)

// maxViolations is the most faults of one example that its finding spells out.
const maxViolations = 3

func exampleRules() []Rule {
	return []Rule{{
		ID: "invalid-example", Severity: catalog.Error, Goal: "Its examples pass its schemas",
		Reason: "An example's payload or headers fail the schema. One of the two is wrong, and subscribers copy examples into their tests.",
		Fix:    "Correct the example, or the schema if the example shows what is really sent.",
		event:  checkExamples,
	}, {
		ID: "no-example", Severity: catalog.Info, Goal: "It has an example",
		Reason:   "A generated example shows the shape of an event, but not what real values look like.",
		Fix:      "Add one under the message's `examples`, or as a JSON file in `examples/<EventName>/`.",
		omission: &omission{lack: "have no example", fixFor: exampleFix},
		event: func(r *eventCheck) {
			if r.appliesIf(r.isCurrent() && r.Message.Payload != nil) && !slices.ContainsFunc(r.Examples, isRealExample) && !r.hasExampleInSchema() {
				r.reportNoExample()
			}
		},
	}}
}

// hasExampleInSchema reports whether the payload's schema has an example that it does not refuse.
func (r *eventCheck) hasExampleInSchema() bool {
	return len(r.Message.Payload.Root().Examples) > 0 &&
		slices.ContainsFunc(example.Of(&catalog.Event{Message: r.compiled}), func(c example.Checked) bool { return !c.Generated && len(c.PayloadViolations) == 0 })
}

func (r *eventCheck) reportNoExample() {
	if len(r.Examples) > 0 {
		r.report(r.Examples[0].At, "The example of %s has only a placeholder for a name.", r.label()).
			withFix("Give the example real values, and a name that says what it shows.")
		return
	}
	format := "%s has no example."
	if len(r.Message.Payload.Root().Examples) > 0 {
		format = "%s has no example but those in its schema, which fail it."
	}
	r.offerSnippets(r.asOmission(r.report(r.Message.At, format, r.label())), (*snippetEditor).addExample)
}

func exampleFix(event *catalog.Event) string {
	if event.Message.FileFormat.Kind == catalog.ServiceDocument {
		return "Under the message's `examples`, add a `payload` with real values."
	}
	return "Save a payload with real values in a folder named after its event, as in `" + newExampleOf(event) + "`."
}

// newExampleOf returns where an example file of an event would be found.
func newExampleOf(event *catalog.Event) string {
	folder := path.Join(path.Dir(event.Message.At.File), "examples", fileName(event))
	if event != event.Latest() {
		folder = path.Join(folder, event.Version())
	}
	return path.Join(folder, "typical.json")
}

// isRealExample tells an example from a pasted snippet that nobody has filled in.
func isRealExample(e catalog.Example) bool { return e.Name == "" || !saysNothing(e.Name) }

func checkExamples(r *eventCheck) {
	if len(r.Examples) == 0 {
		return
	}
	all := example.Of(&catalog.Event{Message: r.compiled, Contract: r.Contract, Examples: r.Examples})
	// The checklist must not say that examples pass which could not be checked.
	r.appliesIf(!slices.ContainsFunc(all, func(c example.Checked) bool { return !c.Checked }))
	for _, checked := range all {
		for part, violations := range map[string][]catalog.Violation{"payload": checked.PayloadViolations, "headers": checked.HeaderViolations} {
			if len(violations) > 0 {
				r.failing = append(r.failing, checked.At)
				r.report(checked.At, "This example of %s does not match the schema of its %s. %s", r.label(), part, violationText(violations))
			}
		}
	}
}

func violationText(violations []catalog.Violation) string {
	var sentences []string
	for _, v := range violations[:min(len(violations), maxViolations)] {
		if v.Path != "" {
			v.Message = v.Path + ": " + v.Message
		}
		sentences = append(sentences, v.Message)
	}
	if more := len(violations) - maxViolations; more > 0 {
		sentences = append(sentences, "It has "+catalog.Count(more, "more fault")+".")
	}
	return strings.Join(sentences, " ")
}

// addExample returns the snippet that adds an example, with a generated payload to start from.
func (ed *snippetEditor) addExample() []Snippet {
	event := ed.event
	payload, _ := generate.Payload(event.Message.Payload)
	payload = cmp.Or(payload, "{}")
	if ed.inServiceDocument() && ed.mappingAt(event.Message.At).Get("examples") == nil {
		item := appendValue(nil, orderedObject{{"name", "TODO what this example shows"}, {"payload", payload}})
		return ed.add(event.Message.At, orderedObject{{"examples", "[" + catalog.JSON(item) + "]"}})
	}
	return []Snippet{{Edit: Create, At: catalog.Position{File: newExampleOf(event)}, Language: "json", Text: jsonText(payload)}}
}
