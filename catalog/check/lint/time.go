package lint

import (
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

var (
	isoTime      = regexp.MustCompile(`(?i)^\d{4}-?\d\d-?\d\d(T\d\d:?\d\d(:?\d\d([.,]\d+)?)?(Z|[+-]\d\d(:?\d\d)?)?)?$`)
	timeStandard = regexp.MustCompile(`(?i)iso[ -]?8601|rfc[ -]?3339`)
)

func timeRules() []Rule {
	return []Rule{{
		ID: "event-time-format", Severity: catalog.Warning, Goal: "Its event time is unambiguous",
		Reason: "The field that `eventTime` names is not ISO 8601, so subscribers must guess its unit or its time zone. Avro's `timestamp-*` types and Protobuf's `Timestamp` state both, and pass.",
		Fix:    "Make it a string with `format: date-time`, as in 2027-06-30T09:00:00Z.",
		event:  checkEventTimeFormat,
	}}
}

func isInstant(t *catalog.Type) bool {
	return t.Format == "date-time" || strings.HasPrefix(t.Format, "timestamp-") && t.Native != ""
}

func checkEventTimeFormat(r *eventCheck) {
	if r.Contract.EventTime == nil {
		return
	}
	spot := r.layout.Locate(r.Contract.EventTime.Value)
	row := spot.Row
	if row == nil || isInstant(row.Type) || row.Type.Format == "date" || row.Type.Kind == catalog.KindUnresolved ||
		slices.ContainsFunc(row.Type.Variants, isInstant) {
		return
	}
	// CloudEvents itself says how its time is written, and invalid-envelope holds the schema to that.
	if spot.Header && catalog.HeaderAttribute(row.Path) == "time" || !spot.Header && row.Path == "time" && r.Message.IsWholeCloudEvent() && row.Type.Kind == catalog.KindString {
		return
	}
	if row.Type.Kind != catalog.KindString || row.Type.Format != "" {
		r.report(r.rowAt(row), "The event time %s is of type %s, and not ISO 8601 text.", row.Path, strings.TrimSpace(row.Type.Label()+" "+row.Type.Format)).forField(row)
		return
	}
	samples := r.samples(spot)
	patterned := slices.ContainsFunc(row.Type.Constraints, func(c catalog.Constraint) bool { return c.Name == "pattern" })
	switch {
	case slices.ContainsFunc(samples, func(sample catalog.Text) bool { return !isoTime.MatchString(sample.Value) }):
		r.report(r.rowAt(row), "An example shows that the event time %s is not ISO 8601.", row.Path).forField(row)
	case len(samples) == 0 && !patterned && !timeStandard.MatchString(row.Description):
		n := r.report(r.rowAt(row), "Nothing says that the event time %s is ISO 8601.", row.Path).forField(row)
		if r.Format() == catalog.JSONSchema {
			r.offerSnippets(n, func(ed *snippetEditor) []Snippet { return ed.add(row.At, orderedObject{{"format", "date-time"}}) })
		} else {
			n.withFix("Give it the format's own timestamp type, or say in its description that it is ISO 8601.")
		}
	}
}

// samples returns the values that a field has in its schema's and its event's examples.
func (r *eventCheck) samples(spot catalog.FieldRef) (samples []catalog.Text) {
	for _, value := range spot.Row.Type.Examples {
		samples = append(samples, catalog.Text{Value: value.Plain(), At: r.rowAt(spot.Row)})
	}
	for _, example := range r.Examples {
		n, path := parseJSON(example.Payload), strings.Split(spot.Row.Path, ".")
		if spot.Header {
			n, path = parseJSON(example.Headers), []string{spot.Row.Path}
		}
		for _, name := range path {
			n = n.Get(name)
		}
		if n.Str() != "" {
			samples = append(samples, catalog.Text{Value: n.Str(), At: example.At})
		}
	}
	return samples
}

// parseJSON returns nil for no value.
func parseJSON(value catalog.JSON) *document.Node {
	if value == "" {
		return nil
	}
	return document.ParseText(catalog.Position{}, document.JSON, []byte(value)).Root
}
