package history_test

import (
	"testing"
	"time"

	"eventbook/catalog/load"
	"eventbook/catalog/source/git/gittest"
)

func TestAMixOfCommitsIsLookedForAgainOnceAllHistoryIsRead(t *testing.T) {
	root, types := gittest.Folder(t, ""), gittest.Folder(t, "")
	root.Git("init", "-q")
	types.Git("init", "-q")
	commitOn := func(day int, repo *gittest.Repository, files string) {
		repo.Write(files)
		repo.CommitAt(time.Date(2027, time.January, day, 12, 0, 0, 0, time.UTC), "Edit")
	}
	const sum = "sum: {$ref: 'https://example.com/money.json'}"
	commitOn(1, types, "-- types/money.json --\n"+`{"properties": {"cents": {}}}`)
	commitOn(2, root, "-- eventbook.yaml --\nsources: [{name: types, path: '"+types.Dir+"'}]\nrefs: {'https://example.com/': ~types/types}\n")
	commitOn(4, root, service("till.yaml", "Till", "1.0.0", "Paid {properties: {till: {}, "+sum+"}}"))
	pin := open(t, root.Dir, load.Options{}).Head.Event("till/paid").Pin()
	// This commit is pushed late, so by the dates the till was never named while money had cents.
	commitOn(3, types, "-- types/money.json --\n"+`{"properties": {"pence": {}}}`)
	// The event goes, and comes back in a file that has nothing to do with the earlier ones.
	commitOn(5, root, service("till.yaml", "Drawer", "1.0.0", "Opened "+fields("clerk")))
	commitOn(6, root, service("desk.yaml", "Till", "2.0.0", "Paid "+fields("amount")))

	h := open(t, root.Dir, load.Options{})
	isFound := func() bool {
		timeline, err := h.WithWorktree(h.Head).Timeline(t.Context(), "till/paid")
		must(t, err)
		if _, _, listed := timeline.Find("1.0.0+" + pin); listed {
			t.Fatal("the changelog has the pin, so it is no mix")
		}
		_, found, err := timeline.FindUnlisted(t.Context(), "1.0.0+"+pin)
		must(t, err)
		return found
	}
	if isFound() {
		t.Fatal("the event's own files lead to the pin, so the whole history is not needed")
	}
	readAll(t, h, nil)
	if !isFound() {
		t.Error("the pin is not found in the whole history")
	}
}
