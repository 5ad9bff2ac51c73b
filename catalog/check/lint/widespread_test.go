package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

// sparse returns services of four events each that state nothing but a field.
func sparse(services int) (archive string) {
	for s := range services {
		var messages []string
		for e := range 4 {
			messages = append(messages, fmt.Sprintf("name: Crane%d%dMoved, payload: {type: object, properties: {eventId: {type: string}}}", s, e))
		}
		archive += port(fmt.Sprintf("Quay%d", s), messages...)
	}
	return archive + "-- CODEOWNERS --\n* @harbour/cranes\n"
}

var inheritableRules = []catalog.Rule{"no-publication-moment", "no-identity", "no-retention", "no-replay"}

// settingOf returns the key and value that a fix says to write.
func settingOf(t *testing.T, f Finding) string {
	t.Helper()
	setting := regexp.MustCompile("`(\\w+: [^`]+)`").FindStringSubmatch(f.Fix)
	if setting == nil {
		t.Fatalf("%q does not say what to write", f.Fix)
	}
	return setting[1]
}

func TestAdviceForTheWholeCatalogIsSaidOnceAndCanBeFollowed(t *testing.T) {
	report, defaults := check(t, loadtest.Snapshot(t, sparse(5))), "-- eventbook.yaml --\ndefaults:\n"
	for _, rule := range inheritableRules {
		found := Filter{Rule: rule}.Apply(report.Findings)
		if len(found) != 1 || found[0].File != catalog.ConfigFile || !strings.HasPrefix(found[0].Message, "20 of 20 events") {
			t.Fatalf("%s gives:\n%s", rule, lines(found))
		}
		if forOne := (Filter{Rule: rule, Service: "quay3"}).Apply(report.Findings); len(forOne) != 1 {
			t.Errorf("%s does not concern each service", rule)
		}
		defaults += "  " + settingOf(t, found[0]) + "\n"
	}
	if meanings := (Filter{Rule: "no-meaning"}).Apply(report.Findings); len(meanings) != 5 || strings.Contains(meanings[0].Fix, "defaults") {
		t.Errorf("no default can give a meaning, so want one finding for each service:\n%s", lines(meanings))
	}
	for _, f := range check(t, loadtest.Snapshot(t, sparse(5)+defaults)).Findings {
		if f.Severity != catalog.Info || slices.Contains(inheritableRules, f.Rule) {
			t.Errorf("after following the advice: %s", f.Message)
		}
	}
}

func TestAdviceForOneServiceIsSaidAtItsInfo(t *testing.T) {
	others := "-- eventbook.yaml --\ndefaults:\n  'quay{1,2,3}/': {retention: 3 days}\n"
	found := Filter{Rule: "no-retention"}.Apply(check(t, loadtest.Snapshot(t, sparse(4)+others)).Findings)
	if len(found) != 1 || found[0].File != "quay0/asyncapi.yaml" || !strings.Contains(found[0].Fix, "`x-contract` in the document's `info`") {
		t.Fatalf("got:\n%s", lines(found))
	}
	mended := strings.Replace(sparse(4), "info:\n", "info:\n  x-contract: {"+settingOf(t, found[0])+"}\n", 1)
	if left := (Filter{Rule: "no-retention"}).Apply(check(t, loadtest.Snapshot(t, mended+others)).Findings); left != nil {
		t.Errorf("after following the advice:\n%s", lines(left))
	}
}

func TestNoDefaultIsAdvisedThatNamesAFieldWhichAnEventLacks(t *testing.T) {
	archive := strings.Replace(sparse(5), "eventId", "ship", 1)
	for _, f := range (Filter{Rule: "no-identity"}).Apply(check(t, loadtest.Snapshot(t, archive)).Findings) {
		if f.OneEdit && (f.Service == nil || f.Service.ID == "quay0") {
			t.Errorf("%s: %s", f.Position, f.Fix)
		}
	}
}

func TestARaisedRuleKeepsEveryFinding(t *testing.T) {
	report := check(t, loadtest.Snapshot(t, sparse(5)+"-- eventbook.yaml --\nrules: {no-meaning: warning}\n"))
	if found := (Filter{Rule: "no-meaning"}).Apply(report.Findings); len(found) != 20 {
		t.Errorf("want 20 findings, got:\n%s", lines(found))
	}
}

func TestNextStepsMendTheMostEvents(t *testing.T) {
	archive := strings.Replace(sparse(3), "name: Crane00Moved,", "name: Crane00Moved, x-contract: {meaning: It moved.}, summery: a,", 1)
	var rules []catalog.Rule
	for _, step := range check(t, loadtest.Snapshot(t, archive)).Total.NextSteps() {
		if step.Events != 12 || step.Finding.Fix == "" || step.First == nil {
			t.Errorf("%s mends %d events with the fix %q", step.Rule, step.Events, step.Finding.Fix)
		}
		rules = append(rules, step.Rule)
	}
	if want := []catalog.Rule{"no-example", "undescribed-fields", "no-identity"}; !slices.Equal(rules, want) {
		t.Errorf("the steps are %v, want %v", rules, want)
	}
}

func TestNoSnippetNamesAFieldThatTheEventLacks(t *testing.T) {
	snapshot := loadtest.Snapshot(t, port("Port", "name: Docked, x-contract: {retention: {cleanup: compact}}, payload: {type: object, properties: {ship: {}}}"))
	checked := 0
	for _, item := range Event(snapshot, snapshot.Events[0], today).Items {
		if !item.Done && (item.Rule == "no-identity" || item.Rule == "compaction-without-key") {
			if checked++; item.Snippets != nil {
				t.Errorf("%s offers %+v", item.Rule, item.Snippets)
			}
		}
	}
	if checked != 2 {
		t.Errorf("%d of the two items are open", checked)
	}
}

func TestAFixNamesThePlaceThatTheFormatHas(t *testing.T) {
	for archive, want := range map[string]string{
		port("Port", "name: Docked"): "Under the message's `x-contract`, set `meaning`",
		"-- events/docked.avsc --\n" + `{"type": "record", "name": "Docked", "fields": []}`: "In the front matter of a new file `events/Docked.md`, set `meaning`",
	} {
		found := Filter{Rule: "no-meaning"}.Apply(check(t, loadtest.Snapshot(t, archive)).Findings)
		if len(found) != 1 || !strings.HasPrefix(found[0].Fix, want) || !strings.HasSuffix(found[0].SnippetPath(), "/docked#check-no-meaning") {
			t.Errorf("want %q with a snippet, got %+v", want, WithoutContext(found))
		}
	}
}
