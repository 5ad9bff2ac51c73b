package avro

import (
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// checkDefaults runs last, since a default may be of a type that is defined after it.
func (r *reader) checkDefaults() {
	for _, t := range r.records {
		for i := range t.fields {
			if f := &t.fields[i]; f.defaultValue() != nil && !r.stopped {
				r.checkDefault(f)
			}
		}
	}
}

func (r *reader) checkDefault(f *field) {
	value := f.defaultValue()
	if faults := defaultViolations(f.typ, value); len(faults) > 0 {
		finding := catalog.Errorf(catalog.RuleSchema, value.Position(), "The default of the field %s is not valid%s. %s",
			f.name, strings.TrimSuffix(" at "+faults[0].Path, " at "), faults[0].Message)
		if value.Type == document.Null {
			finding = finding.WithFix(`To allow null, make the type a union: ["null", ...].`)
		}
		r.findings.Add(finding)
		return
	}
	if len(f.typ.branches) > 1 && len(defaultViolations(f.typ.branches[0], value)) > 0 {
		r.findings.Add(catalog.Warningf(catalog.RuleSchema, value.Position(),
			"The default of the field %s is not of the union's first type, %s, which Avro before 1.12 requires.", f.name, f.typ.branches[0]).
			WithFix("Put the default's type first in the union."))
	}
}

func defaultViolations(t *avroType, value *document.Node) []catalog.Violation {
	c := checker{defaultsEncoding: true}
	c.check(t, value)
	return c.Violations
}
