package protobuf

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"google.golang.org/protobuf/reflect/protoreflect"

	"eventbook/catalog/internal/jsonvalue"
)

// rules checks a scalar, which is known to be of its kind, against its field's rules.
func (c *checker) rules(kind protoreflect.Kind, r *rules, text string) {
	same := func(allowed string) bool { return allowed == text }
	switch kind {
	case protoreflect.BoolKind:
	case protoreflect.StringKind:
		c.limits(r.value, "have", float64(utf8.RuneCountInString(text)), " characters")
		for _, l := range r.value {
			if l.pattern != nil && l.pattern() != nil && !l.pattern().MatchString(text) {
				c.Fail(l.Name, "The value must match %s.", l.Value)
			}
		}
	case protoreflect.BytesKind:
		decoded, _ := decodeBytes(text)
		c.limits(r.value, "have", float64(len(decoded)), " bytes")
	default:
		number, _ := strconv.ParseFloat(text, 64)
		c.limits(r.value, "be", number, "")
		same = func(allowed string) bool {
			other, err := strconv.ParseFloat(allowed, 64)
			return err == nil && other == number
		}
	}
	if r.allowed != nil && !slices.ContainsFunc(r.allowed, same) {
		c.Fail("enum", jsonvalue.NotListed, jsonvalue.List(r.allowed))
	}
}

// limits checks a size, which has a unit, or a number, which has none.
func (c *checker) limits(limits []constraint, verb string, n float64, unit string) {
	for _, l := range limits {
		if ok, must := l.allows(n); !ok && l.pattern == nil && l.boundsSize() == (unit != "") {
			c.Fail(l.Name, "The value must %s %s %s%s.", verb, must, l.Value, unit)
		}
	}
}

// allows reports whether a number or a size keeps to the limit, and says how it must be.
func (l constraint) allows(n float64) (ok bool, must string) {
	switch {
	case l.Name == "exclusiveMinimum":
		return n > l.number, "more than"
	case l.Name == "exclusiveMaximum":
		return n < l.number, "less than"
	case l.Name == "multipleOf":
		const tolerance = 1e-9
		return l.number == 0 || math.Abs(math.Remainder(n/l.number, 1)) < tolerance, "a multiple of"
	case strings.HasPrefix(l.Name, "min"):
		return n >= l.number, "at least"
	}
	return n <= l.number, "at most"
}

func (l constraint) boundsSize() bool {
	return !strings.HasSuffix(l.Name, "imum") && l.Name != "multipleOf"
}
