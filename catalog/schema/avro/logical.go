package avro

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"eventbook/catalog"
)

// logicalType gives a meaning to a plain type. Its name is "" when there is none.
type logicalType struct {
	name             string
	precision, scale int
}

// logicalBaseTypes lists the specification's logical types, and what each may annotate.
var logicalBaseTypes = map[string][]kind{
	"decimal": {bytesKind, fixed}, "big-decimal": {bytesKind}, "uuid": {text, fixed}, "duration": {fixed},
	"date": {integer}, "time-millis": {integer}, "time-micros": {long},
	"timestamp-millis": {long}, "timestamp-micros": {long}, "timestamp-nanos": {long},
	"local-timestamp-millis": {long}, "local-timestamp-micros": {long}, "local-timestamp-nanos": {long},
}

var logicalSizes = map[string]int{"uuid": 16, "duration": 12}

// logical reads a logical type. The specification has readers ignore an invalid one.
func (r *reader) logical(t *avroType) logicalType {
	n := t.source.Get("logicalType")
	l := logicalType{name: n.Str()}
	if l.name == "decimal" {
		l.precision, _ = strconv.Atoi(t.source.Get("precision").Str())
		l.scale, _ = strconv.Atoi(t.source.Get("scale").Str())
	}
	if fault := l.problem(t); fault != "" {
		r.findings.Add(catalog.Warningf(catalog.RuleSchema, n.Position(), "The logical type %s %s, so Avro ignores it.", l.name, fault))
		return logicalType{}
	}
	return l
}

// checkMisplacedLogicalType reports a logical type that stands on a field and not on its type.
func (r *reader) checkMisplacedLogicalType(f *field) {
	n := f.source.Get("logicalType")
	if logicalBaseTypes[n.Str()] == nil || f.typ.logical.name != "" ||
		slices.ContainsFunc(f.typ.branches, func(t *avroType) bool { return t.logical.name != "" }) {
		return
	}
	r.findings.Add(catalog.Warningf(catalog.RuleIgnoredKey, n.Position(), "The logical type %s stands on the field %s, where Avro ignores it.", n.Text, f.name).
		WithFix(`Move it into the type: "type": {"type": %q, "logicalType": %q}.`, logicalBaseTypes[n.Text][0], n.Text))
}

func (l logicalType) problem(t *avroType) string {
	switch size, sized := logicalSizes[l.name]; {
	case !l.standard():
		return ""
	case !slices.Contains(logicalBaseTypes[l.name], t.kind):
		return "belongs on " + string(logicalBaseTypes[l.name][0]) + ", not on " + string(t.kind)
	case sized && t.kind == fixed && t.size != size:
		return "needs a size of " + strconv.Itoa(size)
	case l.name != "decimal":
		return ""
	case l.precision < 1 || l.scale < 0 || l.scale > l.precision:
		return "needs a precision of 1 or more, and a scale from 0 up to the precision"
	case t.kind == fixed && float64(l.precision) > (8*float64(t.size)-1)*math.Log10(2):
		return "has more digits than its size can hold"
	}
	return ""
}

func (l logicalType) standard() bool { return logicalBaseTypes[l.name] != nil }

func (l logicalType) decimal() bool { return strings.HasSuffix(l.name, "decimal") && l.standard() }

func (l logicalType) String() string {
	if l.name == "decimal" {
		return "decimal(" + strconv.Itoa(l.precision) + ", " + strconv.Itoa(l.scale) + ")"
	}
	return l.name
}

// timeLayouts returns the ISO 8601 forms in which people write a time type.
func (l logicalType) timeLayouts() []string {
	switch family, _, _ := strings.Cut(l.name, "-"); {
	case !l.standard():
		return nil
	case family == "date":
		return []string{time.DateOnly}
	case family == "time":
		return []string{time.TimeOnly, "15:04:05Z07:00", "15:04"}
	case family == "timestamp":
		return []string{time.RFC3339}
	case family == "local":
		return []string{"2006-01-02T15:04:05", time.RFC3339}
	}
	return nil
}

func (l logicalType) isTime(value string) bool {
	return slices.ContainsFunc(l.timeLayouts(), func(layout string) bool {
		_, err := time.Parse(layout, value)
		return err == nil
	})
}

var decimalPattern = regexp.MustCompile(`^-?\d+(\.\d+)?$`)

// fitsPrecision reports whether a decimal has room for a number. Floating-point
// notation is let through, since it says nothing of the digits meant.
func (l logicalType) fitsPrecision(number string) bool {
	whole, fraction, _ := strings.Cut(number, ".")
	return l.name != "decimal" || strings.ContainsAny(number, "eE") ||
		len(strings.TrimLeft(whole, "-0")) <= l.precision-l.scale && len(strings.TrimRight(fraction, "0")) <= l.scale
}
