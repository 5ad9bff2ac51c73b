package lint

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"eventbook/catalog/load/loadtest"
)

// port returns a service that sends each message, which is written within braces, on a channel of its own.
func port(title string, messages ...string) string {
	text := fmt.Sprintf("-- %s/asyncapi.yaml --\nasyncapi: 2.6.0\ninfo:\n  title: %s\n  version: 1.0.0\nchannels:\n", strings.ToLower(title), title)
	for i, message := range messages {
		text += fmt.Sprintf("  %s%d: {subscribe: {message: {%s}}}\n", title, i, message)
	}
	return text
}

func checkChange(t *testing.T, before, after string, edited bool) *Report {
	t.Helper()
	baseline := Baseline{Snapshot: loadtest.Snapshot(t, before), Edited: func(string) bool { return edited }}
	changed := HeldToBase(baseline.Snapshot.Config, loadtest.Snapshot(t, after))
	report, err := new(Checker).CheckChange(t.Context(), changed, baseline, today)
	if err != nil {
		t.Fatal(err)
	}
	quick, err := BroughtErrors(t.Context(), changed, baseline, today)
	if want := lines(Filter{Severity: "error"}.Apply(report.Findings)); err != nil || lines(quick) != want {
		t.Errorf("the quick check finds\n%sand the whole one\n%s(%v)", lines(quick), want, err)
	}
	return report
}

func TestAChangeAnswersOnlyForWhatItBrings(t *testing.T) {
	const strict = "-- eventbook.yaml --\nrules: {no-meaning: error, undescribed-fields: error}\n"
	docked := func(fields string) string {
		return "name: Docked, payload: {type: object, properties: {" + fields + "}}"
	}
	bare := port("Port", docked("ship: {}, quay: {}"))
	const returned = "BookReturned: {name: BookReturned}"
	replaced := port("Port", "name: Docked, x-contract: {deprecation: {replacedBy: dock/moored}}")
	for name, c := range map[string]struct{ before, after, want string }{
		"the rule is raised":   {bare, bare + strict, ""},
		"the rule is put on":   {bare + "-- eventbook.yaml --\nrules: {no-meaning: off}\n", bare + strict, ""},
		"one field described":  {bare + strict, port("Port", docked("ship: {description: Its name.}, quay: {}")) + strict, ""},
		"the file is moved":    {bare + strict, strings.Replace(bare, "port/", "harbour/", 1) + strict, ""},
		"a field without":      {bare + strict, port("Port", docked("ship: {description: Its name.}, quay: {}, tide: {}")) + strict, "does not describe quay and tide"},
		"an event without":     {bare + strict, port("Port", docked("ship: {}, quay: {}"), "name: Left") + strict, "Left does not say what it means"},
		"a meaning is dropped": {port("Port", "name: Left, x-contract: {meaning: It is gone.}") + strict, port("Port", "name: Left") + strict, "Left does not say"},
		"a waiver is dropped":  {port("Port", "name: Left, x-contract: {waive: {rule: no-meaning, reason: Obvious.}}") + strict, port("Port", "name: Left") + strict, "Left does not say"},
		"the rule is dropped":  {bare + strict, port("Port", docked("ship: {}, quay: {}"), "name: Left"), "Left does not say what it means"},
		"a rule is turned off": {bare, port("Port", docked("ship: {}, quay: {}"), "name: Left, summery: a") + "-- eventbook.yaml --\nrules: {structure: off}\n", `"summery"`},
		"one slip for another": {port("Port", "name: Left, summery: a"), port("Port", "name: Left, titel: a"), `"titel"`},
		"the same slip again":  {port("Port", "name: Left, summery: a"), port("Port", "name: Left, summery: a", "name: Sank, summery: a"), `"summery"`},
		"a subscriber's slip":  {loans("", "id: {}") + fines("uses: [id]", returned), loans("", "id: {}") + fines("uses: [fee]", returned), `uses names "fee"`},
		"a replacement goes":   {replaced + port("Dock", "name: Moored"), replaced, `replacedBy names "dock/moored"`},
	} {
		t.Run(name, func(t *testing.T) {
			report := checkChange(t, c.before, c.after, true)
			errors := Filter{Severity: "error"}.Apply(report.Findings)
			if c.want == "" && (len(report.Findings) > 0 || TallyOf(report.Existing).Errors != 2) {
				t.Errorf("want two existing errors and nothing new, got:\n%sexisting:\n%s", lines(report.Findings), lines(report.Existing))
			}
			if c.want != "" && (len(errors) != 1 || !strings.Contains(errors[0].Message, c.want)) {
				t.Errorf("want one error with %q, got:\n%s", c.want, lines(errors))
			}
		})
	}
}

func TestAnEditToAnUnreadableFileIsNotPassed(t *testing.T) {
	const broken = "-- asyncapi.yaml --\nasyncapi: 2.6.0\ninfo: [\n"
	if checkChange(t, broken, broken, false).Failed() {
		t.Error("a file that the change leaves alone fails it")
	}
	if !checkChange(t, broken, broken+"# More.\n", true).Failed() {
		t.Error("an edit that nobody can check passes")
	}
}

func TestANewFaultIsFoundAmongManyOldOnes(t *testing.T) {
	var messages []string
	for i := range 2 * MaxFindingsPerRule {
		messages = append(messages, fmt.Sprintf("name: Docked%d, summery: a", i))
	}
	report := checkChange(t, port("Port", messages...), port("Port", append(messages, "name: Left, summery: a")...), true)
	if errors := (Filter{Severity: "error"}).Apply(report.Findings); len(errors) != 1 || errors[0].Events[0].Name() != "Left" {
		t.Errorf("want the error of Left, got:\n%s", lines(errors))
	}
}

func TestMovingLinesBringsNoFinding(t *testing.T) {
	faults := []string{"summery: a", "payload: {$ref: gone.json}", "x-contract: {eventTime: at}", "title: a, title: b", "x-contract: {owner: nobody}", "summary: a"}
	rapid.Check(t, func(r *rapid.T) {
		var messages []string
		for i, fault := range rapid.SliceOfN(rapid.SampledFrom(faults), 1, 4).Draw(r, "faults") {
			messages = append(messages, fmt.Sprintf("name: Docked%d, %s", i, fault))
		}
		before := port("Port", messages...)
		gap := strings.Repeat("\n", rapid.IntRange(1, 12).Draw(r, "gap"))
		report := checkChange(t, before, strings.Replace(before, "info:", gap+"info:", 1), true)
		if all := check(t, loadtest.Snapshot(t, before)).Findings; len(report.Findings) > 0 || len(report.Existing) != len(all) {
			r.Fatalf("%d of %d findings are existing ones, and these are new:\n%s", len(report.Existing), len(all), lines(report.Findings))
		}
	})
}
