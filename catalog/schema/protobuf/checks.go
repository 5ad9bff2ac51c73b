package protobuf

import (
	"slices"
	"strings"
)

// fieldChecks are the rules that the validator holds a field to, or each of its
// items, keys or values. They follow protovalidate.
type fieldChecks struct {
	// required asks for a field that is set or, if it has no presence, that is not zero.
	required bool
	// skipZero exempts the zero value of a field without presence, and skipAll every value.
	skipZero, skipAll bool
	checks            []check
	// items is for a list's items or a map's values.
	items, keys *fieldChecks
}

// check is one rule on a value.
type check struct {
	// rule is JSON Schema's word for it, and must is the rest of a sentence that starts "The value must".
	rule, must string
	holds      func(fieldValue) bool
}

// noChecks stands for a field without rules. It is never changed.
var noChecks = &fieldChecks{}

// below returns the options whose names go on after one of some prefixes, without it.
func (o options) below(prefixes ...string) (inner options) {
	for _, each := range o {
		for _, prefix := range prefixes {
			if name, found := strings.CutPrefix(each.name, prefix+"."); found {
				inner = append(inner, option{name: name, value: each.value})
			}
		}
	}
	return inner
}

// all returns the values of a repeated option.
func (o options) all(name string) (values []string) {
	for _, each := range o {
		if each.name == name {
			values = append(values, each.value)
		}
	}
	return values
}

// readFieldChecks reads the options of protovalidate, and of protoc-gen-validate before it.
func readFieldChecks(fieldOptions options) *fieldChecks {
	return readChecks(fieldOptions.below("buf.validate.field", "validate.rules"))
}

func readChecks(rules options) *fieldChecks {
	if len(rules) == 0 {
		return noChecks
	}
	ignore := rules.get("ignore")
	c := &fieldChecks{
		skipAll:  ignore == "IGNORE_ALWAYS" || rules.get("skipped") == "true" || rules.get("message.skip") == "true",
		skipZero: ignore != "" && ignore != "IGNORE_UNSPECIFIED",
		items:    readChecks(rules.below("repeated.items", "map.values")),
		keys:     readChecks(rules.below("map.keys")),
	}
	var families []string
	for _, rule := range rules {
		family, name, nested := strings.Cut(rule.name, ".")
		if !nested {
			name = family
		} else if !slices.Contains(families, family) {
			families = append(families, family)
		}
		// protoc-gen-validate has these two within the rules of each type.
		c.required = c.required || name == "required" && rule.value == "true"
		c.skipZero = c.skipZero || name == "ignore_empty" && rule.value == "true"
	}
	for _, family := range families {
		c.checks = append(c.checks, checksOf(family, rules.below(family))...)
	}
	return c
}

// readAnnotations reads the marks of a comment, such as "@Min 1". They describe
// the JSON, and so say nothing of a field that is left out.
func readAnnotations(notes options, repeated bool) *fieldChecks {
	if len(notes) == 0 {
		return noChecks
	}
	var each, list options
	for _, note := range notes {
		switch name := annotationRules[annotatedLimits[note.name]]; {
		case strings.HasSuffix(name, "_items"):
			list = append(list, option{name: name, value: note.value})
		case name != "":
			each = append(each, option{name: name, value: note.value})
		}
	}
	values := &fieldChecks{checks: append(numberChecks("double", each), textChecks("", each)...)}
	if !repeated {
		return values
	}
	return &fieldChecks{checks: sizeChecks(list), items: values, keys: noChecks}
}

// annotationRules gives protovalidate's name for each bound that a comment can state.
var annotationRules = map[string]string{
	"minimum": "gte", "maximum": "lte", "exclusiveMinimum": "gt", "exclusiveMaximum": "lt", "multipleOf": "multiple_of",
	"pattern": "pattern", "minLength": "min_len", "maxLength": "max_len", "minItems": "min_items", "maxItems": "max_items",
}

// oneofRule asks that at most one of some fields is set or, if required, exactly one.
type oneofRule struct {
	fields   []string
	required bool
}

// readMessageOneofs reads the option by which protovalidate makes a oneof of any fields.
func readMessageOneofs(written []options) (rules []oneofRule) {
	for _, statement := range written {
		rule := statement.below("buf.validate.message.oneof")
		if fields := rule.all("fields"); len(fields) > 0 {
			rules = append(rules, oneofRule{fields: fields, required: rule.get("required") == "true"})
		}
	}
	return rules
}

// failures returns the checks that a value fails.
func (c *fieldChecks) failures(value fieldValue) (failed []check) {
	for _, each := range c.checks {
		if !each.holds(value) {
			failed = append(failed, each)
		}
	}
	return failed
}
