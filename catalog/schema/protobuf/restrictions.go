package protobuf

import (
	"fmt"
	"slices"
	"strings"

	"eventbook/catalog"
)

// restrictionsOf puts into words a message's rules on several fields together,
// and each rule that the validator does not check.
func restrictionsOf(d *definition) []catalog.Restriction {
	var restrictions restrictionList
	add := restrictions.add
	for _, rule := range d.oneofRules {
		fields := "`" + strings.Join(rule.fields, "`, `") + "`"
		if rule.required {
			add("oneof", "Exactly one of %s is set.", fields)
		} else {
			add("oneof", "At most one of %s is set.", fields)
		}
	}
	return append(restrictions, uncheckedRulesOf(d)...)
}

type restrictionList []catalog.Restriction

// add adds a restriction, unless the list has one with the same text.
func (l *restrictionList) add(keyword, format string, args ...any) {
	restriction := catalog.Restriction{Keyword: keyword, Text: fmt.Sprintf(format, args...)}
	if !slices.ContainsFunc(*l, func(r catalog.Restriction) bool { return r.Text == restriction.Text }) {
		*l = append(*l, restriction)
	}
}

// addExpression adds a rule in CEL on a field, or on the message if that is empty.
func (l *restrictionList) addExpression(subject, field string, rule option) {
	count := len(*l)
	if l.add("cel", "%s must satisfy `%s`, which is not checked.", subject, rule.value); len(*l) > count {
		within, _, _ := strings.Cut("."+rule.name, ".cel")
		(*l)[count].Expression = &catalog.Expression{
			Field: field, Within: strings.TrimPrefix(within, "."), Source: rule.value, Conditions: parseExpression(rule.value).conditions(),
		}
	}
}

// UncheckedRules returns a sentence for each rule that the validator passes over, in any message that it meets.
func (s *Schema) UncheckedRules() (sentences []string) {
	if s.broken {
		return nil
	}
	for _, d := range s.reachable(s.root) {
		for _, rule := range uncheckedRulesOf(d) {
			sentences = append(sentences, d.name()+": "+strings.Join(strings.Fields(rule.Text), " "))
		}
	}
	return sentences
}

func uncheckedRulesOf(d *definition) []catalog.Restriction {
	var restrictions restrictionList
	add := restrictions.add
	for _, rule := range d.options.below("buf.validate.message") {
		if isCELExpression(rule.name) {
			restrictions.addExpression("The message", "", rule)
		}
	}
	for _, f := range d.fields {
		if f.checks == noChecks || f.checks.skipAll {
			continue
		}
		for _, rule := range f.options.below("buf.validate.field", "validate.rules") {
			if isCELExpression(rule.name) {
				restrictions.addExpression("`"+f.name+"`", f.name, rule)
			} else if !isUnderstood(rule) {
				add(rule.name, "`%s` has the rule `%s`, which is not checked.", f.name, rule.name)
			}
		}
	}
	return restrictions
}

func isCELExpression(name string) bool {
	return strings.HasSuffix("."+name, ".cel.expression") || simpleName(name) == "cel_expression"
}

// isUnderstood reports whether a field's rule gives a check, or is one that needs none.
func isUnderstood(rule option) bool {
	for _, within := range [...]string{"repeated.items.", "map.keys.", "map.values."} {
		rule.name = strings.TrimPrefix(rule.name, within)
	}
	parts := strings.Split(rule.name, ".")
	needsNone := slices.ContainsFunc(parts, func(part string) bool {
		return slices.Contains([]string{"required", "ignore", "ignore_empty", "skip", "skipped", "example", "cel", "strict"}, part)
	})
	if needsNone || len(parts) == 1 || rule.value == "false" && parts[1] != "const" {
		return true
	}
	return len(checksOf(parts[0], options{rule}.below(parts[0]))) > 0
}
