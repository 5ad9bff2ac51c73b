package cloudevents

import (
	"cmp"
	"slices"

	"eventbook/catalog"
)

// Member is one member of an event in structured mode.
type Member struct {
	Name  string
	Value catalog.JSON
}

// Check returns what is wrong with the envelope of an event in structured
// mode. The value of its data is not looked at, and may be left empty.
func Check(members []Member) (violations []catalog.Violation) {
	report := func(name, fault string) {
		if fault != "" {
			violations = append(violations, catalog.Violation{Path: name, Rule: catalog.CloudEvents, Message: fault})
		}
	}
	has := func(name string) bool {
		return slices.ContainsFunc(members, func(m Member) bool { return m.Name == name })
	}
	for _, name := range Required() {
		if !has(name) {
			report(name, ValueFault(name, ""))
		}
	}
	for _, m := range members {
		if !IsData(m.Name) {
			report(m.Name, cmp.Or(NameFault(m.Name), ValueFault(m.Name, m.Value)))
		}
	}
	if has(catalog.DataField) && has("data_base64") {
		report("data_base64", "must not stand beside data")
	}
	return violations
}
