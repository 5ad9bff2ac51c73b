package protobuf

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"eventbook/catalog/internal/jsonvalue"
	"eventbook/catalog/schema/internal/textformat"
)

// checksOf returns the checks that the rules for one type ask for, such as those
// below "string". A rule that it does not know asks for none.
func checksOf(family string, rules options) []check {
	switch family {
	case "string", "bytes":
		return slices.Concat(textChecks(family, rules), listChecks(rules, sameText))
	case "bool":
		return listChecks(rules, sameText)
	case "repeated", "map":
		return sizeChecks(rules)
	case "duration", "timestamp":
		return numberChecks(family, inSeconds(rules))
	case "enum":
		checks := numberChecks(family, rules)
		if rules.get("defined_only") == "true" {
			checks = append(checks, check{"enum", "be one that the enum defines", func(v fieldValue) bool { return !v.undefined }})
		}
		return checks
	case "any", "message", "cel", "field_mask":
		return nil
	}
	return numberChecks(family, rules)
}

func sameText(v fieldValue, listed string) bool { return v.text == listed }

// listChecks reads const, in and not_in.
func listChecks(rules options, equal func(fieldValue, string) bool) (checks []check) {
	isIn := func(list []string, v fieldValue) bool {
		return slices.ContainsFunc(list, func(listed string) bool { return equal(v, listed) })
	}
	for _, allowed := range [][]string{rules.all("const"), rules.all("in")} {
		if len(allowed) > 0 {
			checks = append(checks, check{"enum", "be one of " + jsonvalue.List(allowed), func(v fieldValue) bool { return isIn(allowed, v) }})
		}
	}
	if barred := rules.all("not_in"); len(barred) > 0 {
		checks = append(checks, check{"not", "be none of " + jsonvalue.List(barred), func(v fieldValue) bool { return !isIn(barred, v) }})
	}
	return checks
}

// inSeconds turns the bounds of a Duration or a Timestamp, which are messages, into numbers.
func inSeconds(rules options) (bounds options) {
	for _, name := range [...]string{"const", "gt", "gte", "lt", "lte"} {
		if parts := rules.below(name); len(parts) > 0 || rules.has(name) {
			seconds, _ := strconv.ParseInt(parts.get("seconds"), 10, 64)
			nanos, _ := strconv.ParseInt(parts.get("nanos"), 10, 32)
			bounds = append(bounds, option{name: name, value: secondsText(seconds, int32(nanos))})
		}
	}
	return bounds
}

// bound is one end of a range of numbers.
type bound struct {
	check
	limit *big.Float
}

// boundOf reads the lower bound, for the sign 1, or the upper one, for -1.
func boundOf(family string, rules options, sign int) (bound, bool) {
	inclusive, exclusive := [3]string{"gte", "minimum", "at least"}, [3]string{"gt", "exclusiveMinimum", "more than"}
	if sign < 0 {
		inclusive, exclusive = [3]string{"lte", "maximum", "at most"}, [3]string{"lt", "exclusiveMaximum", "less than"}
	}
	for _, words := range [...][3]string{exclusive, inclusive} {
		option, rule, relation := words[0], words[1], words[2]
		limit := parseNumber(rules.get(option), family == "float")
		if limit == nil {
			continue
		}
		holds := func(v fieldValue) bool {
			if v.number == nil {
				return !v.notANumber
			}
			order := v.number.Cmp(limit)
			return order == sign || order == 0 && words == inclusive
		}
		return bound{check{rule, "be " + relation + " " + rules.get(option), holds}, limit}, true
	}
	return bound{}, false
}

func numberChecks(family string, rules options) (checks []check) {
	lower, hasLower := boundOf(family, rules, 1)
	upper, hasUpper := boundOf(family, rules, -1)
	if hasLower && hasUpper && lower.limit.Cmp(upper.limit) > 0 {
		// Bounds the wrong way round give a range to stay out of.
		checks = append(checks, check{"not", upper.must + " or " + lower.must, func(v fieldValue) bool { return lower.holds(v) || upper.holds(v) }})
		hasLower, hasUpper = false, false
	}
	if hasLower {
		checks = append(checks, lower.check)
	}
	if hasUpper {
		checks = append(checks, upper.check)
	}
	if rules.get("finite") == "true" {
		checks = append(checks, check{"type", "be finite", func(v fieldValue) bool { return v.number != nil && !v.number.IsInf() }})
	}
	if step, _ := strconv.ParseFloat(rules.get("multiple_of"), 64); step != 0 {
		checks = append(checks, check{"multipleOf", "be a multiple of " + rules.get("multiple_of"), func(v fieldValue) bool { return isMultiple(v, step) }})
	}
	return append(checks, listChecks(rules, func(v fieldValue, listed string) bool {
		number := parseNumber(listed, family == "float")
		return number != nil && v.number != nil && v.number.Cmp(number) == 0
	})...)
}

