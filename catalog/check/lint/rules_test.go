package lint

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

const today catalog.Date = "2027-01-02"

var update = flag.Bool("update", false, "rewrite docs/rules.md and the findings in fixtures")

func check(t testing.TB, snapshot *catalog.Snapshot) *Report {
	t.Helper()
	report, err := new(Checker).Check(t.Context(), snapshot, today)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func lines(findings []Finding) (text string) {
	for _, f := range findings {
		text += fmt.Sprintf("%s:%d: %s: %s\n", f.File, f.Line, f.Severity, f.Message)
	}
	return text
}

// filesOf returns the files of an archive that lie in a folder.
func filesOf(archive *txtar.Archive, folder string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, file := range archive.Files {
		if name, ok := strings.CutPrefix(file.Name, folder); ok {
			files[name] = &fstest.MapFile{Data: file.Data}
		}
	}
	return files
}

// TestRules holds each rule against its fixture: the files of before give the
// findings at its top, and with those of after laid over them, none.
func TestRules(t *testing.T) {
	for _, rule := range Rules() {
		if rule.ID == catalog.RuleSource || rule.ID == catalog.RuleBreakingChange || rule.ID == catalog.RuleMeaningChange || strings.HasPrefix(string(rule.ID), "registry-") ||
			strings.HasPrefix(string(rule.ID), "salesforce-") || IsDesignRule(rule.ID) {
			continue
		}
		t.Run(string(rule.ID), func(t *testing.T) {
			name := "testdata/rules/" + string(rule.ID) + ".txtar"
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			found := func(files fstest.MapFS) string {
				return lines(Filter{Rule: rule.ID}.Apply(check(t, loadtest.FS(t, files)).Findings))
			}
			files := filesOf(archive, "before/")
			before := found(files)
			if *update {
				archive.Comment = []byte(before)
				write(t, name, string(txtar.Format(archive)))
			}
			if diff := cmp.Diff(string(archive.Comment), before); diff != "" || before == "" {
				t.Errorf("before: want findings (-want +got):\n%s", diff)
			}
			closeItems(t, maps.Clone(files), rule.ID)
			maps.Copy(files, filesOf(archive, "after/"))
			if after := found(files); after != "" {
				t.Errorf("after:\n%s", after)
			}
		})
	}
}

func write(t *testing.T, name, content string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestEveryRuleIsDocumented(t *testing.T) {
	if len(Index()) != len(Rules()) {
		t.Error("two rules share an id")
	}
	for _, rule := range Rules() {
		if rule.Goal == "" || !strings.HasSuffix(rule.Reason, ".") || !strings.HasSuffix(rule.Fix, ".") || rule.Severity == "" {
			t.Errorf("%s lacks a text or a severity", rule.ID)
		}
	}
}

func TestRulesPageIsUpToDate(t *testing.T) {
	const name = "../../../docs/rules.md"
	page := "# Rules\n\n<!-- Generated from the table in catalog/check/lint: go test ./catalog/check/lint -update -->\n\n" +
		"`eventbook check` and the portal apply the rules on this page. Each finding ends in the id of its rule,\n" +
		"as in `[no-owner]`. Look that id up below to see why it matters and what to do.\n\n" +
		"To change a rule's severity for the whole catalog, set it in `eventbook.yaml`:\n\n" +
		"```yaml\nrules:\n  no-meaning: error\n  incomplete-manual: off\n```\n\n" +
		"[Checking contracts](check.md) says how to waive a single finding. A placeholder such as `TODO` or `TBD`\n" +
		"states nothing, so the rules treat a key or a description that holds one as missing.\n"
	for _, section := range []struct {
		severity     catalog.Severity
		title, about string
	}{
		{catalog.Error, "Errors", "The contract cannot be read, or contradicts itself. An error fails the check."},
		{catalog.Warning, "Warnings", "Something in the contract can harm a subscriber. A warning does not fail the check."},
		{catalog.Info, "Advice", "The contract leaves out something that a subscriber would then have to guess. Advice is not given on retired events, superseded versions or subscribers' copies."},
	} {
		page += fmt.Sprintf("\n## %s\n\n%s\n\n| Rule | Reason | Fix |\n| --- | --- | --- |\n", section.title, section.about)
		for _, rule := range slices.DeleteFunc(Rules(), func(r Rule) bool { return r.Severity != section.severity }) {
			page += fmt.Sprintf("| `%s` | %s | %s |\n", rule.ID, rule.Reason, strings.ReplaceAll(rule.Fix, "<EventName>", "EventName"))
		}
	}
	if *update {
		write(t, name, page)
	}
	if written, err := os.ReadFile(name); err != nil || string(written) != page {
		t.Errorf("docs/rules.md is stale (%v): run go test ./catalog/check/lint -update", err)
	}
}
