package lint

import (
	"cmp"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/internal/cloudevents"
)

const (
	// maxSnippets is the most fields for which one item shows a snippet.
	maxSnippets = 8
	// maxExplained is the longest list of values that needs explaining. A longer
	// one is a table of codes, such as countries.
	maxExplained = 30
)

func fieldRules() []Rule {
	return []Rule{{
		ID: "impossible-schema", Severity: catalog.Warning, Goal: "A payload can pass its schema",
		Reason: "A schema contradicts itself, so that no value of a field, or no payload at all, is valid. Whoever validates will refuse every such message.",
		Fix:    "Correct the bound, the type or the name. `additionalProperties: false` knows only the `properties` beside it, not those of another part of `allOf`.",
		event:  checkSatisfiable,
	}, {
		ID: "undescribed-fields", Severity: catalog.Info, Goal: "Its fields are described",
		Reason: "A field's name and type do not give its unit, its origin, or when it is empty.",
		Fix:    "Give each field a `description`; in Avro a `doc`, in Protobuf a comment.",
		event:  checkFieldDescriptions, omission: &omission{lack: "have fields without a description", fixFor: descriptionFix},
	}, {
		ID: "undescribed-values", Severity: catalog.Info, Goal: "Its values are explained",
		Reason: "A field allows a few fixed values and does not say what they mean. If a meaning is not written down, nobody notices when it changes.",
		Fix:    "Explain each beside the field's type, as in `x-contract: {values: {lost: Not found for a week.}}`; in Protobuf, with a comment.",
		event:  checkValueDescriptions, omission: &omission{lack: "have values that are not explained", fixFor: valuesFix},
	}, {
		ID: "unknown-value", Severity: catalog.Warning, Goal: "The values that it explains exist",
		Reason: "`values` explains a value that the field's schema does not allow, so subscribers handle a case that never comes and may miss one that does.",
		Fix:    "Spell it as the schema does, or remove it.",
		event:  checkKnownValues,
	}, {
		ID: "undeclared-content-model", Severity: catalog.Info, Goal: "It says whether fields may be added",
		Reason: "A JSON Schema payload does not say whether it is open or closed. That decides whether a new field breaks subscribers who validate.",
		Fix:    "Beside the payload's `properties`, write `additionalProperties: true`, which lets you add fields later, or `false`.",
		event:  checkContentModel, omission: &omission{lack: "do not say whether their payloads may have other fields"},
	}}
}

// reportRows makes one finding of all the faulty rows, and another for each waiver of some.
func (r *eventCheck) reportRows(rows []*catalog.Row, faulty func(*catalog.Row) bool, report func([]*catalog.Row) *rawFinding) {
	var waivers []catalog.Position
	groups := map[catalog.Position][]*catalog.Row{}
	for _, row := range rows {
		if !faulty(row) {
			continue
		}
		var at catalog.Position
		if waiver := catalog.FindWaiver((&rawFinding{waivers: r.waivers}).forField(row).waivers, r.rule.ID, row.Path); waiver != nil {
			at = waiver.At
		}
		if groups[at] == nil {
			waivers = append(waivers, at)
		}
		groups[at] = append(groups[at], row)
	}
	for _, at := range waivers {
		report(groups[at]).forField(groups[at][0]).withItems(pathsOf(groups[at]))
	}
}

func pathsOf(rows []*catalog.Row) (paths []string) {
	for _, row := range rows {
		paths = append(paths, row.Path)
	}
	return slices.Compact(paths)
}

// payloadRows returns each field of the payload once, however often its type is used.
func (r *eventCheck) payloadRows() []*catalog.Row {
	seen := make(map[catalog.Position]bool, len(r.layout.Fields.Rows))
	return slices.DeleteFunc(r.rows()[:len(r.layout.Fields.Rows)], func(row *catalog.Row) bool {
		repeated := seen[row.At]
		seen[row.At] = true
		// A field with no place is of a built-in type, which its user cannot edit.
		return repeated || row.At.File == ""
	})
}

// reportGap reports what some fields lack, once for all events that share those fields.
func (r *eventCheck) reportGap(lack string, faulty func(*catalog.Row) bool, snippets func(*snippetEditor, *catalog.Row) []Snippet) {
	r.reportRows(r.payloadRows(), faulty, func(rows []*catalog.Row) *rawFinding {
		paths := listNames(pathsOf(rows))
		n := r.asOmission(r.report(rows[0].At, "%s %s %s.", r.label(), lack, paths).withCause(paths))
		for _, row := range rows[:min(len(rows), maxSnippets)] {
			r.offerSnippets(n, func(ed *snippetEditor) []Snippet { return snippets(ed, row) })
		}
		return n
	})
}

func descriptionFix(event *catalog.Event) string {
	switch {
	case event.Message.FileFormat.Kind == catalog.PlatformMetadata:
		return "Give each field a `<description>` in its metadata file."
	case event.Format() == catalog.Protobuf:
		return "Write a comment above each field."
	case event.Format() == catalog.Avro:
		return "Give each field a `doc`; in Avro IDL, a `/** comment */` above it."
	}
	return "Give each field a `description`, beside its `type`."
}

