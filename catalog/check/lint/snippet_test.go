package lint

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

// apply does what a person would do on reading a snippet.
func apply(files fstest.MapFS, s Snippet) {
	var text string
	if file := files[s.At.File]; file != nil {
		text = string(file.Data)
	}
	all := strings.SplitAfter(text, "\n")
	line := max(s.At.Line-1, 0)
	before, rest := strings.Join(all[:line], ""), strings.Join(all[line:], "")
	switch {
	case s.Edit == Create:
		text = s.Text + "\n"
	case s.Edit == Append:
		text += "\n" + s.Text + "\n"
	case s.Edit == Insert:
		text = before + indent(s.Text, all[line]) + rest
	case s.Edit == Replace:
		text = before + strings.Replace(rest, s.Target, s.Text, 1)
	case s.Language == "json" || strings.HasSuffix(s.Text, ",") || strings.Contains(all[line], "{}"):
		column := s.At.Column - 1
		text = before + rest[:column] + strings.Replace(rest[column:], "{", "{"+s.Text+" ", 1)
	case s.Target == "":
		text = before + indent(s.Text, all[line]) + rest
	default:
		text = before + all[line] + indent(s.Text, all[line+1]) + strings.Join(all[line+1:], "")
	}
	files[s.At.File] = &fstest.MapFile{Data: []byte(text)}
}

func indent(text, like string) string {
	margin := like[:len(like)-len(strings.TrimLeft(like, " "))]
	return margin + strings.ReplaceAll(text, "\n", "\n"+margin) + "\n"
}

// closeItems applies the snippets of one rule, or of all, one at a time until
// none is left. It fails if an item that had snippets stays open.
func closeItems(t *testing.T, files fstest.MapFS, only catalog.Rule) *Report {
	t.Helper()
	applied := map[catalog.Rule]bool{}
	for range 60 {
		snapshot := loadtest.FS(t, files)
		var open []Item
		for _, event := range snapshot.Events {
			open = append(open, slices.DeleteFunc(Event(snapshot, event, today).Items, func(item Item) bool {
				return item.Done || only != "" && item.Rule != only
			})...)
		}
		next := slices.IndexFunc(open, func(item Item) bool { return len(item.Snippets) > 0 })
		if next < 0 {
			for _, item := range open {
				if applied[item.Rule] && only != "invalid-envelope" {
					t.Errorf("%s is still open:\n%s", item.Rule, lines(item.Findings))
				}
			}
			return check(t, snapshot)
		}
		snippet := open[next].Snippets[0]
		t.Log(snippet.Where())
		// The author fills in what only they can know.
		snippet.Text = strings.ReplaceAll(snippet.Text, "TODO", "Stated")
		apply(files, snippet)
		applied[open[next].Rule] = true
	}
	t.Fatal("the snippets do not close their items")
	return nil
}

func TestSnippetsFixTheirFindings(t *testing.T) {
	names, _ := filepath.Glob("testdata/sparse/*.txtar")
	if len(names) == 0 {
		t.Fatal("no fixtures")
	}
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			files := filesOf(archive, "")
			if start := check(t, loadtest.FS(t, files)).Total; start.Advice < 5 {
				t.Fatalf("a sparse contract has %+v", start.Tally)
			}
			if end := closeItems(t, files, ""); len(end.Findings) > 0 || end.Total.Events == 0 || end.Total.Percent() != 100 {
				t.Errorf("score %d, with:\n%s", end.Total.Percent(), lines(end.Findings))
			}
		})
	}
}

func TestSnippetUsesTheEventsOwnFieldsAndBlock(t *testing.T) {
	snapshot := loadtest.Snapshot(t, loans("x-contract:\n  meaning: The book is back.", "messageId: {type: string}"))
	items := Event(snapshot, snapshot.Events[0], today).Items
	got := items[slices.IndexFunc(items, func(item Item) bool { return item.Rule == "no-identity" })].Snippets[0]
	if got.Text != "identity:\n  fields: [messageId]" || got.Where() != "Add under x-contract, at line 10 of loans.yaml." {
		t.Errorf("%s\n%s", got.Where(), got.Text)
	}
}
