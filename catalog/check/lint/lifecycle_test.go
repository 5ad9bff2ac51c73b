package lint_test

import (
	"slices"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/load/loadtest"
)

func TestAnAmbiguousSunsetIsOneFinding(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `
-- port.yaml --
asyncapi: 2.6.0
info: {title: Port, version: 1.0.0, contact: {name: Quay team}}
channels:
  new: {subscribe: {message: {name: Moored}}}
  old: {subscribe: {message: {name: Docked, x-contract: {deprecation: {sunset: 03/04/2031, replacedBy: moored}}}}}
`)
	var rules []catalog.Rule
	for _, finding := range lint.Event(snapshot, snapshot.Event("port/docked"), "2030-01-01").Findings {
		if finding.Severity != catalog.Info {
			rules = append(rules, finding.Rule)
		}
	}
	if len(rules) != 1 || rules[0] != catalog.RuleValue {
		t.Errorf("rules = %v", rules)
	}
}

func TestInvalidSunsetDoesNotHideOtherFindings(t *testing.T) {
	snapshot := loadtest.Snapshot(t, `
-- port.yaml --
asyncapi: 2.6.0
info: {title: Port, version: 1.0.0}
channels:
  old:
    subscribe:
      message:
        name: Docked
        x-sap-stateInfo: {state: DEPRECATED, decommissionedDate: soon}
        payload:
          properties:
            quay: {}
            berth: {x-contract: {deprecation: {Sun_Set: soon, replacedBy: quay}}}
            pier: {x-contract: {deprecation: {sunset: "", replacedBy: quay}}}
`)
	var got []string
	for _, finding := range lint.Event(snapshot, snapshot.Events[0], "2030-01-01").Findings {
		if finding.Rule == "incomplete-deprecation" {
			got = append(got, finding.Message)
		}
	}
	if want := []string{"Docked is deprecated with no replacement.", "The field pier is deprecated with no sunset."}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