func valuesFix(event *catalog.Event) string {
	if event.Format() == catalog.Protobuf {
		return "Write a comment above each value of the enum."
	}
	if !holdsFieldKeys(event) {
		return "In the front matter of the event's manual, explain each under the field's path, as in `fields: {status: {values: {lost: Not found for a week.}}}`."
	}
	return ""
}

func checkFieldDescriptions(r *eventCheck) {
	if !r.appliesIf(r.isCurrent() && len(r.layout.Fields.Rows) > 0) {
		return
	}
	wrapped := r.Message.IsWholeCloudEvent()
	r.reportGap("does not describe", func(row *catalog.Row) bool {
		standard := wrapped && (cloudevents.Core(row.Path) || cloudevents.IsData(row.Path))
		return saysNothing(row.Description) && row.Type.Kind != catalog.KindUnresolved && len(row.Type.Enum) != 1 && !standard
	}, func(ed *snippetEditor, row *catalog.Row) []Snippet {
		return ed.addDescription(row, "TODO what "+row.Name+" holds")
	})
}

// enumChoices returns the values of a field that offers a choice of a few.
func enumChoices(row *catalog.Row) []catalog.Value {
	values := row.Values()
	if len(values) < 2 || len(values) > maxExplained {
		return nil
	}
	values = slices.DeleteFunc(slices.Clone(values), func(v catalog.Value) bool { return v.JSON == "null" })
	if len(values) < 2 {
		return nil
	}
	return values
}

// undescribedValues returns the values that have no meaning and that the field's description does not name.
func undescribedValues(row *catalog.Row) (values []string) {
	for _, value := range enumChoices(row) {
		if !saysNothing(value.Meaning) {
			continue
		}
		plain := value.JSON.Plain()
		words := catalog.LowerWords(plain)
		// Protobuf's zero value stands for none.
		if !slices.Contains(words, "unspecified") && (len(words) == 0 || saysNothing(row.Description) || !containsRun(catalog.LowerWords(row.Description), words)) {
			values = append(values, plain)
		}
	}
	return values
}

func containsRun(words, run []string) bool {
	for i := range max(0, len(words)-len(run)+1) {
		if slices.Equal(words[i:i+len(run)], run) {
			return true
		}
	}
	return false
}

func checkValueDescriptions(r *eventCheck) {
	if !r.appliesIf(r.isCurrent() && slices.ContainsFunc(r.rows()[:len(r.layout.Fields.Rows)], func(row *catalog.Row) bool { return enumChoices(row) != nil })) {
		return
	}
	r.reportGap("does not explain the values of", func(row *catalog.Row) bool { return undescribedValues(row) != nil },
		func(ed *snippetEditor, row *catalog.Row) []Snippet {
			var values orderedObject
			for _, value := range undescribedValues(row) {
				values = append(values, objectMember{value, "TODO what it means"})
			}
			return ed.addToField(row, orderedObject{{"values", values}})
		})
}

func checkKnownValues(r *eventCheck) {
	for _, row := range r.rows() {
		if row.Contract == nil || len(row.Contract.Values) == 0 {
			continue
		}
		allowed := r.allowedValues(row)
		// A manual serves all versions, and may explain a value that an old one lacks.
		if len(allowed) == 0 || r.Event != r.Latest() {
			continue
		}
		for _, stated := range row.Contract.Values {
			if !slices.Contains(allowed, stated.Value) {
				n := r.report(cmp.Or(stated.At, r.rowAt(row)), "%s is explained, but is not a value of %s.", stated.Value, row.Name).forField(row)
				r.offerValue(n, stated.At, stated.Value, n.suggest(stated.Value, allowed))
			}
		}
	}
}

// allowedValues returns the values that the schema lists for a field, in any alternative that has it. It is nil if one allows any.
func (r *eventCheck) allowedValues(field *catalog.Row) (allowed []string) {
	for _, row := range r.rows() {
		if row.Path != field.Path {
			continue
		}
		values := (&catalog.Field{Type: row.Type}).Values()
		if len(values) == 0 {
			return nil
		}
		for _, value := range values {
			allowed = append(allowed, value.JSON.Plain())
		}
	}
	return allowed
}

func checkContentModel(r *eventCheck) {
	// A platform's metadata has no way to say it.
	if r.Format() != catalog.JSONSchema || r.Message.FileFormat.Kind == catalog.PlatformMetadata {
		return
	}
	schema := r.Message.Payload
	if root := schema.Root(); r.appliesIf(r.isCurrent() && len(root.Fields) > 0) && root.Content == catalog.Undeclared && root.Elem == nil {
		n := r.asOmission(r.report(schema.Position(), "The payload of %s does not say whether it may have other fields.", r.label()).withCause("undeclared"))
		r.offerSnippets(n, func(ed *snippetEditor) []Snippet {
			return ed.add(schema.Position(), orderedObject{{"additionalProperties", catalog.JSON("true")}})
		})
	}
}
