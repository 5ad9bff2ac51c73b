package web_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web/webtest"
)

func TestUnreadableIsNotRemoved(t *testing.T) {
	t.Parallel()
	l := firstLock()
	l.contract = "deprecation: {sunset: 2027-06-30}"
	_, good, _ := strings.Cut(l.String(), "\n")
	for name, broken := range map[string]string{
		"syntax error": good + "  foo: [unclosed\n",
		"mistyped ref": strings.Replace(good, "messages/Lift", "messages/Lfit", 1),
	} {
		t.Run(name, func(t *testing.T) {
			repo := gittest.New(t, l.String()+listener("tolls", "", "{name: tons, type: int}"))
			portal := serveRepository(t, repo.Dir)
			pin := portal.Site.Current().Snapshot.Event("locks/boat-lifted").Pin()
			holds := func(when string, portal *webtest.Portal, marked bool) {
				t.Helper()
				edition := portal.Site.Current()
				event := edition.Snapshot.Event("locks/boat-lifted")
				if len(edition.Snapshot.Events) != 1 || event == nil || event.Pin() != pin {
					t.Fatalf("%s: the last good contract is not the catalog's one event", when)
				}
				if got := event.Unreadable != nil; got != marked {
					t.Errorf("%s: marked as unreadable: %t", when, got)
				}
				portal.Page(lifted).Has("#parties", "tolls")
				if !strings.Contains(portal.Page("/deprecations.ics").Body, "20270630") {
					t.Errorf("%s: the sunset has left the calendar", when)
				}
				if got := portal.Page(lifted + "/history").Texts(".changelog .name"); !slices.Equal(got, []string{"Added as 1.0.0"}) {
					t.Errorf("%s: the changelog reads %q", when, got)
				}
				if got := strings.Count(portal.Page("/changes.atom").Body, "<entry"); got != 1 {
					t.Errorf("%s: the feed has %d entries", when, got)
				}
			}
			portal.Save(l.file, broken)
			holds("saved", portal, true)
			holds("saved, after a restart", serveRepository(t, repo.Dir), true)
			portal.Page("/compare?head=.").Has("main", "cannot be compared")

			portal.Await(repo.Commit("Slip"))
			holds("committed", portal, true)
			holds("committed, after a restart", serveRepository(t, repo.Dir), true)

			portal.Save(l.file, good)
			portal.Await(repo.Commit("Mend"))
			holds("mended", portal, false)
		})
	}
}

func TestDeletedEventDoesNotLeadToASubscribersCopy(t *testing.T) {
	t.Parallel()
	l := firstLock()
	repo := gittest.New(t, l.String()+listener("tolls", "", "{name: tons, type: int}"))
	if err := os.Remove(repo.Path(l.file)); err != nil {
		t.Fatal(err)
	}
	portal := serveRepository(t, repo.Dir)
	for _, notice := range []string{"in a change that is not committed", "Removed on"} {
		page := portal.Page(lifted)
		page.Has(".page-head .notice", notice)
		page.Has("#field-boat")
		page.Has("#parties", "tolls")
		portal.Await(repo.Commit("Close the locks"))
	}
	archive, err := portal.Site.Current().Archive(t.Context())
	if err != nil || len(archive.Entries) != 2 {
		t.Errorf("want only the addition and the removal as changes, got %d: %v", len(archive.Entries), err)
	}
}

func TestRenameIsFollowedWhileASubscriberKeepsTheOldName(t *testing.T) {
	t.Parallel()
	l := firstLock()
	repo := gittest.New(t, l.String()+listener("tolls", "", "{name: tons, type: int}"))
	l.name = "VesselLifted"
	repo.Write(l.String())
	portal := serveRepository(t, repo.Dir)
	portal.Get(lifted).RedirectsTo("/events/locks/vessel-lifted")
	portal.Await(repo.Commit("Rename"))
	portal.Get(lifted).RedirectsTo("/events/locks/vessel-lifted")
}