func isMultiple(v fieldValue, step float64) bool {
	const tolerance = 1e-9
	if v.number == nil {
		return true
	}
	number, _ := v.number.Float64()
	return math.Abs(math.Remainder(number/step, 1)) < tolerance
}

// sizeRules are the bounds on a length. One with two rules is exact.
var sizeRules = []struct {
	option, atLeast, atMost, unit string
}{
	{"len", "minLength", "maxLength", ""}, {"min_len", "minLength", "", ""}, {"max_len", "", "maxLength", ""},
	{"len_bytes", "minLength", "maxLength", "bytes"}, {"min_bytes", "minLength", "", "bytes"}, {"max_bytes", "", "maxLength", "bytes"},
	{"min_items", "minItems", "", "items"}, {"max_items", "", "maxItems", "items"},
	{"min_pairs", "minProperties", "", "entries"}, {"max_pairs", "", "maxProperties", "entries"},
}

func sizeChecks(rules options) (checks []check) {
	for _, rule := range sizeRules {
		limit, err := strconv.Atoi(rules.get(rule.option))
		if err != nil {
			continue
		}
		size := func(v fieldValue) int {
			if rule.unit == "bytes" {
				return len(v.text)
			}
			return v.length
		}
		words := func(relation string) string {
			if rule.unit == "" {
				return "have a length of " + relation + " " + strconv.Itoa(limit)
			}
			return "have " + relation + " " + strconv.Itoa(limit) + " " + rule.unit
		}
		if rule.atLeast != "" {
			checks = append(checks, check{rule.atLeast, words("at least"), func(v fieldValue) bool { return !v.hasLength || size(v) >= limit }})
		}
		if rule.atMost != "" {
			checks = append(checks, check{rule.atMost, words("at most"), func(v fieldValue) bool { return !v.hasLength || size(v) <= limit }})
		}
	}
	if rules.get("unique") == "true" {
		checks = append(checks, check{"uniqueItems", "have items that all differ", func(v fieldValue) bool { return !v.hasRepeats() }})
	}
	return checks
}

var substringRules = []struct {
	option, must string
	holds        func(text, part string) bool
}{
	{"prefix", "start with", strings.HasPrefix}, {"suffix", "end with", strings.HasSuffix}, {"contains", "contain", strings.Contains},
	{"not_contains", "not contain", func(text, part string) bool { return !strings.Contains(text, part) }},
}

var (
	trimmedUUIDText = regexp.MustCompile(`^[[:xdigit:]]{32}$`)
	// emailName is the HTML standard's, which protovalidate follows.
	emailName = regexp.MustCompile(`^[\w.!#$%&'*+/=?^{|}~\x60-]+$`)
)

// textFormats are the formats of a string, each turned on by the option of its name.
var textFormats = map[string]func(string) bool{
	"email": func(text string) bool {
		name, host, _ := strings.Cut(text, "@")
		return emailName.MatchString(name) && textformat.IsHostname(host)
	},
	"hostname": isHostname, "ipv4": textformat.IsIPv4, "ipv6": isIPv6, "ip": isIP,
	"address": func(text string) bool { return isIP(text) || isHostname(text) },
	"uri":     textformat.IsURI, "uri_ref": textformat.IsURIReference,
	"uuid": textformat.IsUUID, "tuuid": trimmedUUIDText.MatchString,
}

// isHostname refuses a last label of digits alone, as protovalidate does.
func isHostname(text string) bool {
	return textformat.IsHostname(text) && strings.Trim(simpleName(strings.TrimSuffix(text, ".")), "0123456789") != ""
}

// isIPv6 allows a zone, as protovalidate does.
func isIPv6(text string) bool {
	address, _, _ := strings.Cut(text, "%")
	return textformat.IsIPv6(address)
}

func isIP(text string) bool { return textformat.IsIPv4(text) || isIPv6(text) }

func textChecks(family string, rules options) []check {
	checks := sizeChecks(rules)
	if source := rules.get("pattern"); source != "" {
		// A comment may hold a pattern for another engine, which is then not checked.
		compile := sync.OnceValues(func() (*regexp.Regexp, error) { return regexp.Compile(source) })
		checks = append(checks, check{"pattern", "match " + source, func(v fieldValue) bool {
			pattern, err := compile()
			return err != nil || !v.hasLength || pattern.MatchString(v.text)
		}})
	}
	for _, rule := range substringRules {
		if part := rules.get(rule.option); part != "" {
			checks = append(checks, check{"pattern", rule.must + " " + strconv.Quote(part), func(v fieldValue) bool { return rule.holds(v.text, part) }})
		}
	}
	for _, rule := range rules {
		if accepts := textFormats[rule.name]; accepts != nil && rule.value == "true" && family == "string" {
			checks = append(checks, check{"format", "have the format " + rule.name, func(v fieldValue) bool { return accepts(v.text) }})
		}
	}
	return checks
}
