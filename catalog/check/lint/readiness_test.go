package lint

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"eventbook/catalog/load/loadtest"
)

const readyLoans = `-- loans.yaml --
asyncapi: 3.0.0
info: {title: Loans, version: 1.0.0, contact: {name: Circulation}}
channels:
  returns:
    address: loans.returned
    messages:
      BookReturned:
        x-contract: {meaning: The loan has ended.}
        payload: {type: object, properties: {id: {type: string, description: Names the loan.}}}
        examples: [{name: On time, payload: {id: L1}}]
operations:
  announce: {action: send, channel: {$ref: '#/channels/returns'}}
`

func TestWhatReadinessTakes(t *testing.T) {
	for _, c := range []struct{ old, now, lacks string }{
		{"", "", ""},
		{", contact: {name: Circulation}", "", "an owner"},
		{"name: Circulation", "name: TODO the team", "an owner"},
		{"meaning: The loan has ended.", "", "a meaning"},
		{"The loan has ended.", "TBD", "a meaning"},
		{"meaning: The loan has ended.", "waive: {rule: no-meaning, reason: The name says it all.}", ""},
		{"meaning: The loan has ended.", "waive: {rule: no-meaning, reason: TODO why}", "a meaning"},
		{"address: loans.returned", "address: null", "a channel to connect to"},
		{"Names the loan.", "TODO what id holds", "descriptions of its fields"},
		{"[{name: On time, payload: {id: L1}}]", "[]", "an example"},
		{"loan.}}}\n        examples: [{name: On time, payload: {id: L1}}]", "loan.}}, examples: [{id: L1}]}", ""},
		{"loan.}}}\n        examples: [{name: On time, payload: {id: L1}}]", "loan.}}, examples: [{id: 1}]}", "an example"},
		{"On time", "TODO what this example shows", "an example"},
		{"{id: L1}", "{id: 1}", "a valid example, a file without errors"},
		{"operations:", "operations:\n  other: {action: send, channel: {$ref: '#/channels/none'}}", "a file without errors"},
		{"action: send", "action: receive", "a definition from its publisher"},
		{"{meaning:", "{status: retired, meaning:", "a version that is not retired"},
	} {
		snapshot := loadtest.Snapshot(t, strings.Replace(readyLoans, c.old, c.now, 1))
		event := snapshot.Events[0]
		review := Event(snapshot, event, today)
		if got := strings.Join(review.Lacks, ", "); got != c.lacks || review.Score.Ready != (c.lacks == "") {
			t.Errorf("with %q for %q it lacks %q (ready: %v), want %q", c.now, c.old, got, review.Score.Ready, c.lacks)
		}
		if whole := check(t, snapshot).Scores[event]; whole != review.Score {
			t.Errorf("with %q for %q the whole check gives %+v, and the page %+v", c.now, c.old, whole, review.Score)
		}
	}
}

func TestAnExampleThatIsNotCheckedIsNotSaidToPass(t *testing.T) {
	snapshot := loadtest.Snapshot(t, strings.Replace(readyLoans, "{type: string, description", "{$ref: 'https://example.com/id.json', description", 1))
	for _, item := range Event(snapshot, snapshot.Events[0], today).Items {
		if item.Rule == "invalid-example" {
			t.Errorf("the checklist has %+v", item)
		}
	}
}

func TestPlaceholders(t *testing.T) {
	for text, want := range map[string]bool{
		"": true, "<what it means>": true, "Lorem ipsum dolor": true, "TODO": true, "TODO what it means": true, "[TBD]": true, "todo": true, "Todo: ask Ann": true, "FIXME(ann)": true,
		"...": true, "?": true, "xxx": true, "To be defined.": true,
		"Todo items are kept.": false, "TODOS are listed": false, "The TODO list": false, "To be paid today": false, "税込み": false, "0": false,
	} {
		if got := saysNothing(text); got != want {
			t.Errorf("saysNothing(%q) = %v, want %v", text, got, want)
		}
	}
}

func TestAPastedSnippetLeavesItsItemOpen(t *testing.T) {
	files := filesOf(txtar.Parse([]byte(loans("", "state: {enum: [good, worn]}"))), "")
	snapshot := loadtest.FS(t, files)
	pasted := 0
	for _, item := range Event(snapshot, snapshot.Events[0], today).Items {
		if len(item.Snippets) == 0 || !strings.Contains(item.Snippets[0].Text, "TODO") {
			continue
		}
		edited := maps.Clone(files)
		apply(edited, item.Snippets[0])
		pasted++
		later := loadtest.FS(t, edited)
		if !slices.ContainsFunc(Event(later, later.Events[0], today).Items, func(i Item) bool { return i.Rule == item.Rule && !i.Done }) {
			t.Errorf("%s is closed by its own placeholder:\n%s", item.Rule, item.Snippets[0].Text)
		}
	}
	if pasted < 6 {
		t.Errorf("only %d snippets have a placeholder", pasted)
	}
}
