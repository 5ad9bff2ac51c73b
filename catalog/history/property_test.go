package history_test

import (
	"fmt"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source/git/gittest"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/memo"
)

// importStates makes each state one commit, whose subject is its number.
func importStates(t *testing.T, repo *gittest.Repository, states []map[string]string) {
	var stream strings.Builder
	stream.WriteString("reset refs/heads/main\n")
	for n, files := range states {
		subject := fmt.Sprint(n)
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter Depot team <depot@example.com> %d +0000\ndata %d\n%s\ndeleteall\n", 1_700_000_000+n, len(subject), subject)
		for _, name := range slices.Sorted(maps.Keys(files)) {
			fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", name, len(files[name]), files[name])
		}
	}
	command := exec.Command("git", "-C", repo.Dir, "fast-import", "--quiet", "--force")
	command.Stdin = strings.NewReader(stream.String())
	if out, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
}

func describe(subject string, entries []*history.Entry) (lines []string) {
	for _, e := range entries {
		lines = append(lines, fmt.Sprintf("%s: %s %s@%s+%s from %q", subject+e.Commit.Subject, e.Kind, e.ID, e.Version, e.Pin, e.FormerID))
	}
	slices.Sort(lines)
	return lines
}

// entriesOfWholeLoads loads every state whole, and compares each with the one before.
func entriesOfWholeLoads(t *testing.T, states []map[string]string) (lines []string) {
	// The loads of single files, for their last good state, are the same for every later commit.
	var loads memo.Map[string, *load.Result]
	var loadState func(n int, options load.Options, similar *load.Result) (*load.Result, error)
	loadState = func(n int, options load.Options, similar *load.Result) (*load.Result, error) {
		return loads.Try(fmt.Sprint(n, options.Only), func() (*load.Result, error) {
			options.StandInFilters = &catalog.Config{}
			return load.Repaired(t.Context(), treeOf(t, states, n), options, similar, func(file string, now *load.Result) (*load.Result, error) {
				return loadState(n-1, load.Options{}.ForFile(file), now)
			})
		})
	}
	for n := range states {
		before, err := loadState(n-1, load.Options{}, nil)
		must(t, err)
		after, err := loadState(n, load.Options{}, before)
		must(t, err)
		lines = append(lines, describe(fmt.Sprint(n), history.EntriesBetween(before.Snapshot, after.Snapshot))...)
	}
	slices.Sort(lines)
	return lines
}

// treeOf returns the files of a state. Before the first there are none.
func treeOf(t *testing.T, states []map[string]string, n int) tree.Tree {
	folder := fstest.MapFS{}
	if n >= 0 {
		for name, content := range states[n] {
			folder[name] = &fstest.MapFile{Data: []byte(content)}
		}
	}
	listed, err := tree.FS(folder)
	must(t, err)
	return listed
}

func TestHistoryEqualsWholeLoadsOfEachCommit(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t, "")
	rapid.Check(t, func(r *rapid.T) {
		states := someStates(r)
		importStates(t, repo, states)
		r.Logf("the files of each commit:\n%s", describeStates(states))
		h := open(t, repo.Dir, load.Options{})
		h.ConfirmEvery(rapid.SampledFrom([]int{1000, 1}).Draw(r, "stretch"))
		archive := readAll(t, h, nil)
		want, got := entriesOfWholeLoads(t, states), describe("", archive.AllEntries())
		if !slices.Equal(got, want) {
			r.Fatalf("history lacks %q\nand has instead %q", without(want, got), without(got, want))
		}
		for _, entry := range archive.AllEntries() {
			if _, err := h.Load(t.Context(), entry); err != nil {
				r.Fatalf("a pinned state cannot be loaded again: %v", err)
			}
		}
	})
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

func describeStates(states []map[string]string) string {
	var text strings.Builder
	var before map[string]string
	for n, files := range states {
		for _, name := range slices.Sorted(maps.Keys(before)) {
			if _, kept := files[name]; !kept {
				fmt.Fprintf(&text, "== %d deletes %s\n", n, name)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if files[name] != before[name] {
				fmt.Fprintf(&text, "== %d writes %s\n%s\n", n, name, files[name])
			}
		}
		before = files
	}
	return text.String()
}
