package protobuf

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"eventbook/catalog"
)

// rules are what the field table shows of protovalidate's options and of a comment's
// annotations. Pins hold them as they are read here.
type rules struct {
	required bool
	// list bounds a repeated field or a map as a whole, and value each value.
	list, value []constraint
	// allowed lists the only values that the field may have.
	allowed      []string
	format       string
	examples     []string
	defaultValue string
}

// constraint is a bound with its value as a number.
type constraint struct {
	catalog.Constraint
	number float64
}

// annotatedLimits and validatedLimits give JSON Schema's word for each bound.
var (
	annotatedLimits = map[string]string{
		"min": "minimum", "minimum": "minimum", "max": "maximum", "maximum": "maximum", "pattern": "pattern",
		"exclusiveminimum": "exclusiveMinimum", "exclusivemaximum": "exclusiveMaximum", "multipleof": "multipleOf",
		"minlength": "minLength", "maxlength": "maxLength", "minitems": "minItems", "maxitems": "maxItems",
	}
	validatedLimits = map[string]string{
		"gte": "minimum", "lte": "maximum", "gt": "exclusiveMinimum", "lt": "exclusiveMaximum", "pattern": "pattern",
		"min_len": "minLength", "max_len": "maxLength", "min_items": "minItems", "max_items": "maxItems",
		"min_pairs": "minProperties", "max_pairs": "maxProperties",
	}
	validatedFormats = map[string]string{
		"email": "email", "hostname": "hostname", "ipv4": "ipv4", "ipv6": "ipv6", "uri": "uri", "uri_ref": "uri-reference", "uuid": "uuid",
		"ip": "ip", "address": "host",
	}
)

// noRules stands for a field without options and annotations. It is never changed.
var noRules = &rules{}

func readRules(written, notes options) *rules {
	if len(written)+len(notes) == 0 {
		return noRules
	}
	r, conditional := &rules{}, false
	for _, each := range written {
		rule, ok := strings.CutPrefix(each.name, "buf.validate.field.")
		if !ok {
			rule, ok = strings.CutPrefix(each.name, "validate.rules.")
		}
		if ok && !each.empty {
			conditional = conditional || strings.Contains(rule, "ignore")
			r.addValidated(rule, each.value)
		}
	}
	// A rule with exceptions, or a range to stay out of, would be misread as a plain bound.
	if conditional || r.hasInvertedRange() {
		r.list, r.value, r.allowed = nil, nil, nil
	}
	for _, note := range notes {
		switch note.name {
		case "required":
			r.required = true
		case "example":
			r.examples = append(r.examples, note.value)
		case "default":
			r.defaultValue = note.value
		default:
			r.addLimit(annotatedLimits[note.name], note.value)
		}
	}
	return r
}

func (r *rules) addValidated(rule, value string) {
	family, name, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(rule, "repeated.items."), "map.values."), ".")
	switch {
	case simpleName(rule) == "required" && strings.Count(rule, ".") <= 1:
		r.required = value == "true"
	case family == "enum" || family == "any" || family == "bytes" && !strings.HasSuffix(name, "len"):
	case name == "const" || name == "in":
		r.allowed = append(r.allowed, value)
	case name == "len":
		r.addLimit("minLength", value)
		r.addLimit("maxLength", value)
	case name == "example":
		r.examples = append(r.examples, value)
	case validatedFormats[name] != "" && value == "true":
		r.format = validatedFormats[name]
	default:
		r.addLimit(validatedLimits[name], value)
	}
}

func (r *rules) addLimit(name, value string) {
	l := constraint{Constraint: catalog.Constraint{Name: name, Value: value}}
	var err error
	l.number, err = strconv.ParseFloat(value, 64)
	if name != "pattern" && (err != nil || name == "" || math.IsInf(l.number, 0) || math.IsNaN(l.number)) {
		return
	}
	if strings.HasSuffix(name, "Items") || strings.HasSuffix(name, "Properties") {
		r.list = append(r.list, l)
	} else {
		r.value = append(r.value, l)
	}
}

func (r *rules) hasInvertedRange() bool {
	lower := slices.IndexFunc(r.value, func(l constraint) bool { return strings.HasSuffix(l.Name, "inimum") })
	upper := slices.IndexFunc(r.value, func(l constraint) bool { return strings.HasSuffix(l.Name, "aximum") })
	return lower >= 0 && upper >= 0 && r.value[lower].number > r.value[upper].number
}

func constraints(limits []constraint) (shown []catalog.Constraint) {
	for _, l := range limits {
		shown = append(shown, l.Constraint)
	}
	return shown
}
