package openapi

import (
	"cmp"
	"encoding/json"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/format/copies"
)

// itemsOf returns an example for each event in that of a batch, and otherwise the example itself.
func itemsOf(example catalog.Example, isBatch bool) (examples []catalog.Example) {
	var batch struct{ Events []json.RawMessage }
	text := []byte(example.Payload)
	if !isBatch || json.Unmarshal(text, &batch) != nil && json.Unmarshal(text, &batch.Events) != nil || len(batch.Events) == 0 {
		return []catalog.Example{example}
	}
	for _, item := range batch.Events {
		example.Payload = catalog.JSON(item)
		examples = append(examples, example)
	}
	return examples
}

// giveExamples adds each example of an envelope to the event that it names, or else to each whose schema it fits.
func (r *reader) giveExamples(events []*catalog.Message, discriminator string, examples []catalog.Example) {
	var unnamed []catalog.Example
	for _, example := range examples {
		named := eventsNamedBy(example, discriminator, events)
		if len(named) == 0 {
			unnamed = append(unnamed, example)
		}
		for _, event := range named {
			event.Examples = append(event.Examples, example)
		}
	}
	if len(unnamed) > 0 {
		r.giveFittingExamples(events, unnamed)
	}
}

// eventsNamedBy returns those with an example's value of the discriminator. Failing that, it returns the one that
// the example's name or one of its top-level values spells, as gate:opened does GateOpenedEvent. Open schemas
// accept each other's examples, so that says more than a validation can.
func eventsNamedBy(example catalog.Example, discriminator string, events []*catalog.Message) []*catalog.Message {
	texts := topLevelTexts(example.Payload)
	if value, stated := texts[discriminator]; stated {
		if named := slices.DeleteFunc(slices.Clone(events), func(e *catalog.Message) bool { return e.Name != value }); len(named) > 0 {
			return named
		}
	}
	spelled := map[string]bool{copies.CoreName(example.Name): true}
	for _, text := range texts {
		spelled[copies.CoreName(text)] = true
	}
	delete(spelled, "")
	if named := slices.DeleteFunc(slices.Clone(events), func(e *catalog.Message) bool { return !spelled[copies.CoreName(e.Name)] }); len(named) == 1 {
		return named
	}
	return nil
}

// topLevelTexts returns the fields of a payload that hold text.
func topLevelTexts(payload catalog.JSON) map[string]string {
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(payload), &fields) != nil {
		return nil
	}
	texts := map[string]string{}
	for name, value := range fields {
		var text *string
		if json.Unmarshal(value, &text) == nil && text != nil {
			texts[name] = *text
		}
	}
	return texts
}

// giveFittingExamples adds each example to the events whose schemas accept it, and reports one that none takes.
func (r *reader) giveFittingExamples(events []*catalog.Message, examples []catalog.Example) {
	// unchecked holds, for each example, the first event that it may or may not fit.
	fits, unchecked := make([]bool, len(examples)), make([]*catalog.Message, len(examples))
	for _, event := range events {
		validator := catalog.ValidatorOf(event.Payload)
		for i, example := range examples {
			var violations []catalog.Violation
			if validator != nil {
				violations = validator.Validate([]byte(example.Payload))
			}
			switch {
			case validator != nil && len(violations) == 0:
				event.Examples, fits[i] = append(event.Examples, example), true
			case !slices.ContainsFunc(violations, isFault):
				unchecked[i] = cmp.Or(unchecked[i], event)
			}
		}
	}
	for i, example := range examples {
		if !fits[i] {
			r.part.Findings.Add(unplacedExample(example, unchecked[i]))
		}
	}
}

func isFault(v catalog.Violation) bool { return !v.Unchecked() }

// unplacedExample reports an example that no event takes. Unchecked is one that it may fit, or nil.
func unplacedExample(example catalog.Example, unchecked *catalog.Message) catalog.Finding {
	if unchecked == nil {
		return catalog.Warningf(catalog.RuleIgnoredKey, example.At, "This example fits none of the webhook's events, so it is not shown.").
			WithFix("Make it match one of the body's alternatives.")
	}
	return catalog.Warningf(catalog.RuleIgnoredKey, example.At,
		"This example is not shown. It cannot be checked against %s, and is not known to fit another of the webhook's events.", unchecked.Name).
		WithFix("Mend the schema of %s, or name the example after its event.", unchecked.Name)
}
