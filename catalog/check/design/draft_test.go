package design

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"eventbook/catalog/load"
	"eventbook/catalog/source/tree"
)

// draftOf reviews the one file of an archive against a catalog.
func draftOf(t *testing.T, current, draft string) *Draft {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(current)))
	if err != nil {
		t.Fatal(err)
	}
	listed, err := tree.FS(files)
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := load.Load(t.Context(), listed, load.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	d, err := ReviewDraft(t.Context(), loaded, NewIndex(loaded.Snapshot), "", string(txtar.Parse([]byte(draft)).Files[0].Data), today)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestADraftSubscribesToTheNamesakeOnItsAddress(t *testing.T) {
	receiving := strings.Replace(service("Kiosk", "vans.loans", bookLent), "action: send", "action: receive", 1)
	d := draftOf(t, library+service("Vans", "vans.loans", bookLent), receiving)
	if len(d.Subscriptions) != 1 || d.Subscriptions[0].ID != "vans/book-lent" {
		t.Errorf("got %d subscriptions, or one to another event", len(d.Subscriptions))
	}
}

func TestEveryEventOfALargeDraftIsChecked(t *testing.T) {
	var messages []string
	for i := range MaxDescribed + 5 {
		messages = append(messages, message(fmt.Sprint("Step", i), "", "id: {}", "x-contract: {subject: gone}"))
	}
	if faults := draftOf(t, library, service("Kiosk", "kiosk", messages...)).Faults; len(faults) != len(messages) {
		t.Errorf("got %d faults in %d events", len(faults), len(messages))
	}
}
