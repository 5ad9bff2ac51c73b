package eventview

import (
	"cmp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/web/wording"
)

// Term is one labelled line of an event's promises, or of a consumer contract.
type Term struct {
	Label string
	// Clauses has one item, unless the term differs between channels.
	Clauses []Clause
}

// Clause is what a term says. If it has no Value, Items or Remarks, the term is not stated there.
type Clause struct {
	// Channels names those on which the clause holds. It is nil for all of them.
	Channels []string
	Value    Text
	// Items is a list of texts that follows the value.
	Items []string
	// Remarks are in an author's own Markdown.
	Remarks []catalog.Text

	statements []catalog.Statement
}

// Stated reports whether the clause says anything.
func (c Clause) Stated() bool { return len(c.statements) > 0 }

// PromiseTerms returns the event's promises, in the order shown.
func (v *View) PromiseTerms() (terms []Term) {
	for _, promise := range v.Promises.anywhere().Promises() {
		term := Term{Label: promise.Label}
		if len(statedUnder(promise.Key, v.Promises.Everywhere)) > 0 {
			term.Clauses = []Clause{v.clause(promise.Key, promise.Parts)}
		} else {
			term.Clauses = v.clausesByChannel(promise.Key)
		}
		terms = append(terms, term)
	}
	return terms
}

// ConsumerTerms returns the terms of a consumer contract, without its purpose.
func (v *View) ConsumerTerms(consumer *catalog.Consumer) (terms []Term) {
	for _, promise := range consumer.Promises() {
		terms = append(terms, Term{promise.Label, []Clause{v.clause(promise.Key, promise.Parts)}})
	}
	return terms
}

func statedUnder(name string, contract *catalog.Contract) []catalog.Statement {
	keys := catalog.ContractKeys.Keys
	return keys[slices.IndexFunc(keys, func(k catalog.Key[catalog.Contract]) bool { return k.Name == name })].Statements(contract)
}

// clausesByChannel gives one clause to all channels that say the same under a key.
func (v *View) clausesByChannel(key string) (clauses []Clause) {
	indexOf := map[string]int{}
	for i, contract := range v.Promises.ByChannel {
		if contract == nil {
			continue
		}
		statements, said := statedUnder(key, contract), ""
		for _, statement := range statements {
			said += statement.Key + "\x00" + statement.Text + "\x00"
		}
		if _, known := indexOf[said]; !known {
			indexOf[said] = len(clauses)
			clauses = append(clauses, v.clause(key, statements))
		}
		clause, route := &clauses[indexOf[said]], v.Channels[i].Route
		clause.Channels = append(clause.Channels, cmp.Or(route.Address, route.Key))
	}
	return clauses
}

func (v *View) clause(key string, statements []catalog.Statement) Clause {
	c := Clause{statements: statements}
	if key == "retention" {
		c.Value, statements = retentionText(statements)
	}
	for _, s := range statements {
		switch {
		case s.Kind == catalog.ProseValue:
			c.Remarks = append(c.Remarks, catalog.Text{Value: s.Text, At: s.At, From: s.From})
		case s.Kind == catalog.PhrasesValue && len(s.Items) > 1:
			c.Items = append(c.Items, s.Items...)
		default:
			c.Value = c.Value.then(v.statementText(s)...)
		}
	}
	return c
}

// statementText words a value with what leads up to it, what it means, and where it came from.
func (v *View) statementText(s catalog.Statement) (text Text) {
	separator := ", "
	if s.Lead != "" {
		text, separator = Text{plain(s.Lead + " ")}, " and "
	}
	for i, value := range s.Values() {
		if i > 0 {
			text = append(text, plain(separator))
		}
		text = append(text, v.valueSpan(s.Kind, value))
	}
	if s.Meaning != "" {
		text = text.then(Span{Style: Aside, Text: s.Meaning})
	}
	return text.then(from(s.From)...)
}

func (v *View) valueSpan(kind catalog.ValueKind, value string) Span {
	switch kind {
	case catalog.FieldPathValue, catalog.FieldPathsValue:
		return v.FieldSpan(value)
	case catalog.NameValue, catalog.NamesValue, catalog.VersionValue, catalog.RangeValue:
		return code(value)
	case catalog.ChoiceValue:
		return Span{Style: Choice, Text: value}
	}
	return plain(value)
}

// FieldSpan names a field, and leads to where the page shows it, if it does.
func (v *View) FieldSpan(path string) Span {
	field := v.FieldIndex.Locate(path)
	if field.Attribute != "" {
		return Span{Style: Field, Text: path, Path: "envelope"}
	}
	return Span{Style: Field, Text: path, Path: field.Anchor()}
}

// retentionText words the period, the cleanup and the kind as one phrase, and returns any other statements.
func retentionText(statements []catalog.Statement) (text Text, rest []catalog.Statement) {
	var period, cleanup, kind catalog.Statement
	for _, s := range statements {
		switch s.Key {
		case "retention.period":
			period = s
		case "retention.cleanup":
			cleanup = s
		case "retention.kind":
			kind = s
		default:
			rest = append(rest, s)
		}
	}
	if phrase := wording.Join(", ", period.Text, cleanupText(cleanup.Text, period.Text)); phrase != "" {
		sources := wording.Join(" and ", slices.Compact([]string{period.From, cleanup.From})...)
		text = Text{plain(wording.Capitalize(phrase))}.then(from(sources)...)
	}
	if kind.Text != "" {
		text = text.then(Span{Style: Tag, Text: kind.Text})
	}
	return text, rest
}

func cleanupText(cleanup, period string) string {
	switch {
	case cleanup == "compact":
		return "compacted to the latest for each key"
	case cleanup == "compact,delete" && period == "":
		return cleanupText("compact", period) + ", and old events are deleted"
	case cleanup == "compact,delete":
		return wording.Join(", ", cleanupText("compact", period), cleanupText("delete", period))
	case cleanup != "delete":
		return cleanup
	case period == "":
		return "old events are deleted"
	case period == catalog.PeriodText(catalog.Forever):
		return ""
	}
	return "then deleted"
}

// ChoiceWords spells a value from a fixed set as a reader would: "At least once".
func ChoiceWords(value string) string { return wording.Capitalize(strings.ReplaceAll(value, "-", " ")) }
